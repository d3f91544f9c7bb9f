// Finds the element that the user sees at a point.
import { childrenOf, HOST, innerDocument, parentOf, rectOf, styleOf } from "./dom.ts";

/** Bounds the search by geometry, so that a huge list cannot slow the outline down. */
const MAX_CHILDREN = 500;
/** A drawing up to this many pixels wide is an icon: the user means all of it, not one stroke. */
const ICON_SIZE = 48;

export function elementAt(x: number, y: number): Element | undefined {
  const hit = browserHit(document, x, y);
  if (!hit) return;
  const element = untouchableAt(hit, x, y) ?? untouchableOver(hit, x, y) ?? hit;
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
function untouchableAt(parent: Element, x: number, y: number, below = Infinity): Element | undefined {
  if (parent.childElementCount > MAX_CHILDREN) return;
  for (const child of childrenOf(parent).reverse()) {
    const rect = rectOf(child);
    const size = area(rect);
    if (size && (size >= below || x < rect.left || x >= rect.right || y < rect.top || y >= rect.bottom)) continue;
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
