// The page's part in an agent's look, and in the check of a result. It only reads. Loaded when the daemon first asks.
import type { LookToPicker } from "../../look-protocol.ts";
import { jobList } from "../selection/jobs.ts";
import { answerLook } from "./answer.ts";
import { answerMeasure, outlineFlaws } from "./check.ts";

const setLooks = jobList(({ serial }) => serial, answerLook);
const setMeasures = jobList(({ serial }) => serial, answerMeasure);

export function hear({ looks, measures, flaws }: LookToPicker) {
  setLooks(looks);
  setMeasures(measures);
  void outlineFlaws(flaws);
}
