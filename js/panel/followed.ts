// Which requests have a card on the page.
import type { Card, Request } from "../wire.gen.ts";
import { call } from "./daemon.ts";
import { state, update } from "./state.ts";
import { fieldOf } from "./typed.ts";

const loaded = Date.now();
const RECENT_MS = 5 * 60_000;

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

/** Shows a new request's card in place of those that ended well. */
export function showCard(request: Request) {
  for (const old of followed()) {
    if (old.id !== request.id && old.stage === "ended" && old.state !== "failed" && !isInUse(old)) closeCard(old);
  }
  // Until the view with its card arrives, this one keeps the panel from closing.
  if (state.view && !state.view.requests.some(({ id }) => id === request.id))
    state.view.requests.push({ ...request, stage: "working", outcome: "waiting", actions: [] });
  update();
}

export function closeCard({ id, stage, breakage }: Card) {
  update({ closed: { ...state.closed, [id]: breakage ?? stage } });
  if (stage === "ended") call("seen", { id }).catch(() => {});
}
