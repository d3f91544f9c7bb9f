// The keys that reached the page while it reloaded under the user's typing. Any script in the page can make such keys
// up, so they are shown apart, and only the user can add them to a field.
import type { Missed } from "../wire.gen.ts";
import { draft, edit, restored } from "./draft.ts";

const MAX_CHARS = 500;
/** A little longer than the picker goes on catching. */
const ACCEPT_MS = 15_000;

let early = "";
/** Where the typing was cut off. */
let gap: Missed | undefined;

/** Takes keys for the box, or for the card of `request`, from now on. */
export function acceptMissed(request: string | undefined) {
  const text = request ? draft.fields?.[request]?.text : draft.text;
  gap = { request, at: text?.length ?? 0, text: "" };
  if (early) addMissed(early);
}

/** A backspace in `keys` takes back the key before it. */
export function addMissed(keys: string) {
  if (!restored) early = (early + keys).slice(0, MAX_CHARS);
  if (!gap || performance.now() > ACCEPT_MS) return;
  // Keys that are still on offer for another field come along, so that none are lost.
  const missed = missedIn(gap.request) ?? { ...gap, text: draft.missed?.text ?? "" };
  const typed = Array.from(missed.text);
  for (const key of keys) {
    if (key === "\b") typed.pop();
    else if (typed.length < MAX_CHARS && !/\p{C}/u.test(key)) typed.push(key);
  }
  edit({ missed: typed.length ? { ...missed, text: typed.join("") } : undefined });
}

/** The keys that wait to be added to the box, or to the card of `request`. */
export const missedIn = (request?: string) => (draft.missed?.request === request ? draft.missed : undefined);
