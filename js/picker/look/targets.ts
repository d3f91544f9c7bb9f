// Finds the elements that a look or a check is about.
import type { Place } from "../../wire.gen.ts";
import { Search } from "../capture/refind.ts";
import { allElements } from "../capture/search.ts";
import { couldBe, type Likeness, routeOf } from "../capture/traits.ts";
import { HOST, parentOf } from "../dom.ts";
import { type Owner, readerFor } from "../readers/index.ts";
import { STAMP, stampOf } from "../readers/places.ts";
import { keptElements } from "../selection/memory.ts";

export interface Kept {
  /** One entry for each of the pick's elements. */
  elements: (Element | undefined)[];
  /** For an element that is gone, its parent or grandparent. With none, the page may be showing something else. */
  standIns: (Element | undefined)[];
}

export async function findKept(pickId: string, likenesses: Likeness[]): Promise<Kept> {
  const search = new Search();
  const kept: Kept = { elements: [], standIns: [] };
  for (const [at, [own, ...ancestors]] of likenesses.entries()) {
    // The node that was picked is known even while it is hidden, which no search would find.
    const node = keptElements(pickId)?.[at];
    const isSame =
      node?.isConnected && own!.route === routeOf(location) && couldBe(own!, await search.traitsOf(node), node);
    const found = isSame && node.getClientRects().length ? node : await search.mostLike(own!);
    kept.elements[at] = found ?? (isSame ? node : undefined);
    for (const ancestor of found ? [] : ancestors.slice(0, 2)) kept.standIns[at] ??= await search.mostLike(ancestor);
  }
  return kept;
}

/** It throws if the selector is not valid. */
export const matching = (selector: string) =>
  [...document.querySelectorAll(selector)].filter((element) => element.localName !== HOST);

/** The elements that a tag on this line made: its own, or the outermost of the component that it uses. */
export async function madeAt({ file, line, tag: component }: Place): Promise<Element[]> {
  const isThere = (place?: Place) => place?.line === line && place.file === file;
  // Vue and Astro do not say on which line a component is used, so there each of its uses in the file counts.
  const isUse = ({ name, site }: Owner) =>
    site?.line ? isThere(site) : !!component && name === component && (!site || site.file === file);
  const stamped = [...document.querySelectorAll(`[${STAMP}*=":${line}:"]`)].filter((node) => isThere(stampOf(node)));
  // Tracing reads every element, and only what a component made needs it.
  const made = new Set(stamped.length && !component ? stamped : await traced(isThere, isUse));
  return [...made].filter((element) => !made.has(parentOf(element)!));
}

async function traced(isThere: (place?: Place) => boolean, isUse: (owner: Owner) => boolean): Promise<Element[]> {
  const memo = new Map();
  const made: Element[] = [];
  for (const element of allElements(document.body)) {
    if (made.at(-1)?.contains(element)) continue;
    const reader = readerFor(element);
    let trace = (reader instanceof Promise ? await reader : reader)(element, memo);
    // Only the dev server knows where a server component is used.
    if (trace.complete && trace.chain[0]?.root) trace = await trace.complete();
    if (isThere(trace.place) || trace.chain.some(isUse)) made.push(element);
  }
  return made;
}
