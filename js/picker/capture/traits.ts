// What an element is known by, so that it can be found after an edit has moved its line and its node has been replaced.
import type { Bookmark } from "../../wire.gen.ts";
import { childrenOf, lineage, parentOf } from "../dom.ts";
import { readerFor, type Trace } from "../readers/index.ts";
import { STAMP } from "../readers/places.ts";
import { attempt } from "./attempt.ts";

export const WEIGHTS = { tag: 2, file: 2, stamp: 1, id: 5, owners: 2, text: 3, classes: 2, path: 2, rank: 2 };

/**
 * An edit changes a few of these and leaves the rest. They are hashes, because they are kept in the page's storage; 0
 * means that the element has no such trait. `sites` are the places of its tag and of each of its owners.
 */
export type Traits = Record<keyof typeof WEIGHTS | "keys" | "route" | "sites", number>;

/** The traits of one element, with the words near it. */
export interface Remembered extends Traits {
  neighbours?: number[];
  /** The words of the nearest ancestor that has more than the element's own. */
  around?: number;
  rows?: Rows;
}

/**
 * Tells apart the uses of one tag that have no key, such as the buttons of three cards. A use's row is its ancestor
 * `depth` levels up, the highest that holds no other use; it is known by its words.
 */
interface Rows {
  depth: number;
  own: number;
  others: number[];
  /** The row's first words, such as its name, if no other row starts with them. They outlast a change of its figures. */
  lead?: number;
  /** The same call sites made other uses, so only the row tells this one from them, and from rows yet to come. */
  repeated?: boolean;
}

/** An element and then its nearest ancestors, which stand in for it once it is gone. */
export type Likeness = Remembered[];

const MAX_ANCESTORS = 3;
/** On each side of the element. Longer lists have keys. */
const MAX_OTHER_ROWS = 12;

export function hash(text: string | null | undefined): number {
  let sum = 0;
  for (const letter of text ?? "") sum = (Math.imul(sum, 31) + letter.codePointAt(0)!) | 0;
  return sum;
}

