// Finds a remembered element in the page as it is now.
import { readerFor } from "../readers/index.ts";
import { STAMP } from "../readers/places.ts";
import { allElements } from "./search.ts";
import { couldBe, hash, type Likeness, type Memo, type Remembered, routeOf, type Traits } from "./traits.ts";
import { traitsOf, WEIGHTS } from "./traits.ts";

/** The share of its traits, by weight, that an element must have kept. */
const ENOUGH = 0.55;

/** Narrows a search. `mayBe` is quick, and spares most elements the reading of their traits, which `is` then judges. */
export interface Test {
  mayBe(wanted: Remembered, element: Element): boolean;
  is(wanted: Remembered, traits: Traits, element: Element): boolean;
}

/** One look at the page. Each element is read once, however many are searched for. */
export class Search {
  private listed?: { element: Element; tag: number; file: number }[];
  private readonly traits = new Map<Element, Traits>();
  private readonly memo: Memo = new Map();
  private readonly positions: Memo = new Map();

  async traitsOf(element: Element): Promise<Traits> {
    if (!this.traits.has(element)) {
      const read = await readerFor(element);
      this.traits.set(element, traitsOf(element, read(element, this.memo), this.positions));
    }
    return this.traits.get(element)!;
  }

  /** The one element most like the remembered one. None, if it is gone or two are as likely. */
  async mostLike(wanted: Remembered, test?: Test): Promise<Element | undefined> {
    if (wanted.route !== routeOf(location)) return;
    const names = (Object.keys(WEIGHTS) as (keyof typeof WEIGHTS)[]).filter((name) => wanted[name]);
    const weigh = (kept: typeof names) => kept.reduce((sum, name) => sum + WEIGHTS[name], 0);
    let best: Element[] = [];
    let top = weigh(names) * ENOUGH;
    for (const element of this.candidates(wanted)) {
      if (test?.mayBe(wanted, element) === false || !element.getClientRects().length) continue;
      const traits = await this.traitsOf(element);
      if (!couldBe(wanted, traits, element) || test?.is(wanted, traits, element) === false) continue;
      const score = weigh(names.filter((name) => traits[name] === wanted[name]));
      if (score > top) best = [];
      if (score >= top) best.push(element);
      top = Math.max(top, score);
    }
    return best.length === 1 ? best[0] : undefined;
  }

  private candidates(wanted: Remembered): Element[] {
    this.listed ??= allElements().map((element) => ({
      element,
      tag: hash(element.localName),
      file: hash(element.getAttribute(STAMP)?.replace(/:\d+:\d+$/, "")),
    }));
    return this.listed
      .filter(({ tag, file }) => tag === wanted.tag || (file && file === wanted.file))
      .map(({ element }) => element);
  }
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
  const search = new Search();
  const results = await Promise.all(likenesses.map((likeness) => refind(likeness, search)));
  const each = results.map((result) => result?.element);
  const found = [...new Set(each.filter((element) => !!element))];
  return { found, each, missing: results.some((result) => !result || result.standsIn) };
}

async function refind(likeness: Likeness, search: Search) {
  for (const [depth, traits] of likeness.entries()) {
    const element = await search.mostLike(traits);
    if (element) return { element, standsIn: depth > 0 };
  }
}

export const EVERY_CHANGE = { subtree: true, childList: true, attributes: true, characterData: true };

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
export function settled(quietMs = QUIET_MS, patienceMs = PATIENCE_MS): Promise<void> {
  return new Promise((resolve) => {
    const finish = () => (watcher.disconnect(), resolve());
    let quiet = setTimeout(finish, quietMs);
    const watcher = new MutationObserver(() => {
      clearTimeout(quiet);
      quiet = setTimeout(finish, quietMs);
    });
    watcher.observe(document, EVERY_CHANGE);
    setTimeout(finish, patienceMs);
  });
}
