// Groups neighbouring elements that are rows of one list.
import { originOf } from "../capture/instances.ts";
import { readerFor } from "../readers/index.ts";
import { STAMP } from "../readers/places.ts";

/** Two alike elements are shorter to describe than to fold. */
const MIN_ROWS = 3;
/** A long run is taken to be one list if this many at each end are. */
const SAMPLED = 12;

export type Run = [Element, ...Element[]];

/** A table's cells come from one line too, and differ in what they hold. */
function shapeOf(element: Element): string {
  const first = element.firstElementChild;
  return [element.localName, element.getAttribute(STAMP), element.childElementCount, first?.localName, first?.getAttribute(STAMP)].join();
}

function groupBy(elements: Element[], keys: string[]): Run[] {
  const runs: Run[] = [];
  elements.forEach((element, at) => (at && keys[at] === keys[at - 1] ? runs.at(-1)!.push(element) : runs.push([element])));
  return runs;
}

/** An element that is like neither neighbour is a run of one. */
export async function runsOf(elements: Element[]): Promise<Run[]> {
  const runs: Run[] = [];
  for (const alike of groupBy(elements, elements.map(shapeOf))) {
    for (const run of alike.length < MIN_ROWS ? [alike] : await bySource(alike)) {
      if (run.length >= MIN_ROWS) runs.push(run);
      else runs.push(...run.map((element): Run => [element]));
    }
  }
  return runs;
}

/** Three uses of one component are written on three lines, and the agent needs each. */
async function bySource(alike: Run): Promise<Run[]> {
  const read = await readerFor(alike[0]);
  const memo = new Map();
  const origin = (element: Element) => originOf(read(element, memo));
  const ends = [...alike.slice(0, SAMPLED), ...alike.slice(-SAMPLED)];
  return new Set(ends.map(origin)).size === 1 ? [alike] : groupBy(alike, alike.map(origin));
}
