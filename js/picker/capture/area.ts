// Finds what the user sees in a dragged area.
import { childrenOf, lineage, overlap, rectOf, styleOf } from "../dom.ts";
import { controlOf, elementAt } from "../hit.ts";
import { intersection, unclippedRect } from "./visible.ts";

/** Where an element is tested for being covered, as shares of its width and height. */
const SAMPLES = [
  [0.5, 0.5],
  [0.2, 0.2],
  [0.8, 0.2],
  [0.2, 0.8],
  [0.8, 0.8],
] as const;

/** The outermost elements that can be seen, and whose visible part lies wholly in the area. */
export function elementsIn(area: DOMRect): Element[] {
  return [...new Set(outermostIn(area, document.body).map(controlOf))];
}

/** A parent that lies elsewhere is searched too, since a positioned child can be anywhere. */
function outermostIn(area: DOMRect, parent: Element): Element[] {
  return childrenOf(parent).flatMap((child) => (showsIn(area, child) ? child : outermostIn(area, child)));
}

function showsIn(area: DOMRect, element: Element): boolean {
  if (!overlap(rectOf(element), area)) return false;
  if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
  const rect = unclippedRect(element);
  // Text for screen readers is kept in a box of one pixel.
  if (rect.width * rect.height <= 1 || !holds(area, rect)) return false;
  const { x, y, width, height } = intersection(rect, new DOMRect(0, 0, innerWidth, innerHeight));
  return SAMPLES.some(([across, down]) => showsAt(element, x + width * across, y + height * down));
}

const holds = (outer: DOMRect, inner: DOMRect) =>
  inner.left >= outer.left && inner.right <= outer.right && inner.top >= outer.top && inner.bottom <= outer.bottom;

/** An element is covered by what lies in another positioned layer, such as a dialog, its backdrop or a sticky bar. */
function showsAt(element: Element, x: number, y: number): boolean {
  const top = lineage(elementAt(x, y));
  if (top.includes(element)) return true;
  const own = lineage(element);
  const isOtherLayer = (node: Element) => !own.includes(node) && /fixed|absolute|sticky/.test(styleOf(node).position);
  return top.length > 0 && !top.some(isOtherLayer);
}
