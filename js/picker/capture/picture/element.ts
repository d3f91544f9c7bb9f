// Copies an element and what is in it. Each copy is put at the box that the browser measured, so nothing is laid out
// again, and scrolling, sticking, margins and the elements left out cannot move it.
import { HOST, innerDocument, rectOf, styleOf } from "../../dom.ts";
import { union } from "../../place.ts";
import { isElement, isText } from "../texts.ts";
import { clipsOverflow, holdsFixed, inTopLayer, scrollsWindow } from "../visible.ts";
import { backdropOf, canvasOf, paintsCanvas, topLayerOf } from "./backdrop.ts";
import { CONTROL, dressControl } from "./controls.ts";
import { type Copy, copy } from "./copy.ts";
import { define, dressDrawing, type Drawing } from "./drawing.ts";
import { isGecko } from "./engine.ts";
import { embedImages } from "./files.ts";
import { copyGenerated } from "./generated.ts";
import * as geometry from "./geometry.ts";
import { dressMedia, leaveOut, MEDIA } from "./media.ts";
import { flatInkOf, noteBackdropFilter } from "./plain.ts";
import { drawnChildren, type Parent, type Scene, Unfaithful } from "./scene.ts";
import { BACKGROUND, BORDER, changedCss, cssOf, EDGE, EFFECTS } from "./styles.ts";
import { NO_SURFACE, scrollbars, type Surface, surfaceOf } from "./surface.ts";
import { copyText } from "./text.ts";

const { grown, localBox, NO_SIDES, pinned, sidesOf, STACK } = geometry;

/** The browser fills these itself, and draws none of their children as HTML. */
const REPLACED = `${MEDIA},svg,iframe,input,textarea,select,progress,meter`;

const startOf = (space: geometry.Space): Parent => ({ space, display: "block", zoom: 1, facing: 1, decoration: "" });

/** The copies of a document, for a parent whose corner is that of the document's viewport. */
export async function copyDocument(scene: Scene, page: Document): Promise<Copy[]> {
  const parent = startOf(geometry.spaceOf(new DOMMatrix()));
  const layer = (children: Copy[]) => copy(`${STACK}grid-area:1/1;isolation:isolate`, children);
  const layers = [layer([...canvasOf(scene, page), layer(await copyElement(scene, page.documentElement, parent))])];
  for (const element of topLayerOf(scene, page)) {
    layers.push(layer([...backdropOf(scene, element), layer(await copyElement(scene, element, parent))]));
  }
  return layers;
}

async function copyChildren(scene: Scene, element: Element, style: CSSStyleDeclaration, parent: Parent) {
  const copies: Copy[] = [];
  const hidesText = scene.bare.has(element) || element.matches("details:not([open])");
  if (style.contentVisibility === "hidden") return copies;
  for (const node of drawnChildren(element)) {
    if (scene.isDue) await scene.pause();
    if (isText(node) && !hidesText) copies.push(...copyText(scene, node, element, style, parent));
    if (!isElement(node) || node.localName === HOST) continue;
    const wanted = scene.reached.has(node) || scene.sizeless.has(node);
    if (wanted && !inTopLayer(node)) copies.push(...(await copyElement(scene, node, parent)));
  }
  return copies;
}

/** An element's box, and how its children are placed in it. */
interface Placed {
  element: Element;
  style: CSSStyleDeclaration;
  isInline: boolean;
  surface: Surface;
  /** The border box and the content box, in the space of the children. */
  box: DOMRect;
  content: DOMRect;
  inner: Parent;
}

