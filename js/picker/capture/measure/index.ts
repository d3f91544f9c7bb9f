// Measures elements, so that the daemon can find what a change has left wrong in them.
import type { Gauge, Measure, Other, Part } from "../../../wire.gen.ts";
import { lineage, parentOf, rectOf, styleOf } from "../../dom.ts";
import { CONTROL } from "../../hit.ts";
import { nameOf } from "../accessible.ts";
import { appearanceOf, regionOf, stylesHashOf } from "../appearance.ts";
import { instancesOf, traceOf } from "../instances.ts";
import type { Mask } from "../mask.ts";
import { settingOf } from "../page.ts";
import { allElements } from "../search.ts";
import { holderOf, isElement, isText, nodesIn, NOT_CONTENT } from "../texts.ts";
import { hash, textOf } from "../traits.ts";
import { lowContrast } from "./contrast.ts";
import type { Found } from "./found.ts";
import { clippedText, cover, sidewaysScroll } from "./layout.ts";

/** These bound the work in a large element. */
const MAX_TEXTS = 120;
const MAX_NODES = 1500;
const MAX_OTHERS = 12;
const MAX_FAULTS = 40;

export interface Measuring {
  measure: Measure;
  /** The node of each of the measure's faults. */
  nodes: Element[];
  elements: (Element | undefined)[];
}

export const isSeen = (element: Element | undefined): element is Element =>
  !!element?.isConnected && (hasOwnBox(element) || (isWrapper(element) && [...element.children].some(isSeen)));

const SHOWS = { visibilityProperty: true, opacityProperty: true };

function hasOwnBox(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return width > 0 && height > 0 && element.checkVisibility(SHOWS);
}

/** An element with no box of its own may still hold what shows. */
const isWrapper = (element: Element) => styleOf(element).display === "contents" || element.checkVisibility(SHOWS);

/** The first few of an element's other instances. */
export async function othersOf(element: Element | undefined): Promise<Element[]> {
  if (!element) return [];
  const { all } = await instancesOf(element);
  return all.filter((other) => other !== element).slice(0, MAX_OTHERS);
}

/** It reads all at one moment. `others` has the other instances of each element, and an element that is gone is missing. */
export function measure(elements: (Element | undefined)[], others: Element[][], mask: Mask): Measuring {
  const seen = elements.filter(isSeen);
  const { nodes, faults } = faultsOf(elements, mask);
  const region = hash([appearanceOf(seen), seen[0] && regionOf(seen[0])].join());
  const gauges = elements.map((element, index) => gaugeOf(element, others[index] ?? []));
  return { nodes, elements, measure: { setting: settingOf(mask), region, elements: gauges, faults } };
}

/** A measure of the faults alone, for elements that have none from before to be compared with. */
export function faultsAmong(elements: Element[], mask: Mask): Promise<Measure> {
  const { nodes, faults } = faultsOf(elements, mask);
  const gauges = elements.map(() => ({ top: 0, text: 0 }));
  return withPlaces({
    nodes,
    elements: [],
    measure: { setting: settingOf(mask), region: 0, elements: gauges, faults },
  });
}

function faultsOf(elements: (Element | undefined)[], mask: Mask) {
  const first = elements.find(isSeen);
  const found = elements.flatMap((element, index) =>
    (isSeen(element) ? faultsIn(element, element === first, mask) : []).map(({ node, id, ...fault }) => ({
      node,
      fault: { ...fault, element: index, id: id ?? standingOf(node, element!) },
    })),
  );
  const kept = found.slice(0, MAX_FAULTS);
  return { nodes: kept.map(({ node }) => node), faults: kept.map(({ fault }) => fault) };
}

function gaugeOf(element: Element | undefined, others: Element[]): Gauge {
  if (!isSeen(element)) return { missing: true, top: 0, text: 0 };
  return { top: Math.round(rectOf(element).top), text: textOf(element), others: others.map(otherOf) };
}

export function otherOf(other: Element): Other {
  const isReadable = other.isConnected && !other.matches(":hover,:focus-within");
  return isReadable ? { style: stylesHashOf(other), text: textOf(other) } : { style: 0, text: 0 };
}

function faultsIn(element: Element, withPage: boolean, mask: Mask): Found[] {
  const texts = textsIn(element);
  const holders = [...new Set(texts.map(holderOf))];
  const controls = [element.closest(CONTROL), ...allElements(element).slice(0, MAX_NODES)];
  const faults = [
    cover(element),
    withPage ? sidewaysScroll(element) : undefined,
    ...texts.map(clippedText),
    ...holders.map(lowContrast),
    ...controls.map((control) =>
      control && isUnnamed(control, mask) ? { kind: "unnamed" as const, node: control } : undefined,
    ),
  ];
  return faults.filter((fault) => !!fault);
}

/** The texts that are drawn, or would be if nothing cut them off. */
function textsIn(element: Element, found: Text[] = []): Text[] {
  for (const node of nodesIn(element)) {
    if (found.length >= MAX_TEXTS) break;
    if (isText(node) && node.data.trim() && isWrapper(element)) found.push(node);
    if (isElement(node) && !node.matches(NOT_CONTENT) && styleOf(node).display !== "none") textsIn(node, found);
  }
  return found;
}

function isUnnamed(node: Element, mask: Mask): boolean {
  if (!node.matches(CONTROL) || node.matches("label,a:not([href]),input:is([type=submit],[type=reset],[type=button])"))
    return false;
  return !node.closest("[aria-hidden=true]") && hasOwnBox(node) && !nameOf(node, mask);
}

/** Where a node stands under an element. */
function standingOf(node: Element, element: Element): number {
  const line = lineage(node);
  const steps = line.slice(0, Math.max(0, line.indexOf(element)));
  return hash(`at ${steps.map((step) => [...parentOf(step)!.children].indexOf(step)).join()}`);
}

/** What the daemon needs to find where a node is written: its own place, and the components that stand for it. */
export async function partOf(node: Element): Promise<Part> {
  const { place, chain } = await traceOf(node);
  const roots = chain.findLastIndex(({ root }) => root) + 1;
  return {
    tag: node.localName,
    place,
    chain: chain.slice(0, roots + 1).map(({ name, site, root }) => ({ name, site, root })),
  };
}

/** A measure with the place of each fault and element, which one from before a change does not need. */
export async function withPlaces({ measure, nodes, elements }: Measuring): Promise<Measure> {
  const parts = await Promise.all(nodes.map(partOf));
  const own = await Promise.all(elements.map(async (element) => element && partOf(element)));
  return {
    ...measure,
    elements: measure.elements.map((gauge, at) => ({ ...gauge, at: own[at] })),
    faults: measure.faults?.map((fault, at) => ({ ...fault, at: parts[at] })),
  };
}
