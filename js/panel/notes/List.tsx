// The notes that have not been sent, by page.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Note } from "../../wire.gen.ts";
import type { Action } from "../cards/action.ts";
import { joined } from "../cards/words.ts";
import { fieldOf } from "../followed.ts";
import { IconButton, icons } from "../later-controls.tsx";
import { NoteEditor, startEditing } from "./NoteField.tsx";
import { fromPage, goTo } from "./page.ts";
import { byPage, settingWords, subjectOf, t } from "./words.ts";

const PENCIL_ICON = "m3 13 .6-3L11 2.6 13.4 5 6 12.4zM9.5 4.1l2.4 2.4";

interface Props {
  action: Action;
  onRemove(note: Note): Promise<unknown>;
}

export function List({ notes, ...props }: Props & { notes: Note[] }) {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const row = list.current!.querySelector<HTMLElement>("[aria-current=true]");
    if (row) list.current!.scrollTop = row.offsetTop - list.current!.clientHeight / 2;
  }, [fromPage.clicked]);
  return (
    <div class="note-list" ref={list}>
      {byPage(notes).map(([route, ofPage]) => (
        <div key={route}>
          <h3 class="dim cut">{route || t("review.unknownPage")}</h3>
          <ul>
            {ofPage.map((note) => (
              <Row key={note.id} note={note} {...props} />
            ))}
          </ul>
        </div>
      ))}
    </div>
  );
}

function Row({ note, action, onRemove }: Props & { note: Note }) {
  const { id, number, text, page, pictures = [] } = note;
  const isEditing = !!fieldOf(id);
  const opener = useRef<HTMLButtonElement>(null);
  const wasEditing = useRef(false);
  // The field that had the keys has gone.
  useLayoutEffect(() => {
    if (wasEditing.current && document.hasFocus()) opener.current?.focus();
    wasEditing.current = isEditing;
  }, [isEditing]);
  if (isEditing) {
    return (
      <li data-note={number}>
        <span class="badge">{number}</span>
        <NoteEditor note={note} action={action} />
      </li>
    );
  }
  const attached = pictures.filter(({ kind }) => kind === "reference").length;
  const images = attached === 1 ? t("review.oneImage") : t("review.images", attached);
  return (
    <li data-note={number} aria-current={fromPage.clicked === number}>
      <button ref={opener} class="go" title={t("review.goTo")} onClick={action.on(async () => goTo(number))}>
        <span class="badge">{number}</span>
        <span class="lines">
          <span class="words">{text}</span>
          <span class="dim cut">{joined(subjectOf(note), settingWords(page), attached ? images : "")}</span>
          {fromPage.missing.includes(number) && <span class="why attention">{t("review.missing")}</span>}
        </span>
      </button>
      <IconButton icon={PENCIL_ICON} label={t("review.edit", number)} onClick={() => startEditing(note)} />
      <IconButton icon={icons.close} label={t("review.remove", number)} onClick={action.on(() => onRemove(note))} />
    </li>
  );
}
