// The texts that can be retyped: text nodes, and a field's placeholder.
import type * as wire from "../../wire.gen.ts";
import { rectOf, toViewport } from "../dom.ts";
import { STAMP } from "../readers/places.ts";
import { framesOf, maskKey } from "./frames.ts";
import { traceOf } from "./instances.ts";
import type { Mask } from "./mask.ts";
import { hash } from "./traits.ts";
import { allElements } from "./search.ts";
import { holderOf, isText, NOT_CONTENT, nodesIn, visibleTexts } from "./texts.ts";

const MAX_TEXTS = 200;
const MAX_WORDS = 200;

/** Both have their words as `nodeValue`. */
export type Wording = Text | Attr;

export const squeezed = (words: string) => words.trim().replace(/\s+/g, " ");

export const wordsOf = (node: Wording) => squeezed(node.nodeValue!);

/** Tells the words from others, and can be kept where the words themselves may not. */
export const printOf = (node: Wording) => hash(wordsOf(node));

export const ownerOf = (node: Wording) => (isText(node) ? holderOf(node) : node.ownerElement!);

const placeholderOf = (element: Element) => element.getAttributeNode("placeholder") ?? [];

export function wordingsIn(element: Element): Wording[] {
  const texts = visibleTexts(element, MAX_TEXTS);
  return texts.length ? texts : [element, ...element.querySelectorAll("input,textarea")].flatMap(placeholderOf);
}

/** How far a point of the viewport is from the nearest of the words. */
export function distanceTo(node: Wording, { x, y }: { x: number; y: number }) {
  const range = node.ownerDocument.createRange();
  if (isText(node)) range.selectNodeContents(node);
  const view = node.ownerDocument.defaultView;
  const lines = isText(node)
    ? [...range.getClientRects()].map((line) => toViewport(view, line))
    : [rectOf(ownerOf(node))];
  const gap = (from: number, to: number, at: number) => Math.max(from - at, 0, at - to);
  return Math.min(...lines.map(({ left, right, top, bottom }) => Math.hypot(gap(left, right, x), gap(top, bottom, y))));
}

/** The page's other texts that may come from the same literal: those with equal words, then those in the same tag. */
export function othersLike(node: Wording): Wording[] {
  const stamp = ownerOf(node).getAttribute(STAMP);
  const position = [...ownerOf(node).childNodes].indexOf(node as Text);
  const own = (element: Element): Wording[] =>
    isText(node) ? nodesIn(element).filter(isText) : [placeholderOf(element)].flat();
  const equal: Wording[] = [];
  const inSameTag: Wording[] = [];
  for (const element of allElements()) {
    for (const other of own(element)) {
      if (other.nodeValue === node.nodeValue) equal.push(other);
      else if (stamp && element.getAttribute(STAMP) === stamp && element.childNodes[position] === other)
        inSameTag.push(other);
    }
  }
  return [...equal, ...inSameTag].filter((other) => other !== node && !ownerOf(other).matches(NOT_CONTENT));
}

export const maskedWords = (node: Wording, mask: Mask) => mask.text(wordsOf(node), MAX_WORDS);

export async function describeHolder(node: Wording, mask: Mask): Promise<wire.Element> {
  const holder = ownerOf(node);
  const { framework, place, key, chain } = await traceOf(holder);
  return {
    tag: holder.localName,
    texts: [maskedWords(node, mask)],
    framework,
    place,
    key: maskKey(key, mask),
    chain: framesOf(chain, mask),
    box: { x: 0, y: 0, width: 0, height: 0 },
  };
}
