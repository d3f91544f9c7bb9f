import type { PageError } from "../protocol.ts";
import type { Conversation, Pick, Picture, Request, View } from "../wire.gen.ts";

export const state = {
  /** The page that embeds the panel. */
  origin: "",
  /** Counts the picker's greetings; after each it needs the layout again. */
  greetings: 0,
  view: undefined as View | undefined,
  offline: false,
  mode: "following" as "following" | "composing" | "history",

  text: "",
  /** The user's choice for a repeated element, if they made one. */
  all: undefined as boolean | undefined,
  pick: undefined as Pick | undefined,
  pictures: [] as Picture[],
  sending: false,
  /** Why the last thing tried in the request box failed. */
  problem: "",

  /** Half-typed replies, by request. */
  replies: {} as Record<string, string>,
  /** The cards that the user closed, each with the stage that its request was at. */
  closed: {} as Record<string, Stage>,
  /** Messages that were claimed for the clipboard but did not reach it, by request. */
  uncopied: {} as Record<string, string>,
  pageErrors: [] as PageError[],
};

let redraw = () => {};
let scheduled = false;

export function onUpdate(draw: () => void) {
  redraw = draw;
}

export function update(changes: Partial<typeof state> = {}) {
  Object.assign(state, changes);
  if (scheduled) return;
  scheduled = true;
  queueMicrotask(() => {
    scheduled = false;
    redraw();
  });
}

export const statusOf = ({ problem, status }: Conversation) => (problem ? "unreachable" : status);

export type Stage = "working" | "needs-you" | "ended";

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
