// The foot of the notes: the conversation that they will go to, and the buttons that send them.
import { useState } from "preact/hooks";
import type { Note, Request, Submit } from "../../wire.gen.ts";
import type { Action } from "../cards/action.ts";
import { formatted } from "../controls.tsx";
import { call } from "../daemon.ts";
import { draft, edit } from "../draft.ts";
import { IconButton, icons } from "../later-controls.tsx";
import { t as detailsText } from "../later-strings.ts";
import { tellPage } from "../page.ts";
import { Preview } from "../Preview.tsx";
import { follow, submission, toClipboard } from "../send.ts";
import { state, update } from "../state.ts";
import { lang } from "../strings.ts";
import { chosenTarget, TargetButton, Targets } from "../Targets.tsx";
import { NEW_NOTE } from "../typed.ts";
import { t } from "./words.ts";

const idsOf = (notes: Note[]) => notes.map(({ id }) => id);

/** The notes that the user sees go, and none that another tab adds meanwhile. */
function reviewOf(notes: Note[]): Submit {
  if (draft.fields?.[NEW_NOTE]?.text.trim()) throw new Error(t("review.unfinished"));
  return submission({ text: "", notes: idsOf(notes), to: state.view?.target });
}

function show(request: Request) {
  tellPage({ type: "stop-picking" });
  edit({ noteList: undefined });
  update({ mode: "following" });
  follow(request);
}

export function SendNotes({ notes, action }: { notes: Note[]; action: Action }) {
  const [drawer, setDrawer] = useState<"targets" | "preview">();
  const toggle = (name: typeof drawer) => setDrawer(drawer === name ? undefined : name);
  const { origin } = state;
  const target = chosenTarget();
  const fitting = state.view?.notesThatFit ?? 0;
  const send = (some: Note[]) => action.on(async () => show(await call("submit", reviewOf(some))));
  const copy = (visible: Promise<void>) => toClipboard(visible.then(() => call("copy", reviewOf(notes)))).then(show);
  const choose = (to: string) => action.on(() => call("choose", { origin, to }).then(() => setDrawer(undefined)))();
  return (
    <>
      <footer class="actions">
        <TargetButton
          mustChoose={!!state.view?.conversations.length}
          open={drawer === "targets"}
          onToggle={() => toggle("targets")}
        />
        <IconButton
          icon={icons.eye}
          label={detailsText("details.showPreview")}
          aria-pressed={drawer === "preview"}
          onClick={() => toggle("preview")}
        />
        <IconButton icon={icons.copy} label={t("review.copy")} onClick={action.early(copy)} />
        <button class="primary" onClick={send(notes)}>
          {notes.length === 1 ? t("review.sendOne") : t("review.send", notes.length)}
        </button>
      </footer>
      {action.problem && fitting > 0 && fitting < notes.length && (
        <div class="actions fitting">
          <button onClick={send(notes.slice(0, fitting))}>{t("review.sendFirst", fitting)}</button>
        </div>
      )}
      {drawer === "preview" && (
        <Preview body={{ origin, lang, key: "", text: "", notes: idsOf(notes), to: target?.id }} about={notes} />
      )}
      {drawer === "targets" && <Targets chosen={target?.id} onChoose={choose} />}
      {!drawer && target?.problem && <p class="note warn">{formatted(target.problem[lang])}</p>}
    </>
  );
}
