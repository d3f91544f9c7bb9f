// Remembers what was selected, across reloads too.
import { attempt } from "../capture/attempt.ts";
import type { Likeness } from "../capture/traits.ts";

/** The panel's history, and an app's notes. */
const MAX_KEPT = 100;
/** The number is the format's version. */
const STORAGE_KEY = "aponta:1";

interface Memory {
  present: Likeness[];
  /** The selections of sent requests and of notes, by their picks' ids, oldest first. */
  kept: [string, Likeness[]][];
}

const memory: Memory = { present: [], kept: [], ...attempt(() => JSON.parse(sessionStorage[STORAGE_KEY])) };

/** Storage may be full, blocked or empty; then the memory lasts only until the next reload. */
const save = () => attempt(() => sessionStorage.setItem(STORAGE_KEY, JSON.stringify(memory)));

export const presentLikenesses = () => memory.present;

export const keptLikenesses = (id: string) => new Map(memory.kept).get(id);

/** The nodes themselves, for as long as the page has them. */
let presentNodes: WeakRef<Element>[] = [];
const keptNodes = new Map<string, WeakRef<Element>[]>();

export const keptElements = (id: string) => keptNodes.get(id)?.map((node) => node.deref());

export function setPresent(likenesses: Likeness[], elements: Element[]) {
  presentNodes = elements.map((element) => new WeakRef(element));
  memory.present = likenesses;
  save();
}

export function keepPresent(id: string) {
  if (keptLikenesses(id)) return;
  keptNodes.set(id, presentNodes);
  keep(id, memory.present);
}

export function keep(id: string, likenesses: Likeness[]) {
  memory.kept = [...memory.kept.filter(([other]) => other !== id).slice(1 - MAX_KEPT), [id, likenesses]];
  save();
}
