// What is typed on cards and in the list of notes, in this tab or in one that has been closed.
import type { Left, Picture } from "../wire.gen.ts";
import { call } from "./daemon.ts";
import { draft, edit, keyAfterChange } from "./draft.ts";
import { fieldOf, leftOn } from "./followed.ts";
import { missedIn } from "./missed.ts";
import { state, update } from "./state.ts";

/** The id of the field for a note about the whole page. */
export const NEW_NOTE = "new-note";

export function setField(id: string, text: string, untouched = false, pictures = fieldOf(id)?.pictures) {
  const own = draft.fields?.[id];
  edit({
    typingOn: id,
    fields: { ...draft.fields, [id]: { text, untouched, pictures, key: keyAfterChange(own?.key) } },
  });
  if (!own) forget(leftOn(id));
}

export const setFieldPictures = (id: string, pictures: Picture[]) =>
  setField(id, fieldOf(id)?.text ?? "", false, pictures);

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
