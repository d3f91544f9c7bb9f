// The words in an element that the user can see.
import { drawnParentOf, HOST, isField, overlap, rectOf, styleOf, toViewport } from "../dom.ts";
import { clipsOverflow, inTopLayer, intersection, scrollsWindow, unclippedRect } from "./visible.ts";

export const NOT_CONTENT = `script,style,template,noscript,${HOST}`;

export const isElement = (node: Node): node is Element => node.nodeType === Node.ELEMENT_NODE;
export const isText = (node: Node): node is Text => node.nodeType === Node.TEXT_NODE;

/** A field's contents are what the user typed or chose. */
export const nodesIn = (element: Element): Node[] =>
  isField(element) ? [] : [...(element.shadowRoot?.childNodes ?? []), ...element.childNodes];

export const holderOf = (text: Text) => text.parentElement ?? (text.parentNode as ShadowRoot).host;

/** For each element, the area in which its contents can show. It is good for one moment. */
export type Areas = Map<Element, DOMRect>;

/** The first `limit` visible text nodes, in order. */
export function visibleTexts(element: Element, limit: number, areas: Areas = new Map(), found: Text[] = []): Text[] {
  for (const node of nodesIn(element)) {
    if (found.length >= limit) break;
    if (isText(node) && node.data.trim() && isVisible(node, areas)) found.push(node);
    if (isElement(node) && mayShow(node, areas)) visibleTexts(node, limit, areas, found);
  }
  return found;
}

/** Spares a look at each text in the thousands of rows that are scrolled out of a list. */
function mayShow(element: Element, areas: Areas): boolean {
  const style = styleOf(element);
  if (style.display === "none" || element.matches(NOT_CONTENT)) return false;
  const box = rectOf(element);
  return !hasRoom(box) || overlap(box, areaRound(element, style, areas));
}

export function isVisible(text: Text, areas: Areas): boolean {
  const parent = text.assignedSlot ?? holderOf(text);
  const area = areaOf(parent, areas);
  const shows = (line: DOMRect) => hasRoom(intersection(line, area));
  return linesOf(text).some(shows) && isPainted(parent) && hasInk(parent);
}

/** The usual way to keep words for screen readers leaves them a box of one pixel. */
const hasRoom = ({ width, height }: DOMRect) => width > 1 && height > 1;

/** Text that the browser does not lay out, such as a canvas's fallback, has no lines. */
function linesOf(text: Text): DOMRect[] {
  const range = text.ownerDocument.createRange();
  range.selectNodeContents(text);
  return [...range.getClientRects()].map((line) => toViewport(text.ownerDocument.defaultView, line));
}

/** Whether the element's own text is painted. */
function isPainted(element: Element): boolean {
  const { visibility, contentVisibility } = styleOf(element);
  if (visibility !== "visible" || contentVisibility === "hidden" || element.matches("details:not([open])"))
    return false;
  let boxed = element;
  while (styleOf(boxed).display === "contents") boxed = drawnParentOf(boxed)!;
  return boxed.checkVisibility({ checkOpacity: true });
}

const CLEAR = /^(none|rgba\(.*, 0\)|.*\/ 0\))$/;

/** Clear letters still show by their outline or shadow, or as the shape that a gradient is cut to. */
function hasInk(element: Element): boolean {
  const style = styleOf(element);
  if (element.matches("text,tspan,textPath")) return !CLEAR.test(style.fill) || !CLEAR.test(style.stroke);
  if (!CLEAR.test(style.webkitTextFillColor)) return true;
  if (style.textShadow !== "none" || parseFloat(style.webkitTextStrokeWidth)) return true;
  for (let outer: Element | undefined = element; outer; outer = drawnParentOf(outer)) {
    if (styleOf(outer).backgroundClip.includes("text")) return true;
  }
  return false;
}

function areaOf(element: Element, areas: Areas): DOMRect {
  if (!areas.has(element)) {
    const style = styleOf(element);
    const area = isErased(element, style) ? new DOMRect() : areaRound(element, style, areas);
    areas.set(element, scrollsWindow(element) ? area : clipped(area, element, style));
  }
  return areas.get(element)!;
}

function areaRound(element: Element, { position }: CSSStyleDeclaration, areas: Areas): DOMRect {
  const parent = drawnParentOf(element);
  if (!parent || inTopLayer(element)) return scrollableArea();
  const inherited = areaOf(parent, areas);
  if (position !== "absolute" && position !== "fixed") return inherited;
  // A positioned box may escape its ancestors' overflow, but not their clip paths.
  for (let outer: Element | undefined = parent; outer; outer = drawnParentOf(outer)) {
    if (isErased(outer, styleOf(outer))) return inherited;
  }
  return unclippedRect(element, scrollableArea());
}

function clipped(area: DOMRect, element: Element, style: CSSStyleDeclaration): DOMRect {
  const [across, down] = clipsOverflow(style);
  if (!across && !down) return area;
  const box = rectOf(element);
  const [horizontal, vertical] = [across ? box : area, down ? box : area];
  return intersection(area, new DOMRect(horizontal.x, vertical.y, horizontal.width, vertical.height));
}

/** What the window can be scrolled over. Words parked outside it, as by `left: -9999px`, are never seen. */
function scrollableArea(): DOMRect {
  const { scrollWidth, scrollHeight, clientWidth } = document.scrollingElement ?? document.documentElement;
  const left = styleOf(document.body).direction === "rtl" ? clientWidth - scrollWidth : 0;
  return new DOMRect(left - scrollX, -scrollY, scrollWidth, Math.max(scrollHeight, innerHeight));
}

/** Whether `clip` or `clip-path` leaves nothing of the element. */
function isErased(element: Element, style: CSSStyleDeclaration): boolean {
  const edges = /^rect\((.*)\)$/.exec(style.getPropertyValue("clip"))?.[1];
  if (edges && /absolute|fixed/.test(style.position)) {
    const [top, right, bottom, left] = edges.split(",").map(parseFloat);
    if (right! - left! <= 1 || bottom! - top! <= 1) return true;
  }
  const insets = /^inset\(([^()]*?)( round .*)?\)/.exec(style.clipPath)?.[1];
  if (!insets) return /^(circle|ellipse)\(0(px|%)/.test(style.clipPath);
  const [top = "", right = top, bottom = top, left = right] = insets.split(" ");
  const { width, height } = element.getBoundingClientRect();
  const share = (inset: string, size: number) => parseFloat(inset) / (inset.endsWith("%") ? 100 : size);
  return share(top, height) + share(bottom, height) >= 1 || share(left, width) + share(right, width) >= 1;
}
