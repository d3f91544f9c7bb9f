// Finds an element again after an edit has moved its line and a hot update or a reload has replaced its node.
import { allElements, childrenOf, lineage, parentOf } from "../dom.ts";
import { readerFor, type Trace } from "../readers/index.ts";
import { STAMP } from "../readers/places.ts";

/**
 * What an element is known by. An edit changes a few of these and leaves the rest. They are hashes, because they are
 * kept in the page's storage; 0 means that the element has no such trait.
 */
export type Traits = Record<keyof typeof WEIGHTS | "keys" | "route", number>;

const WEIGHTS = { tag: 2, file: 2, stamp: 1, id: 5, owners: 2, text: 3, classes: 2, path: 2 };
/** The share of its traits, by weight, that an element must have kept. */
const ENOUGH = 0.6;

function hash(text: string | null | undefined): number {
  let sum = 0;
  for (const letter of text ?? "") sum = (Math.imul(sum, 31) + letter.codePointAt(0)!) | 0;
  return sum;
}

type Memo = Map<unknown, unknown>;

function indexIn(parent: Element, child: Element, memo: Memo): number {
  if (!memo.has(child)) childrenOf(parent).forEach((one, index) => memo.set(one, index));
  return memo.get(child) as number;
}

function traitsOf(element: Element, { place, key, chain }: Trace, memo: Memo): Traits {
  const inBody = lineage(element).slice(0, -1);
  return {
    route: hash(location.pathname),
    keys: hash([key, ...chain.map((owner) => owner.key)].filter(Boolean).join()),
    tag: hash(element.localName),
    file: hash(place?.file),
    stamp: hash(element.getAttribute(STAMP)),
    id: hash(element.getAttribute("id")),
    owners: hash(chain.map((owner) => owner.name).join()),
    text: hash(element.textContent.slice(0, 200)),
    classes: hash(element.getAttribute("class")),
    path: hash(inBody.map((node) => indexIn(parentOf(node)!, node, memo)).join()),
  };
}

export const remember = async (element: Element) => traitsOf(element, (await readerFor(element))(element), new Map());

/** The one element most like the remembered one. None, if it is gone or two are as likely. */
export async function refind(wanted: Traits): Promise<Element | undefined> {
  if (wanted.route !== hash(location.pathname)) return;
  const names = (Object.keys(WEIGHTS) as (keyof typeof WEIGHTS)[]).filter((name) => wanted[name]);
  const weigh = (kept: typeof names) => kept.reduce((sum, name) => sum + WEIGHTS[name], 0);
  const memo: Memo = new Map();
  let best: Element[] = [];
  let top = weigh(names) * ENOUGH;
  for (const element of allElements()) {
    const fromFile = wanted.file && hash(element.getAttribute(STAMP)?.replace(/:\d+:\d+$/, "")) === wanted.file;
    if ((!fromFile && hash(element.localName) !== wanted.tag) || !element.getClientRects().length) continue;
    const traits = traitsOf(element, (await readerFor(element))(element, memo), memo);
    // Another row of a list is never the same element, and nor is one with nothing of its own in common.
    const akin = (["id", "text", "path"] as const).some((name) => wanted[name] && traits[name] === wanted[name]);
    if (traits.keys !== wanted.keys || !(akin || (wanted.classes && traits.classes === wanted.classes))) continue;
    const score = weigh(names.filter((name) => traits[name] === wanted[name]));
    if (score > top) best = [];
    if (score >= top) best.push(element);
    top = Math.max(top, score);
  }
  return best.length === 1 ? best[0] : undefined;
}

const QUIET_MS = 400;
const PATIENCE_MS = 4000;

/** Resolves once the page has stopped changing, or has had long enough. */
export function settled(): Promise<void> {
  return new Promise((resolve) => {
    const finish = () => (watcher.disconnect(), resolve());
    let quiet = setTimeout(finish, QUIET_MS);
    const watcher = new MutationObserver(() => {
      clearTimeout(quiet);
      quiet = setTimeout(finish, QUIET_MS);
    });
    watcher.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    setTimeout(finish, PATIENCE_MS);
  });
}
