// Finds the element that the user sees at a point.
import { childrenOf, HOST, innerDocument, lineage, parentOf, rectOf, styleOf } from "./dom.ts";

/** These bound the searches by geometry, so that a huge list cannot slow the outline down. */
const MAX_CHILDREN = 500;
const MAX_SEARCHED = 2000;
/** A drawing up to this many pixels wide is an icon: the user means all of it, not one stroke. */
const ICON_SIZE = 48;
export const CONTROL = `a,button,summary,label,input,select,textarea,[role=button],[role=link],[role=tab],[role=option],
[role^=menuitem],[role=checkbox],[role=radio],[role=switch],[role=combobox],[role=treeitem]`;
/** How many pixels tall a control with one label can be, and one with several, which must then share a line. */
const TALLEST = { oneLabel: 96, several: 48 };

/** The control whose icon or label the element is, or else the element. The parts of a linked card are neither. */
export function controlOf(element: Element): Element {
  const control = lineage(element).find((node) => node.matches(CONTROL)) as HTMLElement | undefined;
  if (!control || control.querySelector("h1,h2,h3,h4,h5,h6")) return element;
  // An inline link is only as tall as a line, whatever it holds.
  const height = Math.max(rectOf(control).height, rectOf(element).height);
  const fits = height <= TALLEST.several || (height <= TALLEST.oneLabel && !control.innerText?.trim().includes("\n"));
  return fits ? control : element;
}

export function elementAt(x: number, y: number): Element | undefined {
  const hit = browserHit(document, x, y);
  if (!hit) return;
  const element = untouchableAt(hit, x, y) ?? untouchableOver(hit, x, y) ?? captionOver(hit, x, y) ?? hit;
  const drawing = (element as SVGElement).ownerSVGElement;
  if (drawing && rectOf(drawing).width <= ICON_SIZE) return drawing;
  return element.localName === "html" ? element.ownerDocument.body : element;
}

export function browserHit(root: Document | ShadowRoot, x: number, y: number): Element | undefined {
  const hit = root.elementsFromPoint(x, y).find((found) => found.localName !== HOST && found.getRootNode() === root);
  if (hit?.shadowRoot) return browserHit(hit.shadowRoot, x, y) ?? hit;
  const inner = hit && innerDocument(hit);
  if (!inner) return hit;
  const frame = hit as HTMLElement;
  const rect = frame.getBoundingClientRect();
  const scale = rect.width / frame.offsetWidth;
  const { paddingLeft, paddingTop } = styleOf(frame);
  const left = (x - rect.x) / scale - frame.clientLeft - parseFloat(paddingLeft);
  const top = (y - rect.y) / scale - frame.clientTop - parseFloat(paddingTop);
  return browserHit(inner, left, top) ?? hit;
}

const area = ({ width, height }: DOMRect) => width * height;

const holds = (rect: DOMRect, x: number, y: number) =>
  x >= rect.left && x < rect.right && y >= rect.top && y < rect.bottom;

/** The browser looks through `pointer-events: none` and `inert`, so those descendants are found by their boxes. */
function untouchableAt(parent: Element, x: number, y: number, below = Infinity): Element | undefined {
  if (parent.childElementCount > MAX_CHILDREN) return;
  for (const child of childrenOf(parent).reverse()) {
    const rect = rectOf(child);
    const size = area(rect);
    if (size && (size >= below || !holds(rect, x, y))) continue;
    const { pointerEvents, visibility, opacity, display } = styleOf(child);
    if (display === "none" || visibility !== "visible" || opacity === "0") continue;
    if (size && pointerEvents !== "none" && !child.closest("[inert]")) continue;
    const found = untouchableAt(child, x, y) ?? (size && !isVeil(child, size) && !isBlank(child) ? child : undefined);
    if (found) return found;
  }
}

/** An untouchable sibling drawn over the element, such as the icon in a search field. */
function untouchableOver(hit: Element, x: number, y: number): Element | undefined {
  const parent = parentOf(hit);
  return parent && untouchableAt(parent, x, y, area(rectOf(hit)) / 2);
}

/** Click-through words or an icon on a picture. They may lie far from it in the tree, and outside their own parents. */
function captionOver(hit: Element, x: number, y: number): Element | undefined {
  if (!hit.matches("canvas,video,img,svg,svg *")) return;
  const searched = lineage(hit)
    .map((ancestor) => ancestor.getElementsByTagName("*"))
    .findLast(({ length }) => length <= MAX_SEARCHED);
  // A drawing as large as the picture is a layer, and mostly empty.
  const largestIcon = area(rectOf(hit)) / 4;
  return [...(searched ?? [])].findLast((element) => {
    const rect = rectOf(element);
    if (!holds(rect, x, y) || styleOf(element).pointerEvents !== "none") return false;
    const shows = element.matches("svg,img") ? area(rect) < largestIcon : hasOwnText(element);
    return shows && element.checkVisibility({ opacityProperty: true }) && isOnTop(element, x, y);
  });
}

const hasOwnText = (element: Element) =>
  [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.nodeValue!.trim());

/** Only the browser knows what is drawn over what. An animation lets it hit the element, and changes no attribute. */
function isOnTop(element: Element, x: number, y: number): boolean {
  const touchable = element.animate({ pointerEvents: ["auto", "auto"] }, 1000);
  const hit = browserHit(document, x, y);
  touchable.cancel();
  return element.contains(hit ?? null);
}

/** A positioned layer over most of the screen, such as a holder for toasts, is there to be looked through. */
function isVeil(element: Element, size: number): boolean {
  return size > (innerWidth * innerHeight) / 2 && /fixed|absolute/.test(styleOf(element).position);
}

/** An empty box that paints nothing, such as the holder of a button's ripple. */
function isBlank(element: Element): boolean {
  if (!element.matches(":is(span,div):empty")) return false;
  const { backgroundColor, backgroundImage, borderWidth } = styleOf(element);
  const hasGlyph = ["::before", "::after"].some((part) => getComputedStyle(element, part).content !== "none");
  return backgroundColor === "rgba(0, 0, 0, 0)" && backgroundImage === "none" && borderWidth === "0px" && !hasGlyph;
}
