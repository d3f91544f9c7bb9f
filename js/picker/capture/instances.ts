// Traces an element to its source, and finds the other elements that the same source made.
import { lineage } from "../dom.ts";
import { type Reader, readerFor, type Trace } from "../readers/index.ts";
import { placeText, PROJECT, STAMP } from "../readers/places.ts";
import { allElements } from "./search.ts";

export async function traceOf(element: Element): Promise<Trace> {
  const trace = (await readerFor(element))(element);
  return trace.complete?.() ?? trace;
}

/** Equal for the elements that an edit at this element's place would change together. */
export function originOf({ origin, place, chain: [first] }: Trace): string {
  return origin ?? (first?.root && first.site?.line ? placeText(place) + placeText(first.site) : placeText(place));
}

/** The elements that the same source text made, in the page's order, and this one's index among them. */
export async function instancesOf(element: Element): Promise<{ index: number; all: Element[] }> {
  const read: Reader = await readerFor(element);
  const memo = new Map();
  const own = read(element, memo);
  const origin = originOf(own);
  if (!origin) return { index: 0, all: [element] };
  const stamp = element.getAttribute(STAMP);
  const depth = own.use && lineage(element).length;
  const uses = new Set([own.use]);
  const all = allElements().filter((other) => {
    if (other === element) return true;
    if (other.localName !== element.localName || other.getAttribute(STAMP) !== stamp) return false;
    if (other.getAttribute(PROJECT) !== element.getAttribute(PROJECT)) return false;
    const trace = read(other, memo);
    if (originOf(trace) !== origin) return false;
    // Of the nodes that one use of a library's component draws, only the counterpart of this one counts.
    return !depth || (lineage(other).length === depth && !uses.has(trace.use) && uses.add(trace.use));
  });
  return { index: all.indexOf(element), all };
}
