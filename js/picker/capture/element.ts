// Describes one element for the agent.
import type * as wire from "../../wire.gen.ts";
import { lineage, rectOf } from "../dom.ts";
import { type Owner, readerFor } from "../readers/index.ts";
import { rulesOf, stylesOf } from "./css.ts";
import { instancesOf, traceOf } from "./instances.ts";
import { htmlOf, nameOf, roleOf, textsOf } from "./markup.ts";
import { HIDDEN, type Mask } from "./mask.ts";
import { renderProps, renderState } from "./values.ts";

const MAX_CHAIN = 12;
/** Only the nearest components' values bear on an edit. */
const MAX_WITH_VALUES = 4;
const MAX_CLASSES = 60;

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
