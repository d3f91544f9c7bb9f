// How much of an element the boxes round it let the user see.
import { drawnParentOf, innerDocument, rectOf, styleOf } from "../dom.ts";

/** The part that two rectangles share. It has no size if they do not meet. */
export function intersection(a: DOMRect, b: DOMRect): DOMRect {
  const left = Math.max(a.left, b.left);
  const top = Math.max(a.top, b.top);
  const width = Math.min(a.right, b.right) - left;
  const height = Math.min(a.bottom, b.bottom) - top;
  return width > 0 && height > 0 ? new DOMRect(left, top, width, height) : new DOMRect(left, top);
}

/** A modal dialog or an open popover, which the browser draws over the page and outside its ancestors. */
export const inTopLayer = (element: Element) => element.matches(":modal,:popover-open");

/** The part of the element's box that no scrolling or clipping ancestor cuts off. It may lie outside the window. */
export function unclippedRect(element: Element, rect = rectOf(element)): DOMRect {
  return clippersOf(element).reduce(
    (shown, clipper) => intersection(shown, clipRectOf(clipper)),
    intersection(rect, rect),
  );
}

/** The ancestors and frames that cut off what of the element overflows them. */
export function clippersOf(element: Element): Element[] {
  const clippers: Element[] = [];
  let { position } = styleOf(element);
  for (let inner = element, outer; !inTopLayer(inner) && (outer = drawnParentOf(inner)); inner = outer) {
    const style = styleOf(outer);
    const isFrame = outer.ownerDocument !== inner.ownerDocument;
    if (!isFrame && escapes(position, style)) continue;
    if (isFrame || (!scrollsWindow(outer) && clipsOverflow(style).includes(true))) clippers.push(outer);
    position = style.position;
  }
  return clippers;
}

export const clipRectOf = (clipper: Element) =>
  innerDocument(clipper) ? rectOf(clipper) : clipOf(clipper, styleOf(clipper));

/** A positioned element is clipped only by the box that it is placed against, and by that box's ancestors. */
function escapes(position: string, outer: CSSStyleDeclaration): boolean {
  const floats = position === "fixed" || (position === "absolute" && outer.position === "static");
  return floats && !holdsFixed(outer);
}

/** Whether a box with this style is what even its `position: fixed` descendants are placed against. */
export function holdsFixed(style: CSSStyleDeclaration): boolean {
  const effects = ["transform", "translate", "rotate", "scale", "perspective", "filter", "backdrop-filter"];
  return (
    effects.some((name) => !/^(none)?$/.test(style.getPropertyValue(name))) ||
    /paint|layout|strict|content/.test(style.contain) ||
    /transform|translate|rotate|scale|perspective|filter/.test(style.willChange) ||
    style.contentVisibility === "auto"
  );
}

/** The overflow of the root, or else of the body, is the window's and not the element's own. */
export function scrollsWindow(element: Element): boolean {
  const { documentElement, body } = element.ownerDocument;
  return element === documentElement || (element === body && styleOf(documentElement).overflow === "visible");
}

/** Whether a box with this style cuts off what overflows it, across and down. */
export function clipsOverflow(style: CSSStyleDeclaration): [boolean, boolean] {
  if (/^(inline|contents|table-.*(row|group))$|^table-row$/.test(style.display)) return [false, false];
  const contained = /paint|strict|content/.test(style.contain) || style.contentVisibility === "auto";
  return [contained || style.overflowX !== "visible", contained || style.overflowY !== "visible"];
}

const FAR = 1e7;

function clipOf(element: Element, style: CSSStyleDeclaration): DOMRect {
  const [across, down] = clipsOverflow(style);
  const box = rectOf(element);
  const scale = box.width / (element as HTMLElement).offsetWidth || 1;
  const border = (side: string) => parseFloat(style.getPropertyValue(`border-${side}-width`)) * scale;
  const [left, right] = across ? [box.left + border("left"), box.right - border("right")] : [-FAR, FAR];
  const [top, bottom] = down ? [box.top + border("top"), box.bottom - border("bottom")] : [-FAR, FAR];
  return new DOMRect(left, top, right - left, bottom - top);
}
