// Which requests have a card on the page.
import type { Card, Request } from "../wire.gen.ts";
import { call } from "./daemon.ts";
import { state, update } from "./state.ts";

const loaded = Date.now();
const RECENT_MS = 5 * 60_000;

/** This page's cards: the unfinished requests, open questions, and what ended since shortly before the page loaded. */
export function followed(): Card[] {
  return (state.view?.requests ?? []).filter(({ id, origin, stage, seen, question, updated }) => {
    const fresh = stage !== "ended" || (!seen && (question || Date.parse(updated) > loaded - RECENT_MS));
    return origin === state.origin && fresh && state.closed[id] !== stage;
  });
}

/** Shows a new request's card in place of those that ended well. */
export function showCard(request: Request) {
  for (const old of followed()) {
    if (old.id !== request.id && old.stage === "ended" && old.state !== "failed" && !old.question) closeCard(old);
  }
  // Until the view with its card arrives, this one keeps the panel from closing.
  if (state.view && !state.view.requests.some(({ id }) => id === request.id))
    state.view.requests.push({ ...request, stage: "working", outcome: "waiting", actions: [] });
  update();
}

export function closeCard({ id, stage }: Card) {
  update({ closed: { ...state.closed, [id]: stage } });
  if (stage === "ended") call("seen", { id }).catch(() => {});
}
