// What is typed on cards, in this tab or in one that has been closed.
import type { Field, Left } from "../wire.gen.ts";
import { call } from "./daemon.ts";
import { draft, edit, keyAfterChange } from "./draft.ts";
import { missedIn } from "./missed.ts";
import { state, update } from "./state.ts";

const leftOn = (id: string) => state.view?.left?.find(({ request }) => request === id);

/** The words on a request's card. Those of a closed tab stand in until the user changes or drops them. */
export const fieldOf = (id: string): Field | undefined => draft.fields?.[id] ?? leftOn(id);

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
