// What the Style tab asks the picker to measure, and the answers. Any script in the page can forge an answer.
import type { StyleMeasured, StyleOption, StyleReach } from "./wire.gen.ts";

/** Where an element stands on one of the project's scales. */
export interface Standing {
  /** The computed value. Sides that differ give the first. */
  present: string;
  /** The computed value of each step of the scale, or "" for one that means nothing here. */
  steps: string[];
}

export interface StyleJobs {
  look: {
    asked: Record<string, StyleOption[]>;
    answer: { classes: string[]; standings: Record<string, Standing> };
  };
  measure: { asked: { wanted: StyleOption; options: StyleOption[] }; answer: StyleMeasured };
  /** A rule is named by its position in the last answer to "measure". */
  count: { asked: StyleReach; answer: number };
}

export type StyleJob = { [Job in keyof StyleJobs]: { job: Job; asked: StyleJobs[Job]["asked"] } }[keyof StyleJobs];

export type StyleToPicker =
  | ({ type: "style-job"; serial: number } & StyleJob)
  /** Show the selected element with these declarations, and without these classes. */
  | { type: "style-preview"; css: string; removed: string[] };

/** Has no `answer` if no element is selected. */
export type StyleToPanel = { type: "style-answer"; serial: number; answer?: unknown };
