// A picture of the selected elements. A page cannot read its own screen, so the part in view is copied, with every box
// and line at its measured place, and the browser paints that copy. A picture that fails its checks is not returned.
import type { Caveat } from "../../../wire.gen.ts";
import { rectOf } from "../../dom.ts";
import { union } from "../../place.ts";
import type { Mask } from "../mask.ts";
import { unclippedRect } from "../visible.ts";
import { checkContent, checkPlaces, expectedBoxes, MARK, stillnessCheck } from "./check.ts";
import { copyDocument } from "./element.ts";
import { fontRules } from "./fonts.ts";
import { CONTENT_RULE } from "./generated.ts";
import { differ, touch } from "./geometry.ts";
import { LABEL_RULE, readCanvases } from "./media.ts";
import { drawOutlines, outlineOf } from "./outline.ts";
import { rasterise, sceneXml } from "./raster.ts";
import { Scene, Unfaithful } from "./scene.ts";
import { scaleOf, viewOf } from "./view.ts";

export { Unfaithful };

export interface Shot {
  /** A PNG in base64. */
  data: string;
  caveats: Caveat[];
}

/** A page that moved while it was copied has usually come to rest by the last try. */
const TRIES = 3;

/**
 * Draws the elements in their surroundings, or else alone. It throws `Unfaithful` if neither can be right. An entry
 * that is missing keeps the others' numbers.
 */
export async function pictureOf(selected: (Element | undefined)[], mask: Mask, signal: AbortSignal): Promise<Shot> {
  for (let tried = 1; ; tried++) {
    try {
      return await draw(selected, false, mask, signal);
    } catch (error) {
      if (!(error instanceof Unfaithful)) throw error;
      if (error.reason !== "picked.moving" || tried === TRIES) return draw(selected, true, mask, signal);
    }
  }
}

/** A shape in a drawing is placed by the drawing, so that is what is copied and checked. */
function boxedPartOf(element: Element): Element {
  const drawing = (element as SVGElement).ownerSVGElement;
  return drawing ? boxedPartOf(drawing) : element;
}

/** The part of an element to outline, if it has any. */
function shownBox(element: Element | undefined, alone: boolean): DOMRect | undefined {
  if (!element?.checkVisibility()) return;
  const rect = rectOf(element);
  const box = alone || !rect.width || !rect.height ? rect : unclippedRect(element, rect);
  return box.width || box === rect ? box : undefined;
}

async function draw(selected: (Element | undefined)[], alone: boolean, mask: Mask, signal: AbortSignal): Promise<Shot> {
  const boxes = selected.map((element) => shownBox(element, alone));
  const shown = selected.filter((_, index) => boxes[index]) as Element[];
  if (!shown.length) throw new Unfaithful("picked.hidden");
  const view = viewOf(
    boxes.filter((box) => !!box),
    alone,
  );
  const outlines = boxes.map((box, index) => (box && touch(box, view) ? outlineOf(selected[index]!, box) : undefined));
  const scene = new Scene([...new Set(shown.map(boxedPartOf))], view, scaleOf(view), mask, signal);
  const pen = await paint(scene, alone, stillnessCheck(shown));
  drawOutlines(pen, view, outlines);
  if (alone) scene.caveats.add("alone");
  if (boxes.some((box) => !box || isCropped(box, view))) scene.caveats.add("cropped");
  await scene.pause();
  return { data: pen.canvas.toDataURL().split(",")[1]!, caveats: [...scene.caveats].sort() };
}

const isCropped = (box: DOMRect, view: DOMRect) => differ(union([box, view])!, view, 1);

async function paint(scene: Scene, alone: boolean, checkStillness: () => void): Promise<CanvasRenderingContext2D> {
  await scene.survey(alone);
  const layers = await copyDocument(scene, document);
  checkStillness();
  const expected = expectedBoxes(scene);
  for (const { copy } of scene.marked.values()) copy.attributes[MARK] = "";
  // Files and pixels move no box, so the places are checked without their bulk.
  const checked = checkPlaces(scene, sceneXml(scene, layers), expected);
  await Promise.all([checked, readCanvases(scene), ...scene.reads.map((read) => read())]);
  const rules = CONTENT_RULE + LABEL_RULE + (await fontRules(scene));
  const pen = await rasterise(scene, sceneXml(scene, layers), rules, scene.scale);
  checkContent(scene, pen, expected);
  return pen;
}
