// How sure a search must be. A result's After may show the likeliest element, but a pin claims that this is the one.
import type { Test } from "../capture/refind.ts";
import {
  hash,
  isInOwnRow,
  neighboursOf,
  type Remembered,
  textOf,
  type Traits,
  wordsAround,
} from "../capture/traits.ts";
import { STAMP } from "../readers/places.ts";

const shares = (wanted: Remembered, traits: Traits, name: keyof Traits) =>
  !!wanted[name] && wanted[name] === traits[name];

function mayBe(wanted: Remembered, element: Element): boolean {
  if (hash(element.localName) !== wanted.tag) return false;
  const hasSameId = !!wanted.id && hash(element.getAttribute("id")) === wanted.id;
  return hash(element.getAttribute(STAMP)) === wanted.stamp || hasSameId || textOf(element) === wanted.text;
}

const isSameKind = (wanted: Remembered, traits: Traits) =>
  (["tag", "file", "owners"] as const).every((name) => wanted[name] === traits[name]);

const looksSame = (wanted: Remembered, traits: Traits) =>
  wanted.text === traits.text && wanted.classes === traits.classes;

const standsAsBefore = (wanted: Remembered, element: Element) =>
  wordsAround(element) === wanted.around ||
  neighboursOf(element).some((words) => words && wanted.neighbours?.includes(words));

/** For an element whose own source has not changed: it is written where it was, or its lines have only moved. */
export const UNEDITED: Test = {
  mayBe,
  is: (wanted, traits, element) =>
    isSameKind(wanted, traits) &&
    isInOwnRow(wanted, element) &&
    (shares(wanted, traits, "sites") || shares(wanted, traits, "id") || looksSame(wanted, traits)),
};

/** Lines that have moved cannot be told from a twin further down the file, so the words round it must agree too. */
export const CERTAIN: Test = {
  mayBe,
  is: (wanted, traits, element) =>
    isSameKind(wanted, traits) &&
    isInOwnRow(wanted, element) &&
    (shares(wanted, traits, "sites") ||
      shares(wanted, traits, "id") ||
      (wanted.text === traits.text && standsAsBefore(wanted, element))),
};

/** For an element that had its pin until a hot update replaced its node, and may have changed its line and its words. */
export const JUST_EDITED: Test = {
  mayBe: (wanted, element) => hash(element.localName) === wanted.tag,
  is: (wanted, traits, element) =>
    isSameKind(wanted, traits) && wanted.classes === traits.classes && standsAsBefore(wanted, element),
};
