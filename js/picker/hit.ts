// Finds the element that the user sees at a point.
import { childrenOf, HOST, innerDocument, lineage, parentOf, rectOf, styleOf } from "./dom.ts";

/** Bounds the search by geometry, so that a huge list cannot slow the outline down. */
const MAX_CHILDREN = 500;
/** A drawing up to this many pixels wide is an icon: the user means all of it, not one stroke. */
const ICON_SIZE = 48;
const CONTROL = `a,button,summary,label,input,select,textarea,[role=button],[role=link],[role=tab],[role=option],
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

function browserHit(root: Document | ShadowRoot, x: number, y: number): Element | undefined {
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

/** The browser looks through `pointer-events: none` and `inert`, so those descendants are found by their boxes. */
function untouchableAt(parent: Element, x: number, y: number, below = Infinity, fits = paints): Element | undefined {
  if (parent.childElementCount > MAX_CHILDREN) return;
  for (const child of childrenOf(parent).reverse()) {
    const rect = rectOf(child);
    const size = area(rect);
    if (size && (size >= below || x < rect.left || x >= rect.right || y < rect.top || y >= rect.bottom)) continue;
    const { pointerEvents, visibility, opacity, display } = styleOf(child);
    if (display === "none" || visibility !== "visible" || opacity === "0") continue;
    if (size && pointerEvents !== "none" && !child.closest("[inert]")) continue;
    const found = untouchableAt(child, x, y, Infinity, fits) ?? (size && fits(child) ? child : undefined);
    if (found) return found;
  }
}

const paints = (element: Element) => !isVeil(element) && !isBlank(element);

/** An untouchable sibling drawn over the element, such as the icon in a search field. */
function untouchableOver(hit: Element, x: number, y: number): Element | undefined {
  const parent = parentOf(hit);
  return parent && untouchableAt(parent, x, y, area(rectOf(hit)) / 2);
}

/** Click-through words or an icon on a picture. They are often in a layer of their own, far from it in the tree. */
function captionOver(hit: Element, x: number, y: number): Element | undefined {
  if (!hit.matches("canvas,video,img,svg")) return;
  const isCaption = (element: Element) =>
    (element.matches("svg,img") || hasOwnText(element)) && !isVeil(element) && isOnTop(element, x, y);
  for (const ancestor of lineage(hit)) {
    const found = untouchableAt(ancestor, x, y, Infinity, isCaption);
    if (found) return found;
  }
}

const hasOwnText = (element: Element) =>
  [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.nodeValue!.trim());

/** Only the browser knows what is drawn over what. An animation lets it hit the element, and changes no attribute. */
function isOnTop(element: Element, x: number, y: number): boolean {
  const touchable = element.animate({ pointerEvents: ["auto", "auto"] }, 1000);
  const hit = browserHit(document, x, y);
  touchable.cancel();
  return lineage(hit).includes(element);
}

/** A positioned layer over most of the screen, such as a holder for toasts, is there to be looked through. */
function isVeil(element: Element): boolean {
  return area(rectOf(element)) > (innerWidth * innerHeight) / 2 && /fixed|absolute/.test(styleOf(element).position);
}

/** An empty box that paints nothing, such as the holder of a button's ripple. */
function isBlank(element: Element): boolean {
  if (!element.matches(":is(span,div):empty")) return false;
  const { backgroundColor, backgroundImage, borderWidth } = styleOf(element);
  const hasGlyph = ["::before", "::after"].some((part) => getComputedStyle(element, part).content !== "none");
  return backgroundColor === "rgba(0, 0, 0, 0)" && backgroundImage === "none" && borderWidth === "0px" && !hasGlyph;
}
