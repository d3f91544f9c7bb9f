// Which requests have a card on the page.
import type { Request } from "../wire.gen.ts";
import { call } from "./daemon.ts";
import { type Stage, state, update } from "./state.ts";

export function stageOf({ state, paused }: Request): Stage {
  if (["done", "failed", "cancelled", "copied", "dismissed"].includes(state)) return "ended";
  return state === "needs-you" || paused ? "needs-you" : "working";
}

const loaded = Date.now();
const RECENT_MS = 5 * 60_000;

/** This page's requests that have a card: the unfinished ones, and those that ended since shortly before it loaded. */
export function followed(): Request[] {
  return (state.view?.requests ?? []).filter((request) => {
    const stage = stageOf(request);
    const fresh = stage !== "ended" || (!request.seen && Date.parse(request.updated) > loaded - RECENT_MS);
    return request.origin === state.origin && fresh && state.closed[request.id] !== stage;
  });
}

/** Shows a new request's card in place of those that ended well. */
export function showCard(request: Request) {
  for (const old of followed()) {
    if (old.id !== request.id && stageOf(old) === "ended" && old.state !== "failed") closeCard(old);
  }
  if (state.view && !state.view.requests.some(({ id }) => id === request.id)) state.view.requests.push(request);
  update();
}

export function closeCard(request: Request) {
  const stage = stageOf(request);
  update({ closed: { ...state.closed, [request.id]: stage } });
  if (stage === "ended") call("seen", { id: request.id }).catch(() => {});
}
