// Copies what CSS adds to an element: ::before, ::after and a list's marker. A script cannot measure these, so the
// browser lays them out again, in a layer where unseen boxes stand for the element's real children.
import { styleOf } from "../../dom.ts";
import { isElement, isText } from "../texts.ts";
import { type Copy, copy } from "./copy.ts";
import { counterValue, itemNumber } from "./counters.ts";
import { embedImages } from "./files.ts";
import { embedFonts, embedFontsOrSaySo, inkOf } from "./fonts.ts";
import { localBox, pinned, type Space } from "./geometry.ts";
import { drawnChildren, type Scene } from "./scene.ts";
import { changedCss, cssOf, EFFECTS, STRIPES, SURFACE, TYPE } from "./styles.ts";

/** Shows the `content` that a copy holds in a variable, since only a pseudo-element can. */
export const CONTENT_RULE = "[data-content]::before{content:var(--content)}";

const names = (text: string) => text.split(/\s+/);
const AS_CONTAINER = names(`display line-height white-space word-break overflow-wrap text-align text-indent flex-flow
  align-items align-content justify-content justify-items gap grid-template grid-auto-flow quotes`);
const AS_CHILD = names("margin padding float clear vertical-align order align-self justify-self grid-area");
const AS_BOX = names(`box-sizing width height flex position inset z-index overflow transform transform-origin translate
  rotate scale text-decoration`);
const MAX_STAND_INS = 200;
/** A line this tall keeps its baseline in the middle, whatever stands on it. */
const TALL_LINE = 400;

export interface Host {
  element: Element;
  style: CSSStyleDeclaration;
  /** The space of the element's children. */
  space: Space;
  /** The element's content box in that space; for an inline element, one box for each of its lines. */
  content: DOMRect[];
}

/** The copies that go under the element's children, and those that go over them. */
export function copyGenerated(scene: Scene, host: Host): [under: Copy[], over: Copy[]] {
  const [before, after] = ["::before", "::after"].map((name) => copyPseudo(scene, host.element, name));
  const [first, last] = [before, after].map((pseudo) => (pseudo && !pseudo.floats ? [pseudo.node] : []));
  const floating = (pseudo: typeof before) => (pseudo?.floats ? [pseudo.node] : []);
  const marker = markerCss(scene, host);
  const inFlow = marker || [before, after].some((pseudo) => pseudo?.paints && !pseudo.floats);
  const layers = inFlow ? layersOf(host, first!, last!, marker) : [];
  for (const layer of layers) embedImages(scene, layer);
  if (inFlow) embedFonts(scene, host.element, host.style);
  return [[...floating(before), ...layers], floating(after)];
}

function copyPseudo(scene: Scene, element: Element, name: string) {
  const style = getComputedStyle(element, name);
  const { content } = style;
  if (/^(none|normal|)$/.test(content) || style.display === "none") return;
  scene.count();
  const surface = changedCss(style, SURFACE);
  const floats = /absolute|fixed/.test(style.position);
  const layout = cssOf(style, [...AS_CONTAINER, ...AS_CHILD, ...AS_BOX, ...TYPE]);
  const placing = floats ? `grid-area:auto;inset:${style.top} auto auto ${style.left};place-self:normal;` : "";
  const css = layout + placing + surface + changedCss(style, EFFECTS) + contentCss(scene, element, style);
  const node = copy(css, [], "span", { "data-content": "" });
  embedImages(scene, node);
  return { node, floats, paints: !!surface || !!content.replace(/[" ]/g, "") };
}

function contentCss(scene: Scene, element: Element, style: CSSStyleDeclaration): string {
  // `attr()` can show a field's value.
  const content = style.content.replace(
    /(?<!url\()"((?:[^"\\]|\\.)*)"(?!\))/g,
    (_, words) => `"${scene.mask.text(words)}"`,
  );
  if (content !== style.content) scene.caveats.add("masked");
  const counters = [...content.matchAll(/counter(s?)\(([\w-]+)/g)].map(([, nested, name]) => ({
    name,
    value: nested ? undefined : counterValue(element, name!),
  }));
  if (counters.some(({ value }) => value === undefined)) {
    scene.caveats.add("left-out");
    return `--content:"\\2003";background:${STRIPES};`;
  }
  const values = counters.map(({ name, value }) => `${name} ${value}`).join(" ");
  return `--content:${content};counter-reset:${values || "none"};${iconCss(scene, element, style, content)}`;
}

/** An icon font from another origin would leave an empty square. */
function iconCss(scene: Scene, element: Element, style: CSSStyleDeclaration, content: string): string {
  if (content === '""' || embedFonts(scene, element, style)) return "";
  const words = /^"([^"\\]+)"( \/ .*)?$/.exec(content)?.[1];
  const ink = words && style.backgroundImage === "none" && inkOf(scene, element, style, words);
  if (!ink) scene.caveats.add("font");
  const size = ink && style.display === "inline" ? `display:inline-block;width:${ink.width}px;line-height:normal;` : "";
  return ink ? ink.css + size : "";
}

