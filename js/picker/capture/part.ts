// The icon, avatar or badge that the pointer was on when its control was picked.
import type { Part } from "../../wire.gen.ts";
import { lineage } from "../dom.ts";
import type { Trace } from "../readers/index.ts";
import { placeText } from "../readers/places.ts";
import { framesOf } from "./frames.ts";
import { traceOf } from "./instances.ts";
import type { Mask } from "./mask.ts";
import { visibleTexts } from "./texts.ts";

/** The innermost node, from `pointed` up to the control, that is written in a place of its own. */
export async function partOf(control: Element, pointed: Element, mask: Mask): Promise<Part | undefined> {
  const own = placesOf(await traceOf(control));
  const nodes = lineage(pointed);
  for (const node of nodes.slice(0, Math.max(0, nodes.indexOf(control)))) {
    const trace = await traceOf(node);
    const isPlaced = placesOf(trace).some((place) => !own.includes(place));
    if (isPlaced && !isPlainLabel(node, trace)) {
      return { tag: node.localName, place: trace.place, chain: framesOf(trace.chain, mask) };
    }
  }
}

/** Where a node's tag is written, and where the components that stand for it are used. */
function placesOf({ place, chain }: Trace): string[] {
  const uses = chain.filter(({ root }) => root).map(({ site }) => site);
  return [place, ...uses].filter((one) => one?.line).map((one) => placeText(one));
}

/** A tag round words adds nothing to the place of the words, which is traced anyway. */
function isPlainLabel(node: Element, { chain }: Trace): boolean {
  return !chain[0]?.root && visibleTexts(node, 1).length > 0;
}
