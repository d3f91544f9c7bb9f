// Describes one element for the agent.
import type * as wire from "../../wire.gen.ts";
import { lineage, rectOf } from "../dom.ts";
import { type Owner, type Reader, readerFor, type Trace } from "../readers/index.ts";
import { placeText, STAMP } from "../readers/places.ts";
import { rulesOf, stylesOf } from "./css.ts";
import { htmlOf, nameOf, roleOf, textsOf } from "./markup.ts";
import { HIDDEN, type Mask } from "./mask.ts";
import { allElements } from "./search.ts";
import { renderProps, renderState } from "./values.ts";

const MAX_CHAIN = 12;
/** Only the nearest components' values bear on an edit. */
const MAX_WITH_VALUES = 4;
const MAX_CLASSES = 60;

export async function traceOf(element: Element): Promise<Trace> {
  const trace = (await readerFor(element))(element);
  return trace.complete?.() ?? trace;
}

export async function describe(element: Element, mask: Mask): Promise<wire.Element> {
  const { framework, place, key, chain } = await traceOf(element);
  const { index, all } = await instancesOf(element);
  const { x, y, width, height } = rectOf(element);
  const maskKey = (text?: string) => text && (mask.typed(text) && !/^\d+$/.test(text) ? HIDDEN : mask.text(text, 60));
  const framesOf = ({ rows, props, state, ...frame }: Owner, depth: number): wire.Frame[] => [
    ...(attempt(() => rows?.()) ?? []),
    {
      ...frame,
      props: depth < MAX_WITH_VALUES ? attempt(() => renderProps(props, mask)) : undefined,
      state: depth < MAX_WITH_VALUES ? attempt(() => renderState(state?.() ?? [], mask)) : undefined,
    },
  ];
  return {
    tag: element.localName,
    // A form's `id` property is its field of that name, if it has one.
    id: mask.text(element.getAttribute("id") ?? "", 100) || undefined,
    classes: [...element.classList].slice(0, MAX_CLASSES).map((name) => mask.text(name, 100)),
    role: mask.text(roleOf(element) ?? "", 40) || undefined,
    name: nameOf(element, mask),
    texts: textsOf(element, mask),
    framework,
    place,
    near: place ? undefined : await nearestPlace(element),
    chain: chain
      .slice(0, MAX_CHAIN)
      .flatMap(framesOf)
      .slice(0, MAX_CHAIN)
      .map((frame) => ({ ...frame, key: maskKey(frame.key) })),
    key: maskKey(key),
    instance: all.length > 1 ? { index: index + 1, count: all.length } : undefined,
    html: htmlOf(element, mask),
    box: { x: round(x), y: round(y), width: round(width), height: round(height) },
    styles: stylesOf(element, mask),
    rules: await rulesOf(element, mask),
  };
}

const round = (value: number) => Math.round(value * 10) / 10;

/** Values that cannot be read are left out; the rest of the selection is still worth having. */
export function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

async function nearestPlace(element: Element): Promise<wire.Place | undefined> {
  for (const ancestor of lineage(element).slice(1)) {
    const { place } = (await readerFor(ancestor))(ancestor);
    if (place) return place;
  }
}

/** Equal for the elements that an edit at this element's place would change together. */
function originOf({ origin, place, chain: [first] }: Trace): string {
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
    const trace = read(other, memo);
    if (originOf(trace) !== origin) return false;
    // Of the nodes that one use of a library's component draws, only the counterpart of this one counts.
    return !depth || (lineage(other).length === depth && !uses.has(trace.use) && uses.add(trace.use));
  });
  return { index: all.indexOf(element), all };
}
