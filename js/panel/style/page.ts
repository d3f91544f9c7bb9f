// Has the picker measure the selected element.
import type { StyleJob, StyleJobs, StyleToPanel } from "../../style-protocol.ts";
import { tellPage } from "../page.ts";
import { t } from "./words.ts";

const ANSWER_WAIT_MS = 10_000;

const waiting = new Map<number, (answer: unknown) => void>();
let serial = 0;

export async function askPage<Job extends keyof StyleJobs>(job: Job, asked: StyleJobs[Job]["asked"]) {
  const own = ++serial;
  const answer = await new Promise((resolve) => {
    waiting.set(own, resolve);
    setTimeout(resolve, ANSWER_WAIT_MS);
    tellPage({ type: "style-job", serial: own, ...({ job, asked } as StyleJob) });
  });
  waiting.delete(own);
  if (answer === undefined) throw new Error(t("style.noAnswer"));
  return answer as StyleJobs[Job]["answer"];
}

/** Only the first answer to a question counts, so the page cannot change a plan that the user is reading. */
export const hearAnswer = ({ serial, answer }: StyleToPanel) => waiting.get(serial)?.(answer);
