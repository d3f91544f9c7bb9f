import type { Conversation, Pick, View } from "../wire.gen.ts";
import { recheck } from "./waiting.ts";

export const state = {
  /** The page that embeds the panel, and the name of that page's tab. */
  origin: "",
  tab: "",
  /** Counts the picker's greetings; after each it needs the layout again. */
  greetings: 0,
  view: undefined as View | undefined,
  offline: false,
  mode: "following" as "following" | "composing" | "history",

  /** The draft's pick. While a new selection is being checked, it is still the one before. */
  pick: undefined as Pick | undefined,
  /** The box was opened for another element than the one that its kept text was typed for. */
  otherElement: false,
  sending: false,
  /** Why the last thing tried in the request box failed. */
  problem: "",
  /** The user has been at the notes lately, so their conversation must be up to date. */
  atNotes: false,

  /** The cards that the user closed, each with its stage or its breakage at the time. */
  closed: {} as Record<string, string>,
  /** Messages that were claimed for the clipboard but did not reach it, by request. */
  uncopied: {} as Record<string, string>,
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
    recheck();
    redraw();
  });
}

export const statusOf = ({ problem, status }: Conversation) => (problem ? "unreachable" : status);
