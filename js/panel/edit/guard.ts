// A script in the page can change the selection or ask for the Text tab at any time, and so steer words that the
// user is typing into a write that they did not mean. The keys, which it cannot fake, tell when that may be so.
import { state } from "../state.ts";

/** No user closes the box and picks again this fast. */
const REOPEN_MS = 400;
/** These end what was being typed, or begin a pick. */
const ENDING_KEYS = ["Enter", "Escape", "Alt", "Control", "Meta"];

let midSentence = false;
let swapped = false;

export const isMidSentence = () => midSentence;

addEventListener("input", () => (midSentence = true), true);
addEventListener("keydown", ({ key }) => (midSentence &&= !ENDING_KEYS.includes(key)), true);
addEventListener("pointerdown", () => (midSentence = false), true);

/** Call this whenever the page changes what an edit is about. */
export function noteSwap(whileTyping = midSentence) {
  swapped ||= whileTyping;
}

/** True once for each change that came in the middle of the typing. */
export function takeSwap() {
  const was = swapped;
  swapped = false;
  return was;
}

/** The user has chosen a tab, or has left the box. */
export function startAfresh() {
  midSentence = false;
  swapped = false;
}

addEventListener("message", ({ source, data }) => {
  if (source !== parent) return;
  if (data?.type === "compose" || data?.type === "selection") noteSwap();
  if (data?.type === "close") setTimeout(() => state.mode !== "composing" && startAfresh(), REOPEN_MS);
});
