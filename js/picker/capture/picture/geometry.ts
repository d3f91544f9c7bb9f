// Turns the boxes that the browser measured into positions inside a copy's parent.

/** Maps a copy's content box to its document's viewport, and back. */
export interface Space {
  toViewport: DOMMatrix;
  toLocal: DOMMatrix;
}

export const spaceOf = (toViewport: DOMMatrix): Space => ({ toViewport, toLocal: toViewport.inverse() });

/** Widths of the top, right, bottom and left side. */
export type Sides = [number, number, number, number];

export const NO_SIDES: Sides = [0, 0, 0, 0];

/** `pattern` is a property's name with "*" for the side. */
export function sidesOf(style: CSSStyleDeclaration, pattern: string): Sides {
  const widthOf = (side: string) => parseFloat(style.getPropertyValue(pattern.replace("*", side))) || 0;
  return [widthOf("top"), widthOf("right"), widthOf("bottom"), widthOf("left")];
}

export function grown(rect: DOMRect, [top, right, bottom, left]: Sides, times = 1): DOMRect {
  const width = rect.width + (left + right) * times;
  const height = rect.height + (top + bottom) * times;
  return new DOMRect(rect.x - left * times, rect.y - top * times, Math.max(0, width), Math.max(0, height));
}

export const grownBy = (rect: DOMRect, margin: number) => grown(rect, [1, 1, 1, 1], margin);

/** Unlike an overlap, this holds of a rectangle with no size too. */
export const touch = (a: DOMRect, b: DOMRect) =>
  a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;

export const differ = (a: DOMRect, b: DOMRect, slack: number) =>
  (["left", "top", "right", "bottom"] as const).some((edge) => Math.abs(a[edge] - b[edge]) > slack);

const isZero = (value: number) => Math.abs(value) < 1e-4;

export const isUpright = ({ b, c }: DOMMatrix) => isZero(b) && isZero(c);

/** A box that is turned out of the screen's plane has a shape that its measured rectangle does not give. */
export const isTilted = ({ m13, m23, m31, m32 }: DOMMatrix) => ![m13, m23, m31, m32].every(isZero);

/** How an element is turned and scaled. Its translation is left out, since measuring its box takes that in. */
export function turnOf({ rotate, scale, transform }: CSSStyleDeclaration): DOMMatrix {
  const steps = [];
  if (rotate !== "none") steps.push(rotation(rotate.split(" ")));
  if (scale !== "none") steps.push(`scale(${scale.split(" ").slice(0, 2)})`);
  if (transform !== "none") steps.push(transform);
  return Object.assign(new DOMMatrix(steps.join(" ")), { m41: 0, m42: 0, m43: 0 });
}

/** The `rotate` property holds an angle, after an axis given by name or as three numbers. */
function rotation(parts: string[]): string {
  if (parts.length === 2) return `rotate${parts[0]}(${parts[1]})`;
  return parts.length === 4 ? `rotate3d(${parts})` : `rotate(${parts})`;
}

export const flattened = ({ a, b, c, d }: DOMMatrix) => new DOMMatrix([a, b, c, d, 0, 0]);

/**
 * The box, in `space`, that gives the measured rectangle once it is turned about its middle. The rectangle round a
 * slanted box does not tell the box's size, so that is `slantedSize`.
 */
export function localBox(space: Space, measured: DOMRect, turn?: DOMMatrix, slantedSize = () => [0, 0]): DOMRect {
  const onScreen = turn ? space.toViewport.multiply(turn) : space.toViewport;
  const [width = 0, height = 0] = isUpright(onScreen)
    ? [measured.width / Math.abs(onScreen.a), measured.height / Math.abs(onScreen.d)]
    : slantedSize();
  const middle = new DOMPoint(measured.x + measured.width / 2, measured.y + measured.height / 2);
  const { x, y } = space.toLocal.transformPoint(middle);
  return new DOMRect(x - width / 2, y - height / 2, width, height);
}

/** The space of a box's children, whose corner is `inset` from the box's own. */
export function innerSpace(space: Space, box: DOMRect, turn: DOMMatrix, inset: DOMPoint): Space {
  const middle = space.toViewport.translate(box.x + box.width / 2, box.y + box.height / 2);
  return spaceOf(middle.multiply(turn).translate(inset.x - box.width / 2, inset.y - box.height / 2));
}

/**
 * Makes a copy a grid whose children all start in one cell with no size, so that none of them can move another.
 * Absolute positions would do that too, but they change the order of painting and what clips them.
 */
export const STACK = "display:grid;grid-template:0/0;place-content:start;";

/** Puts a copy at a box in its parent, which is a `STACK`. */
export const pinned = ({ x, y, width, height }: DOMRect) =>
  `grid-area:1/1;box-sizing:border-box;margin:${y}px 0 0 ${x}px;width:${width}px;height:${height}px;`;
