// Draws outlines, the box model and the label.
import { clamp, EDGE, innerDocument, rectOf, screenRect, styleOf, visibleChildren } from "./dom.ts";
import { pill, shapes } from "./overlay.ts";

export interface Shape {
  kind: string;
  rect: DOMRect;
  /** Border widths: top, right, bottom, left. */
  sides?: number[];
  radius?: number;
}

const MAX_GAPS = 60;

let drawn = "";

export function drawShapes(list: Shape[]) {
  const picture = JSON.stringify(list);
  if (picture === drawn) return;
  drawn = picture;
  while (shapes.children.length > list.length) shapes.lastChild!.remove();
  list.forEach(({ kind, rect, sides, radius = 0 }, index) => {
    const node = (shapes.children[index] ?? shapes.appendChild(document.createElement("div"))) as HTMLElement;
    node.className = kind;
    node.style.cssText = `left:${rect.x}px;top:${rect.y}px;width:${rect.width}px;height:${rect.height}px`;
    node.style.borderRadius = `${radius}px`;
    if (sides) node.style.borderWidth = sides.join("px ") + "px";
  });
}

function grow(rect: DOMRect, [top = 0, right = top, bottom = top, left = top]: number[]) {
  return new DOMRect(rect.x - left, rect.y - top, rect.width + left + right, rect.height + top + bottom);
}

/** An outline just outside the element, which leaves the element's own border in view. */
export const ring = (kind: string, element: Element, rect = rectOf(element)): Shape => ({
  kind,
  rect: grow(rect, [3]),
  radius: radiusOf(element) + 3,
});

const radiusOf = (element: Element) => parseFloat(styleOf(element).borderRadius) || 0;

/** The outline of the element under the pointer, with its margin, padding and gaps. */
export function boxModel(element: Element): Shape[] {
  const rect = rectOf(element);
  // A frame from another origin would keep the click to itself, so its outline takes the pointer.
  const sealed = element.localName === "iframe" && !innerDocument(element);
  const radius = radiusOf(element);
  const outline = ring(sealed ? "outline sealed" : "outline", element);
  const { offsetWidth, offsetHeight } = element as HTMLElement;
  const scale = rect.width / offsetWidth;
  // Sides cannot be drawn upright for a turned element, and a drawing has none.
  if (!(Math.abs(rect.height - offsetHeight * scale) < 2)) return [outline];

  const style = styleOf(element);
  const sides = (pattern: string) =>
    ["top", "right", "bottom", "left"].map(
      (side) => Math.max(0, parseFloat(style.getPropertyValue(pattern.replace("*", side))) || 0) * scale,
    );
  const margin = sides("margin-*");
  const border = sides("border-*-width").map((width) => -width);
  return [
    { kind: "margin", rect: grow(rect, margin), sides: margin },
    { kind: "padding", rect: grow(rect, border), sides: sides("padding-*"), radius },
    ...(/flex|grid/.test(style.display) && element.childElementCount <= MAX_GAPS ? gaps(element, style, scale) : []),
    outline,
  ];
}

function gaps(element: Element, style: CSSStyleDeclaration, scale: number): Shape[] {
  const across = parseFloat(style.columnGap) * scale;
  const down = parseFloat(style.rowGap) * scale;
  const items = visibleChildren(element).map(rectOf);
  return items.flatMap((item, index) => {
    const before = items.slice(0, index);
    const found = [];
    if (across && before.some((other) => other.right <= item.left && other.bottom > item.top)) {
      found.push(new DOMRect(item.x - across, item.y, across, item.height));
    }
    if (down && before.some((other) => other.bottom <= item.top)) {
      found.push(new DOMRect(item.x, item.y - down, item.width, down));
    }
    return found.map((rect) => ({ kind: "gap", rect }));
  });
}

/** Puts the label above the element, or else below it, or else inside. */
export function placePill(rect: DOMRect) {
  const { offsetWidth: width, offsetHeight: height } = pill;
  const { left, top, right, bottom } = screenRect();
  const fitting = [rect.top - height - 8, rect.bottom + 8].find((y) => y >= top && y + height <= bottom);
  pill.style.left = `${clamp(rect.left, left + EDGE, right - width - EDGE)}px`;
  pill.style.top = `${fitting ?? top + EDGE}px`;
}
