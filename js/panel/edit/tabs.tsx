import type { EditKind } from "../../wire.gen.ts";
import { draft, edit } from "../draft.ts";
import { state, update } from "../state.ts";
import { editors } from "./editors.ts";
import { focusField } from "./flow.ts";
import { isMidSentence, startAfresh } from "./guard.ts";
import { t } from "./words.ts";

function choose(editing?: EditKind) {
  startAfresh();
  edit({ editing });
  update({ problem: "" });
  focusField();
}

/** The page asks for this, so it is refused while the user is typing something else. */
export function openByDoubleClick() {
  if (state.mode === "composing" && !state.sending && !isMidSentence()) choose("text");
}

function moveFocus(event: KeyboardEvent) {
  const tabs = [...(event.currentTarget as HTMLElement).children] as HTMLElement[];
  const at = tabs.indexOf(event.target as HTMLElement);
  const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  tabs.at(to % tabs.length)!.focus();
}

export function Tabs() {
  return (
    <div class="tabs" role="tablist" aria-label={t("edit.tabs")} onKeyDown={moveFocus}>
      {[{ kind: undefined, label: t("edit.ask") }, ...editors].map(({ kind, label }) => (
        <button
          key={label}
          role="tab"
          aria-selected={kind === draft.editing}
          tabIndex={kind === draft.editing ? 0 : -1}
          onClick={() => choose(kind)}
        >
          {label}
        </button>
      ))}
    </div>
  );
}