async function copyElement(scene: Scene, element: Element, parent: Parent): Promise<Copy[]> {
  const style = styleOf(element);
  if (style.display === "contents") return copyChildren(scene, element, style, parent);
  const isBare = scene.bare.has(element);
  // Libraries lay a clear input over the switch or checkbox that they draw, and it is the input that is picked.
  const isClear = style.opacity === "0" && !isBare && !scene.selected.includes(element);
  if (!element.checkVisibility() || isClear) return [];
  const isInline = style.display === "inline" && !element.matches(REPLACED);
  const turn = isInline ? new DOMMatrix() : geometry.turnOf(style);
  const facing = parent.facing * turn.m33;
  if (facing < 0 && style.backfaceVisibility === "hidden") return [];
  const zoom = zoomOf(element, style);
  const flat = geometry.flattened(turn).scale(zoom / parent.zoom);
  const isTilted = geometry.isTilted(turn);
  if (!isTilted && !(flat.a * flat.d - flat.b * flat.c)) return [];

  scene.count();
  const measured = element.getBoundingClientRect();
  const box = localBox(parent.space, measured, isTilted ? undefined : flat, () => layoutSize(element));
  const node = copy(STACK + pinned(box) + stackingCss(style, parent));
  if (scene.selected.includes(element)) scene.marked.set(element, { copy: node, rect: rectOf(element) });
  if (isTilted) {
    leaveOut(scene, node);
    return [node];
  }
  if (!flat.isIdentity || (!isInline && holdsFixed(style))) node.css += `transform:${flat};`;
  if (!isBare) node.css += changedCss(style, EFFECTS) + clipCss(element, style);
  if (!isBare) noteBackdropFilter(scene, style);

  const surface = chooseSurface(element, style, isInline);
  const hasPadding = !isInline && !surface.parts && !/^table-(?!cell|caption)/.test(style.display);
  const padding = hasPadding ? sidesOf(style, "padding-*") : NO_SIDES;
  const inset = padding.map((width, side) => width + surface.borders[side]!) as geometry.Sides;
  const space = geometry.innerSpace(parent.space, box, flat, new DOMPoint(inset[3], inset[0]));
  const own = new DOMRect(-inset[3], -inset[0], box.width, box.height);
  const inner = { ...textFlowOf(element, style, parent, isInline), space, display: style.display, zoom, facing };
  node.css += `padding:${padding.join("px ")}px;${surface.css}`;
  await fill(scene, node, { element, style, isInline, surface, box: own, content: grown(own, inset, -1), inner });
  embedImages(scene, node);
  if (node.css.includes('url("#')) await define(drawingOf(scene, node, inner), element, node);
  return surface.beside ? [node, surface.beside(box)] : [node];
}

/** A browser that does not tell the zoom measures a zoomed box as if it had none, so its place is unknown. */
function zoomOf(element: Element, style: CSSStyleDeclaration): number {
  if (element.currentCSSZoom) return element.currentCSSZoom;
  if (Number(style.zoom || 1) !== 1) throw new Unfaithful("picked.undrawable");
  return 1;
}

function layoutSize(element: Element): number[] {
  const { offsetWidth = element.clientWidth, offsetHeight = element.clientHeight } = element as HTMLElement;
  return [offsetWidth, offsetHeight];
}

/** Keeps the element's turn in the order of painting, and which ancestors clip it. */
function stackingCss(style: CSSStyleDeclaration, parent: Parent): string {
  const { position, zIndex, visibility } = style;
  const isItem = /flex|grid/.test(parent.display);
  const placing = position === "sticky" ? "position:relative;isolation:isolate;" : `position:${position};`;
  const level = position !== "static" || isItem ? `z-index:${zIndex};` : "";
  // A float is painted over the blocks round it.
  const order = isItem ? style.order : Number(style.float !== "none");
  return `${placing}${level}order:${order};visibility:${visibility};`;
}

function clipCss(element: Element, style: CSSStyleDeclaration): string {
  if (scrollsWindow(element)) return "";
  const [across, down] = clipsOverflow(style);
  return (across ? "overflow-x:clip;" : "") + (down ? "overflow-y:clip;" : "");
}

function chooseSurface(element: Element, style: CSSStyleDeclaration, isInline: boolean): Surface {
  const borders = sidesOf(style, "border-*-width");
  // A control's surface is set with the rest of its look.
  if (element.matches(CONTROL)) return { ...NO_SURFACE, borders };
  if (paintsCanvas(element)) return { css: changedCss(style, [...BORDER, ...EDGE]), borders };
  return surfaceOf(element, style, isInline);
}

