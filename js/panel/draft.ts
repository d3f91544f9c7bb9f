// What is typed in this tab and not yet sent. This module owns it; the daemon keeps a copy for after a reload.
import type { Picture, Unsent } from "../wire.gen.ts";
import { report } from "./daemon.ts";
import { update } from "./state.ts";

export let draft: Readonly<Unsent> = { origin: "", text: "" };

/** Until the daemon has given its copy, a save would overwrite words that we have not seen. */
export let restored = false;

/** The keys that a request may have by now. */
export const usedKeys = new Set<string | undefined>([undefined]);

export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * A key lasts through the typing and through a second try, whose first may have arrived with only its answer lost.
 * A change after a try makes another request, and so gets another key.
 */
export const keyAfterChange = (key?: string) => (usedKeys.has(key) ? newKey() : key);

export function save() {
  if (restored) report({ draft });
}

/** Changes the draft. What makes it another request goes through `editRequest`. */
export function edit(changes: Partial<Unsent>) {
  draft = { ...draft, ...changes };
  save();
  update();
}

export const editRequest = (changes: Partial<Unsent>) => edit({ ...changes, key: keyAfterChange(draft.key) });

export const references = ({ pictures = [] } = draft): Picture[] => pictures.filter(({ kind }) => kind === "reference");

/** Starts from the daemon's copy, with `changes` made to it. */
export function takeOver(stored: Unsent, changes: Partial<Unsent>) {
  restored = true;
  // The page before the reload may have tried to send any of these.
  for (const { key } of [stored, ...Object.values(stored.fields ?? {})]) usedKeys.add(key);
  draft = stored;
  edit(changes);
}
