// The field in which a note is corrected, or a new one about the whole page is typed.
import type { Note, Picture } from "../../wire.gen.ts";
import { attachTo } from "../attach.ts";
import { AttachButton, Attachments } from "../Attachments.tsx";
import type { Action } from "../cards/action.ts";
import { CardField } from "../cards/fields.tsx";
import { takeFiles } from "../controls.tsx";
import { call } from "../daemon.ts";
import { newKey } from "../draft.ts";
import { fieldOf } from "../followed.ts";
import { state } from "../state.ts";
import { dropField, NEW_NOTE, setField, setFieldPictures } from "../typed.ts";
import { keepNote } from "./keep.ts";
import { readBookmark } from "./page.ts";
import { t } from "./words.ts";

interface Props {
  id: string;
  action: Action;
  label: string;
  sendLabel: string;
  save(text: string, pictures: Picture[]): Promise<unknown>;
}

function NoteField({ id, action, save, ...labels }: Props) {
  const pictures = () => fieldOf(id)?.pictures ?? [];
  const setPictures = (all: Picture[]) => setFieldPictures(id, all);
  const attach = (files: File[]) => action.early(() => attachTo(files, pictures, setPictures))();
  function dropOnEscape(event: KeyboardEvent) {
    if (event.key !== "Escape" || id === NEW_NOTE) return;
    event.preventDefault();
    dropField(id);
  }
  return (
    <div
      class="note-field"
      onPaste={(event) => takeFiles(event, event.clipboardData, attach)}
      onDrop={(event) => takeFiles(event, event.dataTransfer, attach)}
      onDragOver={(event) => event.dataTransfer?.types.includes("Files") && event.preventDefault()}
    >
      <CardField
        {...labels}
        id={id}
        action={action}
        text={fieldOf(id)?.text ?? ""}
        onText={(typed) => (typed || id !== NEW_NOTE || pictures().length ? setField(id, typed) : dropField(id))}
        onKey={dropOnEscape}
        send={(text) => save(text, pictures())}
      >
        <AttachButton onFiles={attach} />
      </CardField>
      <Attachments pictures={pictures()} onChange={setPictures} />
    </div>
  );
}

export function NewNote({ action }: { action: Action }) {
  async function save(text: string, pictures: Picture[]) {
    const key = fieldOf(NEW_NOTE)?.key ?? newKey();
    await keepNote({ text, pictures, key, ...(await readBookmark("page")) });
  }
  return <NoteField id={NEW_NOTE} action={action} label={t("review.new")} sendLabel={t("review.add")} save={save} />;
}

export function startEditing({ id, text, pictures = [] }: Note) {
  const references = pictures.filter(({ kind }) => kind === "reference");
  setField(id, text, true, references);
}

export function NoteEditor({ note: { id, number }, action }: { note: Note; action: Action }) {
  const save = (text: string, references: Picture[]) =>
    call("editNote", { origin: state.origin, id, text, references });
  return (
    <NoteField id={id} action={action} label={t("review.editing", number)} sendLabel={t("review.save")} save={save} />
  );
}
