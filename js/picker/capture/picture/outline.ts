// Outlines the selected elements in a picture.
import { styleOf } from "../../dom.ts";
import { intersection } from "../visible.ts";
import { grownBy } from "./geometry.ts";

const ACCENT = "#6550f0";
/** The outline stands off by this much, which leaves the element's own border in view. */
const GAP = 3;
const MAX_RING = 8;
const BADGE = 18;

/** Where an element's outline goes: round `box`, and clear of the element's own focus ring. */
export function outlineOf(element: Element, box: DOMRect): DOMRect {
  const { outlineStyle, outlineWidth, outlineOffset, boxShadow } = styleOf(element);
  const ring = outlineStyle === "none" ? 0 : parseFloat(outlineWidth) + parseFloat(outlineOffset);
  const spreads = [...boxShadow.matchAll(/ 0px 0px 0px ([\d.]+)px(?! inset)/g)].map(([, spread]) => Number(spread));
  return grownBy(box, GAP + Math.min(MAX_RING, Math.max(0, ring, ...spreads)));
}

/** `outlines` has one entry for each element of the selection, which is missing if the picture does not show it. */
export function drawOutlines(pen: CanvasRenderingContext2D, view: DOMRect, outlines: (DOMRect | undefined)[]) {
  const rings = outlines.map((outline) => outline && intersection(outline, grownBy(view, -1)));
  for (const { x, y, width, height } of rings.filter((ring) => !!ring)) {
    // The white edge keeps it visible on a dark or violet page.
    Object.assign(pen, { strokeStyle: "#fffc", lineWidth: 3 }).strokeRect(x, y, width, height);
    Object.assign(pen, { strokeStyle: ACCENT, lineWidth: 1.5 }).strokeRect(x, y, width, height);
  }
  if (rings.length > 1) rings.forEach((ring, index) => ring && drawNumber(pen, view, ring, index + 1));
}

/** The number sits on the outline's corner, where it is least likely to cover this element or to seem another's. */
function drawNumber(pen: CanvasRenderingContext2D, view: DOMRect, ring: DOMRect, number: number) {
  const x = Math.max(ring.x - BADGE / 4, view.x + BADGE / 2);
  const y = Math.max(ring.y, view.y + BADGE / 2);
  pen.beginPath();
  pen.arc(x, y, BADGE / 2, 0, 2 * Math.PI);
  Object.assign(pen, { fillStyle: ACCENT, strokeStyle: "#fff", lineWidth: 1 }).fill();
  pen.stroke();
  Object.assign(pen, { fillStyle: "#fff", font: "bold 12px sans-serif", textAlign: "center", textBaseline: "middle" });
  pen.fillText(String(number), x, y + 0.5);
}
