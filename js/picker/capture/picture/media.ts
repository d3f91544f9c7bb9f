// Copies images, videos and canvases as pixels, and marks what the page may not read.
import { rectOf } from "../../dom.ts";
import { t } from "../strings.ts";
import { type Copy, copy } from "./copy.ts";
import { fileFor } from "./files.ts";
import { differ } from "./geometry.ts";
import type { Scene } from "./scene.ts";
import { cssOf, STRIPES } from "./styles.ts";

export const MEDIA = "img,video,canvas,audio,embed,object";

/** A hidden tab draws no frames. */
const FRAME_WAIT_MS = 100;
const LABEL = "padding:1px 5px;border-radius:3px;background:#444;color:#fff;font:11px sans-serif;white-space:nowrap";

export function leaveOut(scene: Scene, node: Copy) {
  scene.caveats.add("left-out");
  node.tag = "div";
  node.css += `display:grid;grid-template:none;place-content:center;container-type:size;overflow:clip;`;
  node.css += `background:${STRIPES};`;
  node.children = [copy(LABEL, [t("picked.leftOut")], "span", { "data-label": "" })];
}

/** A box too small for the label has the stripes alone. */
export const LABEL_RULE = "@container (width < 70px) or (height < 18px){[data-label]{display:none}}";

/** Makes `node`, which has its box and its surface, show what the element shows. */
export function dressMedia(scene: Scene, node: Copy, element: Element, style: CSSStyleDeclaration) {
  node.tag = "img";
  node.css += `display:block;${cssOf(style, ["object-fit", "object-position", "image-rendering"])}`;
  if (style.visibility !== "visible") return;
  if (element.localName === "canvas") scene.canvases.set(element as HTMLCanvasElement, node);
  else if (element.localName === "img")
    scene.reads.push(() => readImage(scene, node, element as HTMLImageElement, style));
  else if (element.localName === "video") scene.reads.push(() => readVideo(scene, node, element as HTMLVideoElement));
  else leaveOut(scene, node);
}

async function readImage(scene: Scene, node: Copy, image: HTMLImageElement, style: CSSStyleDeclaration) {
  if (image.complete && !image.naturalWidth) {
    // The browser shows nothing for a broken image that is only decoration, unless it is given both of its sizes.
    const isSized = ["width", "height"].every((side) => String(image.computedStyleMap?.().get(side)) !== "auto");
    if (image.getAttribute("alt") === "" && !isSized) node.tag = "div";
    if (image.hasAttribute("src")) node.attributes.src = "data:,";
    if (image.hasAttribute("alt")) node.attributes.alt = scene.mask.text(image.alt);
    node.css += cssOf(style, ["font", "color"]);
    return;
  }
  await scene.pause();
  // A drawing has no pixels of its own, and an image that is not stretched needs all of its own.
  const asFile = /\.svg\b|^data:image\/svg/.test(image.currentSrc) || /none|scale-down/.test(style.objectFit);
  const file = asFile ? await fileFor(scene, image.currentSrc) : undefined;
  show(scene, node, file ?? pixelsOf(scene, image, image.naturalWidth, image.naturalHeight)?.canvas.toDataURL());
}

async function readVideo(scene: Scene, node: Copy, video: HTMLVideoElement) {
  await scene.pause();
  if (video.poster && !video.played.length) return show(scene, node, await fileFor(scene, video.poster));
  const hasFrame = video.readyState >= video.HAVE_CURRENT_DATA;
  const pixels = hasFrame ? pixelsOf(scene, video, video.videoWidth, video.videoHeight) : undefined;
  show(scene, node, pixels?.canvas.toDataURL());
}

function show(scene: Scene, node: Copy, source: string | undefined) {
  if (source) node.attributes.src = source;
  else leaveOut(scene, node);
}

/** No more pixels than the picture can show. Those from another origin cannot be read. */
function pixelsOf(scene: Scene, source: Element & CanvasImageSource, width: number, height: number) {
  const shown = rectOf(source);
  const factor = Math.min(1, scene.scale * Math.max(shown.width / width, shown.height / height));
  const size = { width: Math.ceil(width * factor), height: Math.ceil(height * factor) };
  const pen = Object.assign(document.createElement("canvas"), size).getContext("2d", { willReadFrequently: true })!;
  try {
    pen.imageSmoothingQuality = "high";
    pen.drawImage(source, 0, 0, size.width, size.height);
    pen.getImageData(0, 0, 1, 1);
    return pen;
  } catch {
    return undefined;
  }
}

/**
 * WebGL can be read only in the frame that draws it, and is otherwise clear or black. Asking a canvas for its kind of
 * context would give it one, so each canvas that reads so is left out, unless it is a layer of one that has content.
 */
export async function readCanvases(scene: Scene) {
  const filled: DOMRect[] = [];
  const read = ([canvas, node]: [HTMLCanvasElement, Copy]) => {
    const pen = pixelsOf(scene, canvas, canvas.width, canvas.height);
    if (!pen) return leaveOut(scene, node);
    if (isBlank(pen)) return;
    node.attributes.src = pen.canvas.toDataURL();
    filled.push(rectOf(canvas));
  };
  const unread = () => [...scene.canvases].filter(([, node]) => node.tag === "img" && !node.attributes.src);
  for (const entry of unread()) {
    await scene.pause();
    read(entry);
  }
  if (!unread().length) return;
  await new Promise<void>((resolve) => {
    requestAnimationFrame(() => resolve());
    setTimeout(resolve, FRAME_WAIT_MS);
  });
  unread().forEach(read);
  for (const [canvas, node] of unread()) {
    if (filled.some((rect) => !differ(rect, rectOf(canvas), 1))) node.tag = "div";
    else leaveOut(scene, node);
  }
}

function isBlank(pen: CanvasRenderingContext2D): boolean {
  const { data } = pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height);
  return !data[0] && !data[1] && !data[2] && isOneColour(data);
}

export function isOneColour({ buffer }: Uint8ClampedArray): boolean {
  const pixels = new Uint32Array(buffer);
  return pixels.every((pixel) => pixel === pixels[0]);
}
