// The elements that the same source text makes.
import type { Place } from "../../wire.gen.ts";
import { instancesOf, traceOf } from "../capture/instances.ts";
import { allElements } from "../capture/search.ts";
import { placeText, STAMP } from "../readers/places.ts";

export interface Kin {
  /** Those that the element's tag makes, each with the places of that tag and of its chain's call sites. */
  ofTag: Map<Element, string[]>;
  /** Those that the same use of its component makes. */
  ofUse: Set<Element>;
}

export async function kinOf(element: Element): Promise<Kin> {
  const stamp = element.getAttribute(STAMP);
  const { all: instances } = await instancesOf(element);
  const mates = stamp ? allElements().filter((other) => other.getAttribute(STAMP) === stamp) : instances;
  const ofTag = new Map(await Promise.all(mates.map(async (mate) => [mate, await placesOf(mate)] as const)));
  // Vue names only the file of a use, which does not tell instances apart but is enough to tell uses apart.
  const isRoot = (await traceOf(element)).chain[0]?.root;
  const isSameUse = (other: Element) => !isRoot || ofTag.get(other)?.[1] === ofTag.get(element)?.[1];
  return { ofTag, ofUse: new Set(instances.filter(isSameUse)) };
}

async function placesOf(element: Element): Promise<string[]> {
  const { place, chain } = await traceOf(element);
  return [place, ...chain.map(({ site }) => site)].map(placeText);
}

export const drawnFrom = ({ ofTag }: Kin, place: Place | undefined) =>
  [...ofTag].filter(([, places]) => !place || places.includes(placeText(place))).map(([element]) => element);
