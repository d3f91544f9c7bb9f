// A script in the page can change the selection or ask for the Text tab at any time, and so steer words that the
// user is typing into a write that they did not mean. The keys, which it cannot fake, tell when that may be so.
import { state } from "../state.ts";

const SENTENCE_MS = 10_000;
/** No user closes the box and picks again this fast. */
const REOPEN_MS = 400;
/** These end what was being typed, or begin a pick. */
const ENDING_KEYS = ["Enter", "Escape", "Alt", "Control", "Meta"];

let lastInput = -Infinity;
let swapped = false;

export const endSentence = () => void (lastInput = -Infinity);

export const isMidSentence = () => performance.now() - lastInput < SENTENCE_MS;

addEventListener("input", () => (lastInput = performance.now()), true);
addEventListener("keydown", ({ key }) => ENDING_KEYS.includes(key) && endSentence(), true);

/** Call this whenever the page changes what an edit is about. */
export function noteSwap() {
  swapped ||= isMidSentence();
}

/** True once for each change that came in the middle of the typing. */
export function takeSwap() {
  const was = swapped;
  swapped = false;
  return was;
}

function forgetIfClosed() {
  if (state.mode === "composing") return;
  endSentence();
  swapped = false;
}

addEventListener("message", ({ source, data }) => {
  if (source !== parent) return;
  if (data?.type === "compose" || data?.type === "selection") noteSwap();
  if (data?.type === "close") setTimeout(forgetIfClosed, REOPEN_MS);
});
