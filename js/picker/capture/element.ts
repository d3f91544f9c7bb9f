// Describes one element for the agent.
import type * as wire from "../../wire.gen.ts";
import { lineage, rectOf } from "../dom.ts";
import { readerFor } from "../readers/index.ts";
import { placeText } from "../readers/places.ts";
import { nameOf, roleOf } from "./accessible.ts";
import { framesOf, maskKey } from "./frames.ts";
import { instancesOf, traceOf } from "./instances.ts";
import { attributesOf, htmlOf } from "./markup.ts";
import type { Mask } from "./mask.ts";
import { valuesAmong } from "./owners.ts";
import { partOf } from "./part.ts";
import { stylesOf } from "./style/computed.ts";
import { rulesOf } from "./style/rules.ts";
import { holderOf, visibleTexts } from "./texts.ts";
import { undrawnIn } from "./undrawn.ts";

const MAX_CLASSES = 60;
const MAX_TEXTS = 20;
const MAX_TEXT = 200;
const MAX_HOLDERS = 6;

/** `pointed` is the node inside a control that the pointer was on. */
export async function describe(element: Element, mask: Mask, pointed?: Element): Promise<wire.Element> {
  const { framework, place, key, chain } = await traceOf(element);
  const { index, all } = await instancesOf(element);
  const { x, y, width, height } = rectOf(element);
  const texts = visibleTexts(element, MAX_TEXTS);
  return {
    tag: element.localName,
    // A form's `id` property is its field of that name, if it has one.
    id: mask.text(element.getAttribute("id") ?? "", 100) || undefined,
    classes: [...element.classList].slice(0, MAX_CLASSES).map((name) => mask.text(name, 100)),
    role: mask.text(roleOf(element) ?? "", 40) || undefined,
    name: nameOf(element, mask),
    texts: texts.map(({ data }) => mask.text(data.trim(), MAX_TEXT).replace(/\s+/g, " ")),
    attributes: attributesOf(element, mask),
    framework,
    place,
    chain: framesOf(chain, mask, valuesAmong(chain, { mask, near: element })),
    key: maskKey(key, mask),
    instance: all.length > 1 ? { index: index + 1, count: all.length } : undefined,
    html: htmlOf(element, mask),
    box: { x: round(x), y: round(y), width: round(width), height: round(height) },
    styles: stylesOf(element, mask),
    rules: await rulesOf(element, mask).catch(() => undefined),
    holders: await holdersOf(texts, element, mask),
    part: pointed && (await partOf(element, pointed, mask)),
    undrawn: await undrawnIn(element, framework).catch(() => undefined),
    near: place ? undefined : await nearestPlace(element, chain[0]?.site),
  };
}

const round = (value: number) => Math.round(value * 10) / 10;

async function holdersOf(texts: Text[], element: Element, mask: Mask): Promise<wire.TextHolder[] | undefined> {
  const inner = texts.filter((text) => text.isConnected && holderOf(text) !== element).slice(0, MAX_HOLDERS);
  const holders = await Promise.all(
    inner.map(async (text) => {
      const holder = holderOf(text);
      const { place, key, chain } = await traceOf(holder);
      const frames = framesOf(chain, mask);
      return { text: texts.indexOf(text), tag: holder.localName, place, key: maskKey(key, mask), chain: frames };
    }),
  );
  const known = holders.filter(({ place, chain }) => place || chain.length);
  return known.length ? known : undefined;
}

/** The nearest ancestor's place, unless it lies outside the use of the element's owner, at `owner`, which says more. */
async function nearestPlace(element: Element, owner: wire.Place | undefined): Promise<wire.Place | undefined> {
  for (const ancestor of lineage(element).slice(1)) {
    const { place, chain } = (await readerFor(ancestor))(ancestor);
    const isNearer = !owner?.line || chain.some(({ site }) => placeText(site) === placeText(owner));
    if (place) return isNearer ? place : undefined;
  }
}
