// Copies inline SVG. Its shapes have positions of their own, so only their styles are read from the page.
import { styleOf } from "../../dom.ts";
import { isElement, isText } from "../texts.ts";
import { type Copy, copy, SVG, XHTML } from "./copy.ts";
import { fetchDocument, fileFor, isOwnFile } from "./files.ts";
import { embedFontsOrSaySo } from "./fonts.ts";
import { type Space, spaceOf, STACK } from "./geometry.ts";
import { leaveOut } from "./media.ts";
import type { Scene } from "./scene.ts";
import { cssOf, TYPE } from "./styles.ts";

const INHERITED = `color fill fill-opacity fill-rule clip-rule stroke stroke-width stroke-opacity stroke-linecap
  stroke-linejoin stroke-miterlimit stroke-dasharray stroke-dashoffset marker-start marker-mid marker-end paint-order
  shape-rendering visibility`.split(/\s+/);
/** Each with the value that it has when nothing sets it. */
const OWN = {
  display: "inline",
  opacity: "1",
  transform: "none",
  translate: "none",
  rotate: "none",
  scale: "none",
  filter: "none",
  "clip-path": "none",
  "mask-image": "none",
  "mix-blend-mode": "normal",
  "vector-effect": "none",
};
const FOR_TEXT = [...TYPE, "text-anchor", "dominant-baseline", "alignment-baseline", "text-decoration", "white-space"];
const FOR_PAINT = ["stop-color", "stop-opacity", "flood-color", "flood-opacity", "mask-type"];
const UNDRAWN = /^(script|style|title|desc|metadata|animate.*|set)$/;
/** Other names are not SVG's, or are not safe to write as XML. */
const KEPT_ATTRIBUTE = /^(?!on|data-|aria-|class$|style$|xmlns)[a-z][\w-]*$/i;

export interface Drawing {
  scene: Scene;
  /** The <svg> whose copy is marked if some part of it cannot be drawn. */
  root: Copy;
  /** Copies the HTML in a <foreignObject>. */
  copyHtml(element: Element, space: Space): Promise<Copy["children"]>;
}

/** Makes `drawing.root`, which has its box and its surface, show the <svg>. */
export async function dressDrawing(drawing: Drawing, svg: Element, style: CSSStyleDeclaration) {
  const { root } = drawing;
  root.tag = "svg";
  Object.assign(root.attributes, attributesOf(svg), { xmlns: SVG });
  // The copy's box has taken these in.
  for (const name of ["width", "height", "x", "y", "transform"]) delete root.attributes[name];
  root.css += `display:block;${cssOf(style, [...INHERITED, "overflow"])}`;
  root.children = await copyShapes(drawing, svg, style);
  await define(drawing, svg, root);
}

function attributesOf(element: Element): Record<string, string> {
  const pairs = [...element.attributes].map(({ name, value }) => [name.replace(/^xlink:/, ""), value] as const);
  return Object.fromEntries(pairs.filter(([name]) => KEPT_ATTRIBUTE.test(name)));
}

async function copyShapes(drawing: Drawing, parent: Element, style: CSSStyleDeclaration) {
  const { scene } = drawing;
  const children: Copy["children"] = [];
  for (const node of parent.childNodes) {
    if (scene.isDue) await scene.pause();
    if (isText(node)) children.push(scene.mask.text(node.data));
    else if (isElement(node) && isShape(node)) children.push(await copyShape(drawing, node, style));
  }
  return children;
}

const isShape = ({ namespaceURI, localName }: Element) =>
  namespaceURI === SVG && /^\w+$/.test(localName) && !UNDRAWN.test(localName);

async function copyShape(drawing: Drawing, element: Element, outer: CSSStyleDeclaration): Promise<Copy> {
  const { scene } = drawing;
  scene.count();
  const style = styleOf(element);
  // An element of a fetched file has no computed styles.
  const css = element.ownerDocument.defaultView ? shapeCss(element, style, outer) : element.getAttribute("style");
  const node = copy(css ?? "", [], element.localName, attributesOf(element));
  if (element.matches("text,tspan,textPath")) embedFontsOrSaySo(scene, element, style);
  if (node.tag === "image") embedImage(scene, node, element);
  if (node.tag === "foreignObject") node.children = await copyForeign(drawing, element as SVGForeignObjectElement);
  else node.children = await copyShapes(drawing, element, style);
  await define(drawing, element, node);
  return node;
}

