// Finds an element again after an edit has moved its line and a hot update or a reload has replaced its node.
import { childrenOf, lineage, parentOf } from "../dom.ts";
import { readerFor, type Trace } from "../readers/index.ts";
import { STAMP } from "../readers/places.ts";
import { allElements } from "./search.ts";

/**
 * What an element is known by. An edit changes a few of these and leaves the rest. They are hashes, because they are
 * kept in the page's storage; 0 means that the element has no such trait.
 */
type Traits = Record<keyof typeof WEIGHTS | "keys" | "route", number> & { neighbours?: number[] };

/** The traits of an element and then of its nearest ancestors, which stand in for it once it is gone. */
export type Likeness = Traits[];

const WEIGHTS = { tag: 2, file: 2, stamp: 1, id: 5, owners: 2, text: 3, classes: 2, path: 2, rank: 2 };
/** The share of its traits, by weight, that an element must have kept. */
const ENOUGH = 0.55;
const MAX_ANCESTORS = 3;

export function hash(text: string | null | undefined): number {
  let sum = 0;
  for (const letter of text ?? "") sum = (Math.imul(sum, 31) + letter.codePointAt(0)!) | 0;
  return sum;
}

type Memo = Map<unknown, unknown>;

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

const textOf = (element: Element) => hash(element.textContent.slice(0, 200));

function traitsOf(element: Element, { place, key, chain }: Trace, positions: Memo): Traits {
  const path = lineage(element)
    .filter((node) => node.localName !== "body" && parentOf(node))
    .map((node) => positionOf(node, positions));
  return {
    route: hash(location.pathname),
    keys: hash([key, ...chain.map((owner) => owner.key)].filter(Boolean).join()),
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

export function remember(element: Element): Promise<Likeness> {
  const positions: Memo = new Map();
  const line = lineage(element).filter((node) => node === element || node.localName !== "body");
  const traits = line.slice(0, 1 + MAX_ANCESTORS).map(async (node) => ({
    ...traitsOf(node, (await readerFor(node))(node), positions),
    neighbours: [node.previousElementSibling, node.nextElementSibling].flatMap((one) => (one ? textOf(one) : [])),
  }));
  return Promise.all(traits);
}

interface Refound {
  found: Element[];
  /** What was found for each likeness, in order. */
  each: (Element | undefined)[];
  /** Some element is not there, though an ancestor may be found in its place. */
  missing: boolean;
}

export async function refindAll(likenesses: Likeness[]): Promise<Refound> {
  await settled();
  const results = await Promise.all(likenesses.map(refind));
  const each = results.map((result) => result?.element);
  const found = [...new Set(each.filter((element) => !!element))];
  return { found, each, missing: results.some((result) => !result || result.standsIn) };
}

async function refind(likeness: Likeness): Promise<{ element: Element; standsIn: boolean } | undefined> {
  for (const [depth, traits] of likeness.entries()) {
    const element = await mostLike(traits);
    if (element) return { element, standsIn: depth > 0 };
  }
}

/** The one element most like the remembered one. None, if it is gone or two are as likely. */
async function mostLike(wanted: Traits): Promise<Element | undefined> {
  if (wanted.route !== hash(location.pathname)) return;
  const names = (Object.keys(WEIGHTS) as (keyof typeof WEIGHTS)[]).filter((name) => wanted[name]);
  const weigh = (kept: typeof names) => kept.reduce((sum, name) => sum + WEIGHTS[name], 0);
  const [memo, positions] = [new Map(), new Map()];
  let best: Element[] = [];
  let top = weigh(names) * ENOUGH;
  for (const element of allElements()) {
    const fromFile = wanted.file && hash(element.getAttribute(STAMP)?.replace(/:\d+:\d+$/, "")) === wanted.file;
    if ((!fromFile && hash(element.localName) !== wanted.tag) || !element.getClientRects().length) continue;
    const traits = traitsOf(element, (await readerFor(element))(element, memo), positions);
    if (!couldBe(wanted, traits)) continue;
    const score = weigh(names.filter((name) => traits[name] === wanted[name]));
    if (score > top) best = [];
    if (score >= top) best.push(element);
    top = Math.max(top, score);
  }
  return best.length === 1 ? best[0] : undefined;
}

/** Another row of a list is never the same element, nor is a neighbour that moved up, nor one with nothing in common. */
function couldBe(wanted: Traits, traits: Traits): boolean {
  const movedUp = traits.text !== wanted.text && wanted.neighbours?.includes(traits.text);
  const telling = ["id", "text", "classes", "path", "rank"] as const;
  return (
    traits.keys === wanted.keys && !movedUp && telling.some((name) => wanted[name] && traits[name] === wanted[name])
  );
}

const EVERY_CHANGE = { subtree: true, childList: true, attributes: true, characterData: true };

/** Resolves at the page's next change, or when the wait is called off. */
export function nextChange(signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const finish = () => (watcher.disconnect(), resolve());
    const watcher = new MutationObserver(finish);
    watcher.observe(document, EVERY_CHANGE);
    signal?.addEventListener("abort", finish);
    if (signal?.aborted) finish();
  });
}

const QUIET_MS = 400;
const PATIENCE_MS = 4000;

/** Resolves once the page has stopped changing, or has had long enough. */
function settled(): Promise<void> {
  return new Promise((resolve) => {
    const finish = () => (watcher.disconnect(), resolve());
    let quiet = setTimeout(finish, QUIET_MS);
    const watcher = new MutationObserver(() => {
      clearTimeout(quiet);
      quiet = setTimeout(finish, QUIET_MS);
    });
    watcher.observe(document, EVERY_CHANGE);
    setTimeout(finish, PATIENCE_MS);
  });
}
