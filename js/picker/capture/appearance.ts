// A hash of how elements look, by which the daemon can tell that a turn left them as they were.
import { lineage, parentOf, rectOf, styleOf, visibleChildren } from "../dom.ts";
import { allElements } from "./search.ts";
import { hash } from "./traits.ts";

/** Past this many inner nodes, only the words count. */
const MAX_NODES = 150;
const MAX_REGION_NODES = 400;
const MAX_STYLED_NODES = 15;

/** Ids and class names are left out, since tools make new ones at each build. What a class does shows in the styles. */
const ATTRIBUTES = "href src alt title placeholder aria-label role type disabled d".split(" ");

/** The element's own styles are read in full. For what is inside it, that would take too long. */
const INNER_STYLES = `display color background-color background-image font text-align text-decoration text-transform
letter-spacing border border-radius box-shadow opacity visibility fill stroke`.split(/\s/);

/** An open dialog changes these for the whole page, and a variable matters only where it is used. */
const UNSEEN = /^(--|pointer-events|interactivity)/;

export const appearanceOf = (elements: Element[]) => hash(JSON.stringify(elements.map(describe))) || 1;

/** The same for the largest ancestor that is quick to read, with fewer styles. */
export function regionOf(element: Element): number {
  const isSmall = (node: Element) => node.getElementsByTagName("*").length <= MAX_REGION_NODES;
  const region = lineage(element).findLast(isSmall) ?? element;
  const nodes = [region, ...allElements(region)].slice(0, MAX_REGION_NODES + 1);
  // Each box is measured from its parent's, so that scrolling changes little.
  const described = nodes.map((node) => describeNode(node, rectOf(node === region ? node : parentOf(node)!)));
  return hash(JSON.stringify([region.textContent, described]));
}

/** A hash of an element's styles alone. Its size may follow a neighbour's. */
export function stylesHashOf(element: Element): number {
  const names = [...INNER_STYLES, "padding", "gap", "margin-top", "margin-bottom"];
  const nodes = [element, ...allElements(element).slice(0, MAX_STYLED_NODES)];
  return (
    hash(JSON.stringify(nodes.map(styleOf).map((style) => names.map((name) => style.getPropertyValue(name))))) || 1
  );
}

function describe(element: Element) {
  const box = rectOf(element);
  const inner = allElements(element).slice(0, MAX_NODES);
  return [
    element.textContent,
    ["", "::before", "::after"].map((part) => allStyles(getComputedStyle(element, part))),
    standing(element, box),
    [element, ...inner].map((node) => describeNode(node, box)),
  ];
}

function allStyles(style: CSSStyleDeclaration) {
  if (style.content === "none") return [];
  return [...style].filter((name) => !UNSEEN.test(name)).map((name) => style.getPropertyValue(name));
}

function describeNode(node: Element, outer: DOMRect) {
  const { x, y, width, height } = rectOf(node);
  const style = styleOf(node);
  return [
    node.localName,
    ATTRIBUTES.map((name) => node.getAttribute(name)),
    INNER_STYLES.map((name) => style.getPropertyValue(name)),
    width || height ? [x - outer.x, y - outer.y, width, height].map(Math.round) : [],
  ];
}

/**
 * Where the element stands among its siblings. It is measured from the one before it, so that an element which was only
 * pushed along by another's change counts as unchanged.
 */
function standing(element: Element, box: DOMRect) {
  const parent = parentOf(element);
  if (!parent) return [];
  const siblings = visibleChildren(parent);
  const at = siblings.indexOf(element);
  const countLike = (other?: Element) => siblings.filter(({ localName }) => localName === other?.localName).length;
  // Something added beside the element changes a neighbour's tag, or the count of that tag.
  const placing = [siblings[at - 1], siblings[at + 1]].map((other) => [other?.localName, countLike(other)]);
  // These move with the scrolling, and their styles say where they go.
  if (/fixed|sticky/.test(styleOf(element).position)) return placing;
  const outer = rectOf(parent);
  const start = { x: outer.x - parent.scrollLeft, y: outer.y - parent.scrollTop };
  const before = at > 0 ? rectOf(siblings[at - 1]!) : undefined;
  const isBelow = before && before.bottom <= box.top + 1;
  const across = box.x - (before && !isBelow ? before.right : start.x);
  const down = box.y - (isBelow ? before.bottom : start.y);
  return [...placing, Math.round(across), Math.round(down)];
}
