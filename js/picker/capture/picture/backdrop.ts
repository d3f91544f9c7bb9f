// What the browser paints outside the elements' own boxes: the page's background, and the shade behind a dialog.
import { styleOf } from "../../dom.ts";
import { type Copy, copy } from "./copy.ts";
import { embedImages } from "./files.ts";
import { grownBy, pinned } from "./geometry.ts";
import { noteBackdropFilter } from "./plain.ts";
import { isWithin, type Scene } from "./scene.ts";
import { BACKGROUND, canvasColour, changedCss, EFFECTS } from "./styles.ts";

/** The page's background is the root's or, if that has none, the body's. */
export function paintsCanvas(element: Element): boolean {
  const { documentElement, body } = element.ownerDocument;
  if (element !== documentElement && element !== body) return false;
  return element === (changedCss(styleOf(documentElement), BACKGROUND) ? documentElement : body);
}

function viewportOf(page: Document): DOMRect {
  return new DOMRect(0, 0, page.defaultView!.innerWidth, page.defaultView!.innerHeight);
}

/** The part of a document's viewport that may be drawn. The view can reach past the window's edges. */
const areaOf = (scene: Scene, page: Document) => (page === document ? scene.view : viewportOf(page));

export function canvasOf(scene: Scene, page: Document): Copy[] {
  const root = page.documentElement;
  const area = areaOf(scene, page);
  // A frame shows the page behind it.
  const base = page === document ? [copy(`${pinned(area)}background:${canvasColour(styleOf(root).colorScheme)}`)] : [];
  const source = [root, page.body].find((element) => element && paintsCanvas(element));
  if (!source) return base;
  const style = styleOf(source);
  const tile = style.backgroundAttachment.startsWith("fixed") ? viewportOf(page) : root.getBoundingClientRect();
  // The background is sized to the root and repeats beyond it, as it does under a clear border.
  const reach = Math.ceil(
    Math.max(0, tile.x - area.x, tile.y - area.y, area.right - tile.right, area.bottom - tile.bottom),
  );
  const spread = `border:${reach}px solid #0000;background-origin:padding-box;background-clip:border-box;`;
  const node = copy(pinned(grownBy(tile, reach)) + changedCss(style, BACKGROUND) + spread);
  embedImages(scene, node);
  return [...base, node];
}

/** A script cannot read the top layer's order. What could be picked was not under a modal dialog. */
export function topLayerOf({ topLayer, selected }: Scene, page: Document): Element[] {
  const level = (element: Element) =>
    element.matches(":modal") ? Number(selected.some((one) => isWithin(one, element))) : 2;
  return topLayer.filter((element) => element.ownerDocument === page).sort((a, b) => level(a) - level(b));
}

export function backdropOf(scene: Scene, element: Element): Copy[] {
  const style = getComputedStyle(element, "::backdrop");
  if (style.display === "none" || scene.bare.size) return [];
  noteBackdropFilter(scene, style);
  const node = copy(pinned(areaOf(scene, element.ownerDocument)) + changedCss(style, [...BACKGROUND, ...EFFECTS]));
  embedImages(scene, node);
  return [node];
}
