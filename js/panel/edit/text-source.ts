// Asks the page which text is meant, and the daemon where that is written.
import type { ToPanel } from "../../protocol.ts";
import type { ShownText, TextSource } from "../../wire.gen.ts";
import { call } from "../daemon.ts";
import { tellPage } from "../page.ts";

type Answer = Extract<ToPanel, { type: "text" }>;

export interface ReadText {
  /** All of the element's texts, in the page's own words. They are only ever shown. */
  texts: string[];
  /** More texts may share the literal than were looked at. */
  more: boolean;
  shown?: ShownText;
  source?: TextSource;
}

let serial = 0;
let waiting: ((answer: Answer) => void) | undefined;

/** The page gets one answer to each question, so it cannot change the text later. */
export function hearText(answer: Answer) {
  if (answer.serial !== serial) return;
  waiting?.(answer);
  waiting = undefined;
}

export async function readText(pickId: string, choice: { index?: number; last?: number }): Promise<ReadText> {
  const { texts, shown, more } = await new Promise<Answer>((resolve) => {
    waiting = resolve;
    tellPage({ type: "read-text", serial: ++serial, ...choice });
  });
  const source = shown && (await call("readText", { pickId, shown }));
  return { texts: Array.isArray(texts) ? texts.map(String) : [], more: more === true, shown, source };
}
