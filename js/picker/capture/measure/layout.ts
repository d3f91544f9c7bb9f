// Finds the faults of layout: text that is cut off, an element that is covered, and a page that scrolls sideways.
import { lineage, rectOf, screenRect, styleOf, toViewport } from "../../dom.ts";
import { browserHit } from "../../hit.ts";
import { allElements } from "../search.ts";
import { holderOf } from "../texts.ts";
import { clippersOf, clipRectOf, intersection, inTopLayer, unclippedRect } from "../visible.ts";
import { colourOf } from "./colour.ts";
import type { Found } from "./found.ts";

/** Letters may pass their box by a little, and a line's box is taller than its letters. */
const SLACK = { pixels: 2, lineShare: 0.35 };
const MAX_SEARCHED = 3000;

const scrolls = (overflow: string) => /auto|scroll/.test(overflow);

export function clippedText(text: Text): Found | undefined {
  const holder = holderOf(text);
  const range = text.ownerDocument.createRange();
  range.selectNodeContents(text);
  const lineHeight = range.getClientRects()[0]?.height ?? 0;
  const box = toViewport(text.ownerDocument.defaultView, range.getBoundingClientRect());
  const ownClips = styleOf(holder).overflow !== "visible" ? [holder] : [];
  const scrolled = { across: false, down: false };
  for (const clipper of [...ownClips, ...clippersOf(holder)]) {
    const clip = clipRectOf(clipper);
    // Words for screen readers, and those in a folded section, are meant not to show.
    if (clip.width <= 1 || clip.height <= 1) return;
    const { overflowX, overflowY } = styleOf(clipper);
    scrolled.across ||= scrolls(overflowX) || clipper.localName === "iframe";
    scrolled.down ||= scrolls(overflowY) || clipper.localName === "iframe";
    const across = scrolled.across ? 0 : Math.max(clip.left - box.left, box.right - clip.right);
    const down = scrolled.down ? 0 : Math.max(clip.top - box.top, box.bottom - clip.bottom);
    if (across > SLACK.pixels) return { kind: "clipped", node: holder, amount: across };
    if (down > lineHeight * SLACK.lineShare) return { kind: "clipped", node: holder, amount: down };
  }
}

/** Shares of an element's width and height. */
const SAMPLES = [
  [0.5, 0.5],
  [0.2, 0.3],
  [0.8, 0.3],
  [0.2, 0.7],
  [0.8, 0.7],
] as const;

/** The element counts as covered if something opaque lies over most of what is in the window. */
export function cover(element: Element): Found | undefined {
  const { x, y, width, height } = intersection(unclippedRect(element), screenRect());
  // The browser cannot say what lies over an element that it does not hit.
  if (!width || styleOf(element).pointerEvents === "none") return;
  const own = lineage(element);
  const covers = SAMPLES.flatMap(([across, down]) => {
    const hit = lineage(browserHit(document, x + across * width, y + down * height));
    return hit.includes(element) ? [] : (hit.find((node) => !own.includes(node) && isOpaque(node)) ?? []);
  });
  if (covers.length <= SAMPLES.length / 2) return;
  const floats = (node: Element) =>
    !own.includes(node) && (inTopLayer(node) || /fixed|sticky/.test(styleOf(node).position));
  return { kind: "covered", node: covers[0]!, id: 1, floating: lineage(covers[0]).some(floats) };
}

function isOpaque(node: Element): boolean {
  const { backgroundColor, backgroundImage, opacity } = styleOf(node);
  const paints = colourOf(backgroundColor)[3] > 0.5 || backgroundImage !== "none" || node.matches("img,video,canvas");
  return paints && Number(opacity) > 0.5;
}

/** Many apps scroll a pane in place of the window. A table's own scroller is meant to go sideways, and is no such pane. */
function pageScrollers(element: Element): Element[] {
  const isPane = (node: Element) =>
    scrolls(styleOf(node).overflowX) && node.clientHeight > innerHeight * 0.7 && node.clientWidth > innerWidth / 2;
  return [document.scrollingElement ?? document.documentElement, ...lineage(element).slice(1).filter(isPane)];
}

const isWindowLocked = () =>
  [document.documentElement, document.body].some((node) => /hidden|clip/.test(styleOf(node).overflowX));

export function sidewaysScroll(element: Element): Found | undefined {
  const scroller = pageScrollers(element).find(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth > 1);
  if (!scroller) return;
  const left = scroller === document.scrollingElement ? 0 : rectOf(scroller).left;
  const sticksOut = (node: Element) => {
    const box = rectOf(node);
    const start = box.left - left + scroller.scrollLeft;
    return box.width > 0 && (start + Math.max(box.width, overflowWidth(node)) > scroller.clientWidth + 1 || start < -1);
  };
  // A page that hides its excess may keep a drawer out there, so only the element itself can be at fault.
  const cutOff = scroller === document.scrollingElement && isWindowLocked();
  const candidates = cutOff
    ? [element]
    : [element, ...allElements(element), ...allElements(scroller)].slice(0, MAX_SEARCHED);
  const node = candidates.find((one) => one.localName !== "body" && sticksOut(one) && !isHeldIn(one, scroller));
  if (cutOff && !node) return;
  return {
    kind: "sideways",
    node: node ?? element,
    id: 1,
    amount: scroller.scrollWidth - scroller.clientWidth,
    cutOff,
  };
}

/** Words that do not wrap pass their own box. */
const overflowWidth = (node: Element) => (node.childElementCount ? 0 : node.scrollWidth);

const isHeldIn = (node: Element, scroller: Element) =>
  clippersOf(node).some((clipper) => clipper !== scroller && scroller.contains(clipper));
