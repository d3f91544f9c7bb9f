// Keeps the measure of each pick from before its change, across reloads too.
import type { Comparison, Measure } from "../../wire.gen.ts";
import { attempt } from "../capture/attempt.ts";
import { masker } from "../capture/mask.ts";
import { measure, type Measuring, othersOf, withPlaces } from "../capture/measure/index.ts";
import { withoutHeldStates } from "../capture/states.ts";
import { CONTROL } from "../hit.ts";
import { host } from "../overlay.ts";
import { loaded } from "../page-state.ts";

const STORAGE_KEY = "aponta:measures";
const MAX_KEPT = 20;

interface Baseline {
  measure?: Measure;
  at: number;
  /** These last only as long as the page. */
  others?: WeakRef<Element>[][];
}

const stored: [string, Baseline][] = attempt(() => JSON.parse(sessionStorage[STORAGE_KEY])) ?? [];
const kept = new Map(stored);

function save() {
  const latest = [...kept].slice(-MAX_KEPT).map(([id, { measure, at }]) => [id, { measure, at }]);
  attempt(() => sessionStorage.setItem(STORAGE_KEY, JSON.stringify(latest)));
}

/** When the user last clicked or typed in the app itself. A pick's events are stopped before they get here. */
let lastUsed = 0;

for (const type of ["click", "keydown"]) {
  const noteUse = (event: Event) => {
    const isModifier = /^(Alt|Control|Meta|Shift)$/.test((event as KeyboardEvent).key);
    if (event.isTrusted && event.target !== host && !isModifier) lastUsed = Date.now();
  };
  addEventListener(type, noteUse, { capture: true, passive: true });
}

/** That of the selection, which may have yet to be measured. */
let present: Baseline = kept.get("present") ?? { at: 0 };
let measurePresent = () => {};

/** The selection is measured once its picture is drawn, or earlier by `takeBaseline`, before anything changes it. */
export async function expectBaseline(elements: Element[], drawn: Promise<unknown>) {
  const own: Baseline = (present = { at: Date.now() });
  kept.delete("present");
  kept.set("present", own);
  let others: Element[][] = [];
  measurePresent = () => {
    measurePresent = () => {};
    fill(own, elements, others);
  };
  await drawn;
  // The picture goes to the panel first, and the keys have their turn.
  await new Promise((resolve) => setTimeout(resolve));
  if (present === own) others = await Promise.all(elements.map(othersOf));
  if (present === own) takeBaseline();
}

export function takeBaseline(): Measure | undefined {
  measurePresent();
  return present.measure;
}

function fill(baseline: Baseline, elements: (Element | undefined)[], others: Element[][]) {
  baseline.measure = attempt(() => withoutHeldStates(() => measure(elements, others, masker()).measure));
  baseline.others = others.map((list) => list.map((other) => new WeakRef(other)));
  save();
}

export function keepBaseline(pickId: string) {
  takeBaseline();
  if (!kept.has(pickId)) kept.set(pickId, present);
  save();
}

/** A reply, or a request that waited for another, is measured again as it goes. */
export async function renewBaseline(pickId: string, elements: (Element | undefined)[]) {
  const baseline = { at: Date.now() };
  const others = await Promise.all(elements.map(othersOf));
  kept.delete(pickId);
  kept.set(pickId, baseline);
  fill(baseline, elements, others);
}

export const baselineOf = (pickId: string) => kept.get(pickId)?.measure;

/** Whether the pointer is on a control that the element is, is in or holds. */
export const isHovered = (element: Element | undefined) =>
  !!(element?.closest(CONTROL)?.matches(":hover") || element?.querySelector(`:is(${CONTROL}):hover`));

export interface Compared extends Measuring {
  comparison: Comparison;
  others: Element[][];
}

/** Measures a pick's elements now. An edit may have parted one from its other instances, so those are the nodes of then. */
export async function compare(pickId: string, elements: (Element | undefined)[]): Promise<Compared> {
  const baseline = kept.get(pickId);
  const findOthers = (element: Element | undefined, index: number) => {
    const known = baseline?.others?.[index]?.map((other) => other.deref());
    return known?.every((other) => other?.isConnected) ? (known as Element[]) : othersOf(element);
  };
  const others = await Promise.all(elements.map(async (element, index) => findOthers(element, index)));
  const now = withoutHeldStates(() => measure(elements, others, masker()));
  const since = baseline?.at ?? Date.now();
  const conditions = { used: lastUsed > since, reloaded: loaded > since, hovered: elements.some(isHovered) };
  const comparison = { ...conditions, before: baseline?.measure, now: await withPlaces(now) };
  return { ...now, others, comparison };
}
