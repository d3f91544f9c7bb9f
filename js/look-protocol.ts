// What the panel and the picker tell each other about an agent's looks, and about the check of a result.
import type { Flaw, LookAnswer, LookQuestion, Measured, MeasureQuestion } from "./wire.gen.ts";

export type FlawRef = Pick<Flaw, "kind" | "pickId" | "element" | "id">;

/** What the page is asked now, and the flaws to outline. What is no longer listed is called off. */
export interface LookToPicker {
  type: "look";
  looks: LookQuestion[];
  measures: MeasureQuestion[];
  flaws: FlawRef[];
}

export type LookToPanel = { type: "look-answer"; answer: LookAnswer } | { type: "measured"; answer: Measured };
