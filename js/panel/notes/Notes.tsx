// The app's notes, above the cards: one line with the button that sends them, or the whole list.
import { useEffect, useState } from "preact/hooks";
import type { Note, Pin } from "../../wire.gen.ts";
import { leave } from "../box.ts";
import { type Action, useAction } from "../cards/action.ts";
import { Icon, Problem } from "../controls.tsx";
import { call } from "../daemon.ts";
import { draft, edit, newKey } from "../draft.ts";
import { IconButton, icons } from "../later-controls.tsx";
import { t as detailsText } from "../later-strings.ts";
import { tellPage } from "../page.ts";
import { state, update } from "../state.ts";
import { keepNote } from "./keep.ts";
import { List } from "./List.tsx";
import { NewNote } from "./NoteField.tsx";
import { SendNotes } from "./SendNotes.tsx";
import { countOfNotes, t } from "./words.ts";

/** Notes may wait for days. The daemon looks for conversations only for this long after the user was at them. */
const ATTENTION_MS = 30_000;

let attentionTimer: ReturnType<typeof setTimeout> | undefined;

function attend() {
  clearTimeout(attentionTimer);
  attentionTimer = setTimeout(() => update({ atNotes: false }), ATTENTION_MS);
  if (!state.atNotes) update({ atNotes: true });
}

export const isListOpen = () => draft.noteList === "open" && (!!state.view?.notes || state.mode === "history");

/** The history always has the notes, so that the first can be one with no element. */
export const areNotesShown = () => state.mode === "history" || (!!state.view?.notes && draft.noteList !== "hidden");

/** Esc folds the list, and then hides the notes. The history it closes at once. */
function escape(event: KeyboardEvent) {
  if (event.key !== "Escape" || event.isComposing || event.defaultPrevented) return;
  tellPage({ type: "stop-picking" });
  edit({ noteList: isListOpen() || state.mode === "history" ? undefined : "hidden" });
  if (state.mode !== "history") event.preventDefault();
}

interface Removed {
  note: Note;
  pin: Pin;
}

export function Notes() {
  const notes = state.view?.notes ?? [];
  const action = useAction();
  const [removed, setRemoved] = useState<Removed>();
  const open = isListOpen();
  useEffect(attend, [notes.length]);
  async function remove(note: Note) {
    const pin = state.view!.pins!.find(({ number }) => number === note.number)!;
    // The last note would take the list with it, and so the way back.
    if (notes.length === 1) leave("history");
    await call("removeNote", { origin: state.origin, id: note.id });
    setRemoved({ note, pin });
  }
  return (
    <section
      class="review"
      aria-label={t("review.title")}
      aria-busy={action.busy}
      onKeyDown={escape}
      onPointerMove={attend}
      onFocusIn={attend}
    >
      <Head count={notes.length} open={open} />
      {open && notes.length > 0 && <List notes={notes} action={action} onRemove={remove} />}
      <div role="status">
        {open && removed && <BringBack {...removed} action={action} onDone={() => setRemoved(undefined)} />}
      </div>
      {open && <NewNote action={action} />}
      <Problem>{action.problem}</Problem>
      {notes.length > 0 && <SendNotes notes={notes} action={action} />}
    </section>
  );
}

function Head({ count, open }: { count: number; open: boolean }) {
  return (
    <div class="head">
      <h2>
        <button class="summary" aria-expanded={open} onClick={() => edit({ noteList: open ? undefined : "open" })}>
          <Icon path={icons.note} />
          <b>{count ? countOfNotes(count) : t("review.title")}</b>
          <Icon path={icons.down} />
        </button>
      </h2>
      {state.mode !== "history" && (
        <>
          <IconButton icon={icons.history} label={detailsText("details.history")} onClick={() => leave("history")} />
          <IconButton icon={icons.hide} label={t("review.hide")} onClick={() => edit({ noteList: "hidden" })} />
        </>
      )}
    </div>
  );
}

function BringBack({ note, pin, action, onDone }: Removed & { action: Action; onDone(): void }) {
  const [key] = useState(newKey);
  const { text, pickId, all, pictures, page, id } = note;
  const keep = () => keepNote({ text, pickId, all, pictures, key: `${key} ${id}`, setting: page, bookmark: pin });
  return (
    <div class="offer">
      <span class="dim">{t("review.removed", note.number)}</span>
      <button onClick={action.on(() => keep().then(onDone))}>{t("review.bringBack")}</button>
    </div>
  );
}