/** What the element passes on to the text in it. */
function textFlowOf(element: Element, style: CSSStyleDeclaration, parent: Parent, isInline: boolean) {
  const isApart =
    style.display.startsWith("inline-") || /absolute|fixed/.test(style.position) || style.float !== "none";
  const inherited = isApart ? "" : parent.decoration;
  const own = style.textDecorationLine !== "none" && cssOf(style, ["text-decoration", "text-underline-offset"]);
  return {
    decoration: own || inherited,
    flatInk: flatInkOf(style) ?? parent.flatInk,
    truncation: isInline ? parent.truncation : truncationOf(element, style),
  };
}

function truncationOf(element: Element, style: CSSStyleDeclaration): Parent["truncation"] {
  const byLines = style.webkitLineClamp !== "none";
  const byWidth = style.textOverflow === "ellipsis" && style.overflowX !== "visible";
  // A flex or grid box has no lines of its own to cut.
  if ((!byLines && !byWidth) || /flex|grid/.test(style.display)) return;
  const shown = element.getBoundingClientRect();
  const shrink = -shown.width / layoutSize(element)[0]!;
  // A box is scrolled to bring a focused link into view. Only Firefox then gives the ellipsis a new place in the line.
  const unscrolled = new DOMRect(shown.x + element.scrollLeft * shrink, shown.y, shown.width, shown.height);
  const rect = isGecko ? union([unscrolled, shown])! : unscrolled;
  return {
    box: grown(grown(rect, sidesOf(style, "border-*-width"), shrink), sidesOf(style, "padding-*"), shrink),
    byLines,
    byWidth,
  };
}

function drawingOf(scene: Scene, root: Copy, { zoom }: Parent): Drawing {
  const copyHtml = (element: Element, space: geometry.Space) =>
    copyChildren(scene, element, styleOf(element), { ...startOf(space), zoom });
  return { scene, root, copyHtml };
}

/** Gives an element's copy its content. */
async function fill(scene: Scene, node: Copy, placed: Placed) {
  const { element, style, inner } = placed;
  if (element.matches(CONTROL)) dressControl(scene, node, element as HTMLInputElement, style);
  if (element.matches(MEDIA)) dressMedia(scene, node, element, style);
  else if (element.localName === "svg") await dressDrawing(drawingOf(scene, node, inner), element, style);
  else if (element.localName === "iframe") await fillFrame(scene, node, placed);
  else if (isSealed(element, style)) leaveOut(scene, node);
  else if (!element.matches(REPLACED)) node.children = await copyContent(scene, placed);
}

async function fillFrame(scene: Scene, node: Copy, { element, content }: Placed) {
  const page = innerDocument(element);
  if (!page?.documentElement) return leaveOut(scene, node);
  node.children = [copy(`${STACK}${pinned(content)}contain:paint`, await copyDocument(scene, page))];
}

/** A custom element that has a size and nothing to be seen in it draws in a closed shadow root. */
function isSealed(element: Element, style: CSSStyleDeclaration): boolean {
  if (!element.localName.includes("-") || element.shadowRoot || !element.matches(":defined:empty")) return false;
  const hasPseudo = ["::before", "::after"].some((name) => getComputedStyle(element, name).content !== "none");
  return !hasPseudo && !changedCss(style, [...BACKGROUND, ...BORDER]) && layoutSize(element).every(Boolean);
}

async function copyContent(scene: Scene, { element, style, isInline, surface, box, content, inner }: Placed) {
  const { space } = inner;
  const parts = surface.parts?.(space, box) ?? [];
  for (const part of parts) embedImages(scene, part);
  const lines = isInline ? linesOf(element, style, space) : [content];
  const isBare = scene.bare.has(element) || !lines.length;
  const [under, over] = isBare ? [[], []] : copyGenerated(scene, { element, style, space, content: lines });
  const scrolls = !isBare && !isInline && /auto|scroll/.test(style.overflow) && !scrollsWindow(element);
  const bars = scrolls ? scrollbars(element, grown(box, surface.borders, -1)) : [];
  return [...parts, ...under, ...(await copyChildren(scene, element, style, inner)), ...over, ...bars];
}

/** The content box of each line of an inline element. */
function linesOf(element: Element, style: CSSStyleDeclaration, space: geometry.Space): DOMRect[] {
  return [...element.getClientRects()].map((line) =>
    grown(grown(localBox(space, line), sidesOf(style, "border-*-width"), -1), sidesOf(style, "padding-*"), -1),
  );
}