function shapeCss(element: Element, style: CSSStyleDeclaration, outer: CSSStyleDeclaration): string {
  // What a symbol inherits, and its `currentColor`, come from the place where it is used.
  const isSet = (name: string) => {
    const [written, value] = [element.getAttribute(name), style.getPropertyValue(name)];
    return written
      ? !(/^currentcolor$/i.test(written) && value === style.color)
      : value !== outer.getPropertyValue(name);
  };
  const own = Object.entries(OWN).filter(([name, usual]) => style.getPropertyValue(name) !== usual);
  const names = [...INHERITED.filter(isSet), ...own.map(([name]) => name)];
  if (own.length) names.push("transform-origin", "transform-box");
  if (element.matches("text,tspan,textPath")) names.push(...FOR_TEXT);
  if (/^(stop|fe|mask)/.test(element.localName)) names.push(...FOR_PAINT);
  return cssOf(style, names);
}

async function copyForeign({ copyHtml }: Drawing, element: SVGForeignObjectElement) {
  const onScreen = element.getScreenCTM();
  if (!onScreen) return [];
  const space = spaceOf(DOMMatrix.fromMatrix(onScreen).translate(element.x.baseVal.value, element.y.baseVal.value));
  return [copy(STACK, await copyHtml(element, space), "div", { xmlns: XHTML })];
}

function embedImage(scene: Scene, node: Copy, image: Element) {
  scene.reads.push(async () => {
    const data = await fileFor(scene, new URL(node.attributes.href ?? "", image.baseURI).href);
    if (data) return void (node.attributes.href = data);
    scene.caveats.add("left-out");
    node.tag = "rect";
    node.css += "fill:#8884;stroke:#888;stroke-dasharray:4";
  });
}

/** Copies the gradients, clips and symbols that a copy names, which may be anywhere in the page or in a sprite file. */
export async function define(drawing: Drawing, element: Element, node: Copy) {
  const { scene } = drawing;
  const link = /^(a|image)$/.test(node.tag) ? "" : (node.attributes.href ?? "");
  if (link && !link.startsWith("#")) return defineFromFile(drawing, node, new URL(link, element.baseURI));
  const uses = [node.css, ...Object.values(node.attributes), `url(${link})`].join();
  for (const [, id] of uses.matchAll(/url\("?#([^")]+)/g)) {
    const target = (element.getRootNode() as Document).getElementById(id!);
    const ownDrawing = (element as SVGElement).ownerSVGElement;
    if (target && ownDrawing?.contains(target) && drawing.scene.reached.has(ownDrawing)) continue;
    if (target && isShape(target)) await addDefinition(drawing, id!, target);
    else if (link) scene.caveats.add("left-out");
  }
}

async function addDefinition(drawing: Drawing, id: string, target: Element) {
  const { definitions } = drawing.scene;
  if (definitions.has(id)) return;
  // The entry is made first, because a definition may refer to itself.
  const holder = copy("", [], "defs");
  definitions.set(id, holder);
  const node = await copyShape(drawing, target, styleOf(target.parentElement ?? target));
  node.attributes.id = id;
  holder.children = [node];
}

function defineFromFile(drawing: Drawing, node: Copy, url: URL) {
  const id = url.href.replace(/\W/g, "-");
  node.attributes.href = `#${id}`;
  drawing.scene.reads.push(async () => {
    const file = isOwnFile(url.href) ? await fetchDocument(url.href) : null;
    const target = url.hash ? file?.getElementById(decodeURIComponent(url.hash.slice(1))) : file?.documentElement;
    if (target) await addDefinition(drawing, id, target);
    else leaveOut(drawing.scene, drawing.root);
  });
}
