// Which requests have a card on the page.
import type { Card, Field } from "../wire.gen.ts";
import { call } from "./daemon.ts";
import { draft } from "./draft.ts";
import { state, update } from "./state.ts";

const loaded = Date.now();
const RECENT_MS = 5 * 60_000;

export const leftOn = (id: string) => state.view?.left?.find(({ request }) => request === id);

/** The words on a request's card. Those of a closed tab stand in until the user changes or drops them. */
export const fieldOf = (id: string): Field | undefined => draft.fields?.[id] ?? leftOn(id);

function hasTyping({ id, state }: Card) {
  const field = fieldOf(id);
  return !!field && (!field.untouched || state === "waiting");
}

/** A card with an open question, a broken page, or words typed on it stays open until the user closes it. */
export const isInUse = (card: Card) => !!(card.question || card.breakage) || hasTyping(card);

/** This page's cards: the unfinished requests, those in use, and what ended since shortly before the page loaded. */
export function followed(): Card[] {
  return (state.view?.requests ?? []).filter((card) => {
    const { id, origin, stage, seen, updated } = card;
    if (card.breakage) return state.closed[id] !== card.breakage;
    const fresh = stage !== "ended" || (!seen && (isInUse(card) || Date.parse(updated) > loaded - RECENT_MS));
    return (origin === state.origin || hasTyping(card)) && fresh && state.closed[id] !== stage;
  });
}

export function closeCard({ id, stage, breakage }: Card) {
  update({ closed: { ...state.closed, [id]: breakage ?? stage } });
  if (stage === "ended") call("seen", { id }).catch(() => {});
}
