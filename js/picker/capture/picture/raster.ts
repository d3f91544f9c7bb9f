// Has the browser paint a copy, as an SVG image on a canvas.
import { type Copy, copy, SVG, XHTML, xmlOf } from "./copy.ts";
import { isWebKit } from "./engine.ts";
import { STACK } from "./geometry.ts";
import { type Scene, Unfaithful } from "./scene.ts";

/** The copy of a whole scene as XML, with its corner at the view's. */
export function sceneXml({ view, definitions }: Scene, layers: Copy[]): string {
  // These come last, so that a definition that was copied in its own drawing is the one that is found.
  const shared = copy("position:absolute;width:0;height:0", [...definitions.values()], "svg", { xmlns: SVG });
  const page = copy(`${STACK}margin:${-view.y}px 0 0 ${-view.x}px`, layers);
  const css = `display:flow-root;width:${view.width}px;height:${view.height}px;contain:paint`;
  return xmlOf(copy(css, [page, shared], "div", { xmlns: XHTML, lang: document.documentElement.lang }));
}

/** The pen that is returned draws in the viewport's coordinates. */
export async function rasterise(scene: Scene, xml: string, rules: string, scale: number) {
  const { x, y, width, height } = scene.view;
  const sheet = xmlOf(copy("", [rules], "style"));
  const content = `<foreignObject width="100%" height="100%">${xml}</foreignObject>`;
  const svg = `<svg xmlns="${SVG}" width="${width}" height="${height}">${sheet}${content}</svg>`;
  const image = new Image();
  // A blob's URL would keep the canvas from being read.
  image.src = `data:image/svg+xml;charset=utf-8,${svg.replace(/[%#\t\n\r]/g, encodeURIComponent)}`;
  await image.decode().catch(() => Promise.reject(new Unfaithful("picked.undrawable")));
  await scene.pause();
  const size = { width: Math.round(width * scale), height: Math.round(height * scale) };
  const pen = Object.assign(document.createElement("canvas"), size).getContext("2d", { willReadFrequently: true })!;
  // WebKit misplaces the shadows of an image that a canvas scales.
  const source = isWebKit
    ? await createImageBitmap(image, { resizeWidth: size.width, resizeHeight: size.height })
    : image;
  pen.drawImage(source, 0, 0, size.width, size.height);
  pen.setTransform(scale, 0, 0, scale, -x * scale, -y * scale);
  return pen;
}