function markerCss(scene: Scene, { element, style }: Host): string {
  if (!style.display.includes("list-item")) return "";
  const marker = getComputedStyle(element, "::marker");
  const own = marker.content.startsWith('"') ? `list-style-type:${scene.mask.text(marker.content)};` : "";
  if (!own && style.listStyleType === "none" && style.listStyleImage === "none") return "";
  const isCounted = !/^(disc|circle|square|disclosure)/.test(style.listStyleType);
  if (isCounted) embedFontsOrSaySo(scene, element, style);
  const look = cssOf(marker, ["color", "font-weight"]) + "-webkit-text-fill-color:currentcolor;";
  const number = isCounted ? `counter-set:list-item ${itemNumber(element)};` : "";
  return cssOf(style, ["list-style-type", "list-style-position", "list-style-image"]) + own + look + number;
}

function layersOf(host: Host, first: Copy[], last: Copy[], marker: string): Copy[] {
  const { element, style, content } = host;
  const type = cssOf(style, [...TYPE, ...AS_CONTAINER]);
  const children = [...first, ...standIns(host, element), ...last];
  if (style.display !== "inline") {
    const middle = style.display === "table-cell" && style.verticalAlign === "middle";
    const centring = middle || (element.localName === "button" && /block/.test(style.display));
    const display = style.display.startsWith("table") ? "display:block;" : "";
    const box = DOMRect.fromRect(content[0]);
    box.x -= element.scrollLeft;
    box.y -= element.scrollTop;
    const bullet = marker || "list-style:none;";
    return [copy(type + pinned(box) + display + bullet + (centring ? "align-content:center;" : ""), children)];
  }
  const line = ({ x, y, width, height }: DOMRect, align: string, nodes: Copy[]) => {
    const box = pinned(new DOMRect(x, y + (height - TALL_LINE) / 2, width, TALL_LINE));
    const flow = `display:block;white-space:nowrap;text-indent:0;text-align:${align};line-height:${TALL_LINE}px;`;
    return copy(type + box + flow, nodes);
  };
  if (content.length === 1) return [line(content[0]!, "start", children)];
  return [line(content[0]!, "start", first), line(content.at(-1)!, "end", last)];
}

/** Unseen copies that take as much room as an element's children do. */
function standIns(host: Host, element: Element): Copy[] {
  return drawnChildren(element)
    .slice(0, MAX_STAND_INS)
    .flatMap((node) => {
      if (isText(node)) return copy("display:contents;visibility:hidden", [node.data], "span");
      return isElement(node) ? standIn(host, node) : [];
    });
}

function standIn(host: Host, element: Element): Copy[] {
  const style = styleOf(element);
  if (style.display === "none" || /absolute|fixed/.test(style.position)) return [];
  if (element.localName === "br") return [copy("", [], "br")];
  const css = `${cssOf(style, [...TYPE, ...AS_CHILD, "line-height", "border-width"])}border-style:solid;visibility:hidden;`;
  const flows = /^(inline|contents)$/.test(style.display) && !element.matches("img,svg,canvas,video,iframe");
  if (flows) return [copy(`${css}display:${style.display}`, standIns(host, element), "span")];
  const { y, width, height } = localBox(host.space, element.getBoundingClientRect());
  const display = style.display.startsWith("inline") ? "inline-block" : "block";
  // A first child's margin may have passed out through its parent, which it cannot do here.
  const margin = Math.abs(y) < 1 && display === "block" ? "margin-top:0;" : "";
  const box = `display:${display};box-sizing:border-box;flex:none;width:${width}px;height:${height}px;`;
  // A marker or a line takes its baseline from the text in a box.
  return [copy(css + box + margin, element.textContent.trim() ? ["\u200b"] : [])];
}
