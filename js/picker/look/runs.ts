// Groups neighbouring elements that are rows of one list.
import { originOf } from "../capture/instances.ts";
import { readerFor } from "../readers/index.ts";

/** Two alike elements are shorter to describe than to fold. */
const MIN_ROWS = 3;
/** A row's cells often come from one line too, and yet what each holds is written elsewhere. */
const MIN_CELLS = 12;
const CELL = "td,th,[role=cell],[role=gridcell],[role=columnheader]";
/** A long run is taken to be one list if this many at each end are. */
const SAMPLED = 12;
/** Alike elements that hold more than this are sections of the page, unless one line makes them all. */
const MAX_IN_WRITTEN_ROW = 30;

export interface Run {
  rows: Element[];
  /** Each row has its own line in the source. */
  isWrittenOut?: boolean;
}

const alone = (element: Element): Run => ({ rows: [element] });

function groupBy(elements: Element[], keyOf: (element: Element) => string): Element[][] {
  const keys = elements.map(keyOf);
  const groups: Element[][] = [];
  elements.forEach((element, at) =>
    at && keys[at] === keys[at - 1] ? groups.at(-1)!.push(element) : groups.push([element]),
  );
  return groups;
}

const shapeOf = ({ localName, childElementCount, firstElementChild: first }: Element) =>
  [localName, childElementCount, first?.localName].join();

/** An element that is like neither neighbour is a run of one. Rows that are written out fold from `minWrittenOut` up. */
export async function runsOf(elements: Element[], minWrittenOut: number): Promise<Run[]> {
  const runs: Run[] = [];
  for (const alike of groupBy(elements, shapeOf)) {
    const least = alike[0]!.matches(CELL) ? MIN_CELLS : MIN_ROWS;
    runs.push(...(alike.length < least ? alike.map(alone) : await bySource(alike, minWrittenOut)));
  }
  return runs;
}

async function bySource(alike: Element[], minWrittenOut: number): Promise<Run[]> {
  const read = await readerFor(alike[0]!);
  const memo = new Map();
  const origin = (element: Element) => originOf(read(element, memo));
  const ends = [...alike.slice(0, SAMPLED), ...alike.slice(-SAMPLED)];
  if (new Set(ends.map(origin)).size === 1) return [{ rows: alike }];
  if (alike.length >= minWrittenOut && ends.every((row) => isRowLike(row, alike[0]!)))
    return [{ rows: alike, isWrittenOut: true }];
  return groupBy(alike, origin).flatMap((rows) => (rows.length >= MIN_ROWS ? { rows } : rows.map(alone)));
}

/** A form's fields are laid out alike too, and each is something else. */
function isRowLike(row: Element, first: Element): boolean {
  const isSmall = row.getElementsByTagName("*").length <= MAX_IN_WRITTEN_ROW;
  return isSmall && row.classList[0] === first.classList[0] && !row.querySelector("input,select,textarea");
}
