// Cuts a text node into the runs that the browser laid out, each on one line, with what is private left out.
import { toViewport } from "../../dom.ts";
import { union } from "../../place.ts";
import { HIDDEN } from "../mask.ts";
import { isWebKit } from "./engine.ts";
import type { Scene } from "./scene.ts";

export interface Run {
  words: string;
  rect: DOMRect;
  /** Set when the words stand for private ones. */
  masked?: boolean;
}

/** Offsets into a text node's data. */
type Span = [start: number, end: number];

/** In a longer text, such as a log, only the part in view is measured. */
const LONG_TEXT = 2000;
/** A secret that starts this far outside the part in view is still recognised. */
const CONTEXT = 500;
const WORD_OR_SPACE = /[^ \t\n\r\f]+|[ \t\n\r\f]+/g;

/** The spaces of a justified line have widths of their own, so `byWord` makes each word and space a run. */
export function runsOf(scene: Scene, text: Text, isPrivate: boolean, byWord: boolean): Run[] {
  const lines = rectsOf(text, [0, text.length]);
  const shows = (rect: DOMRect) => scene.shows(toViewport(text.ownerDocument.defaultView, rect));
  if (!lines.some(shows)) return [];
  if (isPrivate) return text.data.trim() ? lines.map((rect) => ({ words: HIDDEN, rect, masked: true })) : [];
  const whole: Span = text.length > LONG_TEXT ? spanInView(scene, text) : [0, text.length];
  const runs: Run[] = [];
  let done = whole[0];
  for (const span of [...publicSpans(scene, text, whole), [whole[1], whole[1]] as Span]) {
    const [rect] = span[0] > done ? rectsOf(text, [done, span[0]]) : [];
    if (rect) runs.push({ words: HIDDEN, rect, masked: true });
    const pieces = piecesOf(text, span, byWord);
    runs.push(...(byWord ? pieces : joined(pieces)));
    done = span[1];
  }
  if (isWebKit && text.length <= LONG_TEXT && isCutShort(runs, lines)) {
    const indent = /^\s/.test(runs[0]?.words ?? "") ? " " : "";
    return [{ words: indent + scene.mask.text(text.data).trim(), rect: lines[0]! }];
  }
  return runs.filter(({ rect }) => shows(rect));
}

/** WebKit measures the parts of a line only as far as its ellipsis, but the whole line in full. */
function isCutShort(runs: Run[], lines: DOMRect[]): boolean {
  const measured = runs.reduce((sum, { rect }) => sum + rect.width, 0);
  return lines.length === 1 && measured < lines[0]!.width - 2 && !runs.some(({ masked }) => masked);
}

function rectsOf(text: Text, [start, end]: Span): DOMRect[] {
  const range = text.ownerDocument.createRange();
  range.setStart(text, start);
  range.setEnd(text, end);
  return [...range.getClientRects()].filter(({ width, height }) => width && height);
}

function spanInView({ view }: Scene, text: Text): Span {
  const firstBelow = (y: number) => {
    let [low, high] = [0, text.length];
    while (high - low > CONTEXT / 4) {
      const middle = (low + high) >> 1;
      const [rect] = rectsOf(text, [middle, Math.min(middle + CONTEXT, text.length)]);
      if (rect && toViewport(text.ownerDocument.defaultView, rect).bottom < y) low = middle;
      else high = middle;
    }
    return low;
  };
  return [Math.max(0, firstBelow(view.top) - CONTEXT), Math.min(text.length, firstBelow(view.bottom) + CONTEXT)];
}

/** The parts that masking leaves as they are. From a part that cannot be found again, all is private. */
function publicSpans({ mask }: Scene, { data }: Text, [start, end]: Span): Span[] {
  const written = data.slice(start, end);
  const masked = mask.text(written);
  if (masked === written) return [[start, end]];
  const spans: Span[] = [];
  let from = 0;
  for (const [index, part] of masked.split(HIDDEN).entries()) {
    const at = written.indexOf(part, from + (index && 1));
    if (at < 0) break;
    from = at + part.length;
    if (part) spans.push([start + at, start + from]);
  }
  return spans;
}

/** Each piece is one stretch of one line: the whole span if it is, else its words, and the letters of a broken word. */
function piecesOf(text: Text, [start, end]: Span, byWord: boolean): Run[] {
  const written = text.data.slice(start, end);
  const rects = written ? rectsOf(text, [start, end]) : [];
  if (!rects.length) return [];
  const isWord = !/[ \t\n\r\f]/.test(written);
  // A space at either end may or may not have been given room.
  const isWhole = isWord ? areOneStretch(rects) : !byWord && rects.length === 1 && !/^\s|\s$/.test(written);
  const parts = isWhole ? [] : partsOf(written, isWord);
  if (parts.length < 2) return [{ words: written, rect: isWhole ? union(rects)! : rects[0]! }];
  return parts.flatMap(([from, to]) => piecesOf(text, [start + from, start + to], byWord));
}

/** In a line that mixes directions, the bracket at a word's end can stand apart from the word. */
function areOneStretch(rects: DOMRect[]): boolean {
  const widths = rects.reduce((sum, { width }) => sum + width, 0);
  return rects.every((rect) => onOneLine(rect, rects[0]!)) && widths > union(rects)!.width - 1;
}

/** The words and spaces of a text, or the letters of a word. Kept spaces after a line break count one by one. */
function partsOf(written: string, isWord: boolean): Span[] {
  const words = [...written.matchAll(WORD_OR_SPACE)].map(({ 0: word, index }): Span => [index, index + word.length]);
  if (words.length > 1 || !(isWord || /\n[ \t]/.test(written))) return words;
  return [...new Intl.Segmenter().segment(written)].map(({ segment, index }) => [index, index + segment.length]);
}

const isNear = (a: number, b: number) => Math.abs(a - b) < 1.5;

const onOneLine = (a: DOMRect, b: DOMRect) => isNear(a.top, b.top) && isNear(a.bottom, b.bottom);

function joined(pieces: Run[]): Run[] {
  const runs: Run[] = [];
  for (const { words, rect } of pieces) {
    const last = runs.at(-1);
    const adjoins = last && (isNear(last.rect.right, rect.left) || isNear(last.rect.left, rect.right));
    if (!adjoins || !onOneLine(last.rect, rect)) runs.push({ words, rect });
    else Object.assign(last, { words: last.words + words, rect: union([last.rect, rect]) });
  }
  return runs;
}
