// Searches of the whole page.
import { childrenOf, HOST, innerDocument, overlap, rectOf, styleOf } from "../dom.ts";

/** Every element of the page, in order. */
export function allElements(root: ParentNode = document, found: Element[] = []): Element[] {
  for (const element of root.querySelectorAll("*")) {
    if (element.localName === HOST) continue;
    found.push(element);
    const inner = element.shadowRoot ?? innerDocument(element);
    if (inner) allElements(inner, found);
  }
  return found;
}

/** The outermost elements that lie wholly in a dragged area. */
export function elementsIn(area: DOMRect, parent: Element = document.body): Element[] {
  return childrenOf(parent).flatMap((child) => {
    const rect = rectOf(child);
    const { visibility, opacity, display } = styleOf(child);
    if (display === "none" || opacity === "0") return [];
    const hasBox = rect.width > 0 && rect.height > 0;
    if (hasBox && !overlap(rect, area)) return [];
    const inside =
      rect.left >= area.left && rect.right <= area.right && rect.top >= area.top && rect.bottom <= area.bottom;
    return hasBox && inside && visibility === "visible" ? child : elementsIn(area, child);
  });
}
