// Tells what a rule says from what compilers and frameworks add to it.
import type { Bearing } from "./bearing.ts";
import { type Declaration, isCustom } from "./declarations.ts";

/** Properties that seldom are what a request is about. */
export const isMinor = ({ name }: Declaration) =>
  /^(-[a-z]|transition|animation|user-select|appearance|will-change)/.test(name);

export const isTailwinds = ({ name }: Declaration) => name.startsWith("--tw-");
/** A value that only gathers Tailwind's own variables, as `box-shadow` and `filter` do. */
const isGathering = ({ value }: Declaration) => value.split("var(--tw-").length > 3;

/** Autoprefixers still write the first flexbox syntax. */
const isObsolete = ({ name }: Declaration) => /^-webkit-box-(align|pack|flex|direction)$/.test(name);

/** Keeps what a rule says, most telling first. `needed` holds the variables that the element's styles use. */
export function withoutPlumbing(bearing: Bearing, needed: Set<Declaration>): Bearing {
  const isShared = /^(base|reset|variable)$/.test(bearing.rank);
  const all = [...bearing.inForce, ...bearing.overridden];
  const isPlain = (one: Declaration) => !isTailwinds(one) && !isGathering(one) && !isObsolete(one);
  const isKept = (one: Declaration) => {
    if (isShared) return isPlain(one) && (!isCustom(one.name) || needed.has(one));
    if (all.some(isPlain)) return isPlain(one);
    // A variable of Tailwind's is all that a utility for a shadow, a ring or a gradient has to say.
    return isTailwinds(one) && !/-(colored|offset-shadow|stops)$/.test(one.name);
  };
  const order = (one: Declaration) => (isCustom(one.name) ? (needed.has(one) ? 1 : 3) : isMinor(one) ? 2 : 0);
  const told = (declarations: Declaration[]) => declarations.filter(isKept).sort((a, b) => order(a) - order(b));
  return { ...bearing, inForce: told(bearing.inForce), overridden: told(bearing.overridden) };
}
