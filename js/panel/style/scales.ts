// The project's scales, and where the element stands on each.
import { useEffect, useState } from "preact/hooks";
import type { Standing } from "../../style-protocol.ts";
import type { StyleScales } from "../../wire.gen.ts";
import { fail } from "../box.ts";
import { call } from "../daemon.ts";
import { askPage } from "./page.ts";
import type { Key } from "./words.ts";

export const STEPPERS: [property: string, label: Key][] = [
  ["padding-inline", "style.paddingInline"],
  ["padding-block", "style.paddingBlock"],
  ["margin-top", "style.marginTop"],
  ["margin-bottom", "style.marginBottom"],
  ["gap", "style.gap"],
  ["border-radius", "style.radius"],
  ["width", "style.width"],
  ["height", "style.height"],
  ["font-size", "style.fontSize"],
  ["font-weight", "style.fontWeight"],
];

export const PALETTES: [property: string, label: Key][] = [
  ["color", "style.colour"],
  ["background-color", "style.background"],
];

export interface Step {
  /** What the field says for it. These words are the daemon's; the page gives only the value. */
  words: string;
  name: string;
  value: string;
}

export interface Scale {
  present: string;
  steps: Step[];
}

export interface Look {
  classes: string[];
  scales: Record<string, Scale>;
}

async function lookAt(pickId: string): Promise<Look> {
  const properties = [...STEPPERS, ...PALETTES].map(([property]) => property);
  const offered = await call("styleScales", { pickId, properties });
  const { classes, standings } = await askPage("look", offered.scales);
  const scales = properties.map((property) => [property, scaleOf(property, offered, standings[property]!)]);
  return { classes: classes.map(String), scales: Object.fromEntries(scales) };
}

function scaleOf(property: string, { scales, classes }: StyleScales, standing: Standing): Scale {
  const steps = scales[property]!.map(({ name }, at) => ({
    words: classes ? name : `${property}: ${name}`,
    name,
    value: String(standing.steps[at]),
  }));
  return { present: String(standing.present), steps: steps.filter(({ value }) => value) };
}

/** Asking for the scales also has the daemon load Tailwind, so that Enter will not wait for it. */
export function useLook(pickId: string | undefined) {
  const [look, setLook] = useState<Look>();
  useEffect(() => {
    let isCurrent = true;
    setLook(undefined);
    if (pickId) {
      lookAt(pickId).then(
        (found) => isCurrent && setLook(found),
        (error) => isCurrent && fail(error),
      );
    }
    return () => void (isCurrent = false);
  }, [pickId]);
  return look;
}

/** The number in a length or a weight. A gap of `normal` is none. */
export const numberIn = (value: string) =>
  value === "normal" ? 0 : Number(/^(-?[\d.]+(?:e\+?\d+)?)(px)?$/.exec(value)?.[1]);

/** Steps that depend on the window or the text are not steps of a scale. */
const RELATIVE = /screen|[dsl]v[wh]|\dv[wh]|-lh$|\d(em|ch)$|inherit|auto/;

/** The nearest step above or below a number. Of equal steps the first is taken, as the project's tokens come first. */
export function nextStep(property: string, { steps }: Scale, from: number, direction: 1 | -1): string | undefined {
  const distance = ({ value }: Step) => (numberIn(value) - from) * direction;
  const ahead = steps.filter((step) => distance(step) > 0.01 && !RELATIVE.test(step.name));
  const [nearest] = ahead.sort((a, b) => distance(a) - distance(b));
  if (nearest) return nearest.words;
  // A project with few styles has hardly a scale.
  const isWeight = property === "font-weight";
  const beyond = Math.round(from) + direction * (isWeight ? 100 : 4);
  const isPossible = isWeight ? beyond >= 100 && beyond <= 900 : beyond >= 0 && beyond < 4000;
  return isPossible ? `${property}: ${beyond}${isWeight ? "" : "px"}` : undefined;
}
