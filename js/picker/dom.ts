// The page as the user sees it: one tree across open shadow roots and same-origin frames.
// Nodes from a frame belong to another realm, so nothing here uses instanceof.

export const HOST = "aponta-picker";

/** A press that travels this many pixels is a drag. */
export const DRAG = 8;
/** The space kept between our boxes and the edge of the screen. */
export const EDGE = 8;

export const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(value, high));

/** What the user sees of the viewport: on a phone, a page that is too wide makes the viewport wider than the screen. */
export function screenRect() {
  const { offsetLeft, offsetTop, width, height } = visualViewport!;
  return new DOMRect(offsetLeft, offsetTop, width, height);
}

export const styleOf = (element: Element) => getComputedStyle(element);

export function parentOf(element: Element): Element | undefined {
  const parent = element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
  if (parent) return parent;
  return element.ownerDocument === document
    ? undefined
    : (element.ownerDocument.defaultView?.frameElement ?? undefined);
}

/** The parent in the tree that the browser draws, where a slotted element is inside its slot. */
export const drawnParentOf = (element: Element) => element.assignedSlot ?? parentOf(element);

/** The element and its ancestors, innermost first, without any `<html>`. */
export function lineage(element: Element | undefined): Element[] {
  const line = [];
  for (; element; element = parentOf(element)) if (element.localName !== "html") line.push(element);
  return line;
}

/** The document in a same-origin frame. */
export const innerDocument = (element: Element) => (element as HTMLIFrameElement).contentDocument;

export function childrenOf(element: Element): Element[] {
  const body = innerDocument(element)?.body;
  if (body) return [body];
  return [...(element.shadowRoot?.children ?? []), ...element.children].filter((child) => child.localName !== HOST);
}

/** The children that have a box, looking through those that have none. */
export function visibleChildren(element: Element): Element[] {
  return childrenOf(element).flatMap((child) => {
    const { width, height } = child.getBoundingClientRect();
    return width && height ? child : visibleChildren(child);
  });
}

/** Maps a rectangle in `view`'s viewport to the picker's. */
export function toViewport(view: Window | null, rect: DOMRect): DOMRect {
  const frame = view !== window && (view?.frameElement as HTMLElement | null);
  if (!frame) return rect;
  const outer = rectOf(frame);
  const scale = outer.width / frame.offsetWidth;
  const { paddingLeft, paddingTop } = styleOf(frame);
  return new DOMRect(
    outer.x + (frame.clientLeft + parseFloat(paddingLeft) + rect.x) * scale,
    outer.y + (frame.clientTop + parseFloat(paddingTop) + rect.y) * scale,
    rect.width * scale,
    rect.height * scale,
  );
}

export const rectOf = (element: Element): DOMRect =>
  toViewport(element.ownerDocument.defaultView, element.getBoundingClientRect());

export const overlap = (a: DOMRect, b: DOMRect) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

export function focused(root: DocumentOrShadowRoot = document): HTMLElement | null {
  const element = root.activeElement as HTMLElement | null;
  const inner = element && (element.shadowRoot ?? innerDocument(element));
  return (inner && focused(inner)) || element;
}

export const FIELD = "textarea,select,input:not([type=button],[type=submit],[type=reset],[type=checkbox],[type=radio])";

export const isField = (element: Element) => element.matches(FIELD) || (element as HTMLElement).isContentEditable;

/** Makes an element. Strings among the children become text, never markup. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}
