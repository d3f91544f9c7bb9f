// Remembers by which of its parts each selected control was picked.
import { look, onThaw } from "../freeze.ts";
import { controlOf } from "../hit.ts";
import { state } from "../state.ts";

/** It has an entry for each element that has been selected since the box opened. */
export const pointedIn = new Map<Element, Element | undefined>();

/** An element is noted once, since a walk with the arrow keys also moves `state.deepest`. */
export function notePointed(selected: Element[]) {
  const element = selected.at(-1)!;
  if (pointedIn.has(element)) return;
  const { deepest } = state;
  // After a pick by the keyboard, `deepest` is left from some earlier pointing.
  const isByPointer = selected.length > 1 || look?.hovered.includes(element);
  const isPart = isByPointer && deepest && deepest !== element && controlOf(deepest) === element;
  pointedIn.set(element, isPart ? deepest : undefined);
  onThaw(() => pointedIn.delete(element));
}
