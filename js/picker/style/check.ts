// Whether an element shows a style that was written.
import type { Expected, Sight } from "../../wire.gen.ts";
import { type Cascade, cascadeOf } from "../capture/style/cascade.ts";
import { styleOf } from "../dom.ts";
import type { Found } from "../selection/checks.ts";
import { rulesFor } from "./rules.ts";
import { evaluating, isSame, restingValue } from "./values.ts";

/** The browser reports these as they are laid out, and not as they are declared. */
const LAID_OUT = /width|height|^(margin|padding|top|right|bottom|left|display|transform|grid-template)/;

export function judgeStyle(element: Element, { style }: Expected, found: Found): Sight {
  if (found === "ancestor" || !style) return "missing";
  const { values = {}, has = [], lacks = [] } = style;
  const isListed = (name: string) => element.classList.contains(name);
  if (!has.every(isListed) || lacks.some(isListed)) return "differs";
  const unseen = Object.keys(values).filter((name) => !isSame(styleOf(element).getPropertyValue(name), values[name]));
  if (!unseen.length) return "shown";

  const cascade = cascadeOf(element, rulesFor(element));
  const isDeclared = evaluating(element, (evaluate) =>
    unseen.every((name) => isSame(restingValue(element, cascade, name, evaluate), values[name])),
  );
  return isDeclared && unseen.every((name) => mayDiffer(element, cascade, name)) ? "shown" : "differs";
}

/** Without one of these reasons, a rule that we cannot read has beaten the one that we wrote. */
function mayDiffer(element: Element, { now, resting }: Cascade, name: string): boolean {
  const isStirred = now.get(name)?.declaration !== resting.get(name)?.declaration;
  return LAID_OUT.test(name) || isStirred || element.getAnimations().length > 0;
}
