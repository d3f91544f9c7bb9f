// Makes notes: of the request box, of the list's own field, and of a note that was removed by mistake.
import type { KeepNote, Note } from "../../wire.gen.ts";
import { fail, leave, picked } from "../box.ts";
import { call } from "../daemon.ts";
import { draft, edit, usedKeys } from "../draft.ts";
import { tellPage } from "../page.ts";
import { clearBox, complete, isReadyToGo } from "../send.ts";
import { state, update } from "../state.ts";
import { within } from "../waiting.ts";
import { readBookmark } from "./page.ts";

/** The view with a new note comes within milliseconds. */
const VIEW_WAIT_MS = 1000;

export async function keepNote(body: Omit<KeepNote, "origin">): Promise<Note> {
  usedKeys.add(body.key);
  const note = await call("keepNote", { ...body, origin: state.origin });
  if (draft.noteList === "hidden") edit({ noteList: undefined });
  // Until then the panel may have nothing to show, and would close for a moment.
  await within(VIEW_WAIT_MS, () => state.view?.notes?.some(({ id }) => id === note.id));
  return note;
}

export function openList() {
  edit({ noteList: "open" });
  leave("history");
}

/** Ctrl+Enter. With no words, it goes to the notes that there are. */
export async function keepBox() {
  if (!draft.text.trim() && state.view?.notes) return openList();
  if (!isReadyToGo()) return;
  update({ sending: true, problem: "" });
  try {
    // The page is asked at once, before the user can have selected anything else.
    const marked = readBookmark("selection");
    const { text, pickId, all, key } = await complete();
    const note = await keepNote({ text, pickId, all, key, ...(await marked), pictures: draft.pictures });
    picked.sentAs = note.id;
    await addLateScreenshot(note);
    clearBox();
    // The page hears first that the box has closed.
    setTimeout(() => tellPage({ type: "notes", what: "kept", number: note.number }));
  } catch (error) {
    fail(error);
  }
  update({ sending: false });
}

/** One that came while the note was being kept went to the draft, which is about to be cleared. */
async function addLateScreenshot({ id, pictures = [] }: Note) {
  const screenshot = draft.pictures?.find(({ kind }) => kind === "before");
  if (!screenshot || pictures.some(({ kind }) => kind === "before")) return;
  const { origin, tab } = state;
  await call("picture", screenshot)
    .then(({ data }) => call("upload", { ...screenshot, data, id, origin, tab }))
    .catch(() => {});
}