/** The page's path, with that of an app that routes by the fragment. */
export const routeOf = ({ pathname, hash: fragment }: Location | URL) =>
  hash(pathname + (/^#!?\/[^?]+/.exec(fragment) ?? ""));

export type Memo = Map<unknown, unknown>;

/** A node's index among its siblings, and among those with its tag. */
function positionOf(node: Element, memo: Memo): [number, string] {
  if (!memo.has(node)) {
    const counts: Record<string, number> = {};
    childrenOf(parentOf(node)!).forEach((one, index) => {
      const rank = (counts[one.localName] = (counts[one.localName] ?? 0) + 1);
      memo.set(one, [index, one.localName + rank]);
    });
  }
  return memo.get(node) as [number, string];
}

export const textOf = (element: Element | undefined) => hash(element?.textContent.slice(0, 200));

export const neighboursOf = (element: Element) =>
  [element.previousElementSibling, element.nextElementSibling].flatMap((one) => (one ? textOf(one) : []));

export const wordsAround = (element: Element) =>
  textOf(lineage(element).find((node) => node.textContent.length > element.textContent.length));

function sitesOf({ place, chain }: Trace): number {
  const sites = [place, ...chain.map((owner) => owner.site)].filter((site) => !!site?.line);
  return hash(sites.map((site) => [site!.file, site!.line, site!.column]).join());
}

export function traitsOf(element: Element, trace: Trace, positions: Memo): Traits {
  const { place, key, chain } = trace;
  const path = lineage(element)
    .filter((node) => node.localName !== "body" && parentOf(node))
    .map((node) => positionOf(node, positions));
  return {
    route: routeOf(location),
    keys: hash([key, ...chain.map((owner) => owner.key)].filter(Boolean).join()),
    sites: sitesOf(trace),
    tag: hash(element.localName),
    file: hash(place?.file),
    stamp: hash(element.getAttribute(STAMP)),
    id: hash(element.getAttribute("id")),
    owners: hash(chain.map((owner) => owner.name).join()),
    text: textOf(element),
    classes: hash(element.getAttribute("class")),
    path: hash(path.map(([index]) => index).join()),
    rank: hash(path.map(([, rank]) => rank).join()),
  };
}

const rowOf = (element: Element, depth: number) => textOf(lineage(element)[depth]);

function leadOf(element: Element, depth: number): number {
  const row = lineage(element)[depth];
  const hasWords = (node: Node) => (node.nodeValue!.trim() ? NodeFilter.FILTER_ACCEPT : NodeFilter.FILTER_SKIP);
  return hash(row && document.createTreeWalker(row, NodeFilter.SHOW_TEXT, hasWords).nextNode()?.nodeValue);
}

async function rowsOf(element: Element, sites: number): Promise<Rows | undefined> {
  const mark = element.hasAttribute(STAMP) ? STAMP : "class";
  const alike = (element.getRootNode() as ParentNode).querySelectorAll(CSS.escape(element.localName));
  const uses = [...alike].filter((other) => other.getAttribute(mark) === element.getAttribute(mark));
  const at = uses.indexOf(element);
  const others = uses.slice(Math.max(0, at - MAX_OTHER_ROWS), at + MAX_OTHER_ROWS + 1).filter((use) => use !== element);
  if (!others.length) return;
  const shared = lineage(element).findIndex((node) => others.some((other) => node.contains(other)));
  const depth = Math.max(0, shared - 1);
  const lead = leadOf(element, depth);
  const read = await readerFor(element);
  const memo: Memo = new Map();
  return {
    depth,
    own: rowOf(element, depth),
    others: [...new Set(others.map((other) => rowOf(other, depth)))],
    lead: others.some((other) => leadOf(other, depth) === lead) ? undefined : lead,
    repeated: others.some((other) => sitesOf(read(other, memo)) === sites),
  };
}

export async function remember(element: Element): Promise<Likeness> {
  const positions: Memo = new Map();
  const line = lineage(element).filter((node) => node === element || node.localName !== "body");
  const described = line.slice(0, 1 + MAX_ANCESTORS).map(async (node) => ({
    ...traitsOf(node, (await readerFor(node))(node), positions),
    neighbours: neighboursOf(node),
  }));
  const [own, ...ancestors] = await Promise.all(described);
  return own ? [{ ...own, around: wordsAround(element), rows: await rowsOf(element, own.sites) }, ...ancestors] : [];
}

/** Another row of a list is never the same element, nor is a neighbour that moved up, nor one with nothing in common. */
export function couldBe(wanted: Remembered, traits: Traits, element: Element): boolean {
  // An element that has lost its words has the same ones as any icon beside it.
  const lostWords =
    !traits.text &&
    traits.classes === wanted.classes &&
    traits.sites === wanted.sites &&
    traits.owners === wanted.owners;
  const movedUp = traits.text !== wanted.text && !lostWords && wanted.neighbours?.includes(traits.text);
  const telling = ["id", "text", "classes", "path", "rank"] as const;
  if (traits.keys !== wanted.keys || movedUp) return false;
  return telling.some((name) => wanted[name] && traits[name] === wanted[name]) && !isInOtherRow(wanted, element);
}

function isInOtherRow({ rows }: Remembered, element: Element): boolean {
  const row = rows && rowOf(element, rows.depth);
  return !!row && row !== rows.own && rows.others.includes(row);
}

/** A list's next page has the same tags in the same places, and often the same keys. */
export function isInOwnRow({ rows }: Remembered, element: Element): boolean {
  if (!rows?.repeated) return true;
  return rowOf(element, rows.depth) === rows.own || leadOf(element, rows.depth) === rows.lead;
}

/** A bookmark was written by a page, and may hold anything. */
export function likenessesOf({ traits }: Bookmark): Likeness[] {
  return attempt(() => (JSON.parse(traits!) as Likeness[]).filter(([own]) => own!.tag)) ?? [];
}
