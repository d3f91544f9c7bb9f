// Passes the daemon's questions, and the flaws of the open cards, on to the page.
import { useLayoutEffect } from "preact/hooks";
import type { FlawRef } from "../../look-protocol.ts";
import type { Flaw } from "../../wire.gen.ts";
import { tellPage } from "../page.ts";
import { state, update } from "../state.ts";

/** The flaws that are in view, by their cards' ids. */
let shown: Record<string, FlawRef[]> = {};
let hasAsked = false;

/** A page that has never been asked is told nothing, and loads nothing. */
export function useQuestions() {
  const { lookQuestions: looks, measures } = state.view ?? {};
  useLayoutEffect(() => {
    const flaws = Object.values(shown).flat();
    hasAsked ||= !!(looks ?? measures) || flaws.length > 0;
    if (hasAsked) tellPage({ type: "look", looks: looks ?? [], measures: measures ?? [], flaws });
  }, [looks, measures, shown, state.greetings]);
}

/** Has the page outline a card's flaws for as long as they are drawn. */
export function useOutlines(id: string, flaws: Flaw[]) {
  useLayoutEffect(() => {
    const show = (some: Flaw[]) => {
      shown = { ...shown, [id]: some.map(({ kind, pickId, element, id }) => ({ kind, pickId, element, id })) };
      update();
    };
    show(flaws);
    return () => show([]);
  }, [flaws]);
}
