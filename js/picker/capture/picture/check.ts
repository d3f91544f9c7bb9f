// Checks a picture against the page before anyone sees it.
import { rectOf } from "../../dom.ts";
import { visibleTexts } from "../texts.ts";
import { intersection, unclippedRect } from "../visible.ts";
import { differ, grownBy } from "./geometry.ts";
import { isOneColour } from "./media.ts";
import { rasterise } from "./raster.ts";
import { type Scene, Unfaithful } from "./scene.ts";

export const MARK = "data-mark";

/** In CSS pixels. Boxes are snapped to whole pixels when they are painted. */
const SLACK = 2;

/**
 * Paints the marked copies solid, and nothing else. Their boxes and what clips them stay as they are. Their ancestors
 * are clear and not hidden, because WebKit paints nothing that is clipped inside a hidden box.
 */
const MARKS_ONLY =
  `:where(div :not(foreignObject)){visibility:hidden;opacity:1;filter:none;backdrop-filter:none;mask:none;clip-path:none;clip:auto;
  mix-blend-mode:normal;border-radius:0;}
  :has([${MARK}]),[${MARK}]{visibility:visible;appearance:none;background:none;border-color:#0000;border-image:none;
  box-shadow:none;outline:0;}
  [${MARK}]{background:#000;}`.replaceAll(";", "!important;");

/**
 * The page runs while it is copied, and a scroll in that time tears the copy. The function that is returned throws if
 * the elements have moved by then. One that only spins or pulses keeps its middle.
 */
export function stillnessCheck(elements: Element[]): () => void {
  const middles = () =>
    elements.map(rectOf).map(({ x, y, width, height }) => new DOMRect(x + width / 2, y + height / 2));
  const before = middles();
  return () => {
    if (middles().some((middle, index) => differ(middle, before[index]!, SLACK))) throw new Unfaithful("picked.moving");
  };
}

/** The part of each selected element that the picture must show. */
export function expectedBoxes(scene: Scene): DOMRect[] {
  return scene.selected.map((element) => {
    const rect = scene.marked.get(element)?.rect;
    if (!rect) throw new Unfaithful("picked.hidden");
    return intersection(scene.bare.size ? rect : unclippedRect(element, rect), scene.view);
  });
}

/** Finds the selected elements in the painted copy, and compares that with where they are in the page. */
export async function checkPlaces(scene: Scene, xml: string, expected: DOMRect[]) {
  const pen = await rasterise(scene, xml, MARKS_ONLY, 1);
  for (const box of expected.filter(({ width, height }) => width >= SLACK && height >= SLACK)) {
    const found = paintedPart(pen, scene.view, box);
    if (!found || differ(found, box, SLACK)) throw new Unfaithful("picked.mismatch");
  }
  for (const { x, y, width, height } of expected.map((box) => grownBy(box, SLACK))) pen.clearRect(x, y, width, height);
  if (paintedPart(pen, scene.view, scene.view)) throw new Unfaithful("picked.mismatch");
}

/** The smallest rectangle round what is painted in `box`, on a canvas with one pixel to each CSS pixel. */
function paintedPart(pen: CanvasRenderingContext2D, view: DOMRect, box: DOMRect): DOMRect | undefined {
  const [x, y] = [Math.round(box.x - view.x), Math.round(box.y - view.y)];
  const { data, width } = pen.getImageData(x, y, Math.round(box.width), Math.round(box.height));
  const pixels = new Uint32Array(data.buffer);
  let [left, right, top, bottom] = [width, -1, -1, -1];
  for (let index = 0; index < pixels.length; index++) {
    if (!pixels[index]) continue;
    left = Math.min(left, index % width);
    right = Math.max(right, index % width);
    bottom = Math.floor(index / width);
    if (top < 0) top = bottom;
  }
  return top < 0 ? undefined : new DOMRect(view.x + x + left, view.y + y + top, right - left + 1, bottom - top + 1);
}

/** An element whose words can be seen is never one flat colour. */
export function checkContent(scene: Scene, pen: CanvasRenderingContext2D, expected: DOMRect[]) {
  const { selected, view, scale } = scene;
  for (const [index, box] of expected.entries()) {
    const element = selected[index]!;
    const isWhole = box.width * scale >= 1 && box.height * scale >= 1 && !differ(box, rectOf(element), SLACK);
    if (!isWhole || !visibleTexts(element, 1).length) continue;
    const [x, y] = [(box.x - view.x) * scale, (box.y - view.y) * scale];
    if (isOneColour(pen.getImageData(x, y, box.width * scale, box.height * scale).data))
      throw new Unfaithful("picked.blank");
  }
}
