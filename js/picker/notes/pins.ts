// Keeps each note's pins on its elements, through hot updates and reloads. One that is not surely found has none.
import type { Pin } from "../../wire.gen.ts";
import { Search } from "../capture/refind.ts";
import { couldBe, type Likeness, likenessesOf, remember } from "../capture/traits.ts";
import { post } from "../frame.ts";
import { loaded, pageState } from "../page-state.ts";
import { keep, keptLikenesses } from "../selection/memory.ts";
import { isOfThisPage } from "./bookmark.ts";
import { showPins } from "./pin-view.ts";
import { CERTAIN, JUST_EDITED } from "./same.ts";
import { watcher } from "./watch.ts";

/** How long after a hot update has begun the page may still be changing because of it. */
const UPDATE_MS = 3000;

interface Tracked {
  pin: Pin;
  /** One for each of the note's elements, as this tab last saw it. */
  likenesses: Likeness[];
  elements: (Element | undefined)[];
}

let notes: Tracked[] = [];
let lastLook = 0;
let reportedMissing = "";
let afterLook = () => {};

export const onLook = (listener: () => void) => void (afterLook = listener);

export const noteNumbered = (number: number) => notes.find(({ pin }) => pin.number === number);

/** The note's elements that the page has and lays out. */
export const elementsOf = ({ elements }: Tracked) =>
  elements.filter((element) => element?.getClientRects().length) as Element[];

const lookAgain = watcher(look);

export function setPins(pins: Pin[]) {
  notes = pins.map((pin) => {
    const known = notes.find((note) => note.pin.pickId === pin.pickId && note.pin.traits === pin.traits);
    return { likenesses: latestLikenesses(pin), elements: [], ...known, pin };
  });
  reportedMissing = "";
  show();
  lookAgain();
}

/** This tab may have followed the elements through edits since the bookmark was written. */
export const latestLikenesses = (pin: Pin) => keptLikenesses(pin.pickId!) ?? likenessesOf(pin);

async function look(): Promise<boolean> {
  const { updated, updating } = await pageState();
  if (updating) return true;
  const wasEdited = updated !== loaded && updated > lastLook - UPDATE_MS;
  lastLook = Date.now();
  const search = new Search();
  for (const note of notes) {
    if (isOfThisPage(note.pin)) await follow(note, search, wasEdited);
    else note.elements = [];
  }
  show();
  reportMissing();
  afterLook();
  return notes.length > 0;
}

async function follow(note: Tracked, search: Search, wasEdited: boolean) {
  let hasChanged = false;
  for (const [at, likeness] of note.likenesses.entries()) {
    const element = await find(likeness, note.elements[at], search, wasEdited);
    note.elements[at] = element;
    const traits = element && (await search.traitsOf(element));
    if (!traits || (traits.sites === likeness[0]!.sites && traits.text === likeness[0]!.text)) continue;
    note.likenesses[at] = await remember(element);
    hasChanged = true;
  }
  if (hasChanged) keep(note.pin.pickId!, note.likenesses);
}

/**
 * A framework may use a node again for something else, so even the pinned one is judged afresh. Only a hot update
 * excuses a change of both its lines and its words.
 */
async function find([wanted]: Likeness, pinned: Element | undefined, search: Search, wasEdited: boolean) {
  if (pinned?.isConnected && pinned.getClientRects().length) {
    const traits = await search.traitsOf(pinned);
    if (couldBe(wanted!, traits, pinned) && (wasEdited || CERTAIN.is(wanted!, traits, pinned))) return pinned;
  }
  const found = await search.mostLike(wanted!, CERTAIN);
  return found ?? (wasEdited && pinned ? search.mostLike(wanted!, JUST_EDITED) : undefined);
}

function show() {
  showPins(notes.flatMap((note) => elementsOf(note).map((element) => ({ number: note.pin.number, element }))));
}

function reportMissing() {
  const missing = notes.filter((note) => note.pin.pickId && isOfThisPage(note.pin) && !elementsOf(note).length);
  const numbers = missing.map(({ pin }) => pin.number);
  if (JSON.stringify(numbers) !== reportedMissing) post({ type: "notes", what: "missing", numbers });
  reportedMissing = JSON.stringify(numbers);
}
