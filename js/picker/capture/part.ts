// The icon, avatar or badge that the pointer was on when its control was picked.
import type { Part } from "../../wire.gen.ts";
import { lineage } from "../dom.ts";
import type { Trace } from "../readers/index.ts";
import { placeText, STAMP } from "../readers/places.ts";
import { framesOf } from "./frames.ts";
import { traceOf } from "./instances.ts";
import type { Mask } from "./mask.ts";
import { visibleTexts } from "./texts.ts";

const MAX_INITIALS = 3;

/** The innermost node, from `pointed` up to the control, that is written in a place of its own. */
export async function partOf(control: Element, pointed: Element, mask: Mask): Promise<Part | undefined> {
  const own = placesOf(await traceOf(control));
  const nodes = lineage(pointed);
  for (const node of nodes.slice(0, Math.max(0, nodes.indexOf(control)))) {
    const trace = await traceOf(node);
    if (placesOf(trace).every((place) => own.includes(place))) continue;
    if (isLabel(node, trace) || isSharedByIcons(node, trace)) return;
    return { tag: node.localName, place: trace.place, chain: framesOf(trace.chain, mask) };
  }
}

/** Where a node's tag is written, and where the components that stand for it are used. */
function placesOf({ place, chain }: Trace): string[] {
  const uses = chain.filter(({ root }) => root).map(({ site }) => site);
  return [place, ...uses].filter((one) => one?.line).map((one) => placeText(one));
}

/** What holds words adds nothing to their place, which is traced anyway. A component with initials or a count does. */
function isLabel(node: Element, { chain }: Trace): boolean {
  const words = visibleTexts(node, 1)[0]?.data.trim() ?? "";
  return words.length > (chain[0]?.root ? MAX_INITIALS : 0);
}

/** One function often writes the `<svg>` of every icon. That tag is not where any one of them is changed. */
function isSharedByIcons(node: Element, { chain }: Trace): boolean {
  if (node.localName !== "svg" || chain[0]?.root) return false;
  const isOtherIcon = (other: Element) =>
    other.getAttribute(STAMP) === node.getAttribute(STAMP) && other.innerHTML !== node.innerHTML;
  return [...node.ownerDocument.querySelectorAll("svg")].some(isOtherIcon);
}
