import type { PageError } from "../protocol.ts";
import type { Conversation, Pick, Picture, Stage, View } from "../wire.gen.ts";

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
