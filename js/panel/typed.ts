// What is typed on cards, in this tab or in one that has been closed.
import type { Left } from "../wire.gen.ts";
import { call } from "./daemon.ts";
import { draft, edit, keyAfterChange } from "./draft.ts";
import { leftOn } from "./followed.ts";
import { missedIn } from "./missed.ts";
import { state, update } from "./state.ts";

export function setField(id: string, text: string, untouched = false) {
  const own = draft.fields?.[id];
  edit({ typingOn: id, fields: { ...draft.fields, [id]: { text, untouched, key: keyAfterChange(own?.key) } } });
  if (!own) forget(leftOn(id));
}

export function dropField(id: string) {
  const { [id]: own, ...fields } = draft.fields ?? {};
  edit({ typingOn: undefined, fields, missed: missedIn(id) ? undefined : draft.missed });
  if (!own) forget(leftOn(id));
}

export function forget(left: Left | undefined) {
  if (!left) return;
  update({ view: { ...state.view!, left: state.view!.left?.filter((other) => other !== left) } });
  call("forget", { origin: state.origin, left }).catch(() => {});
}
