// The foot of the request box: its conversation, its buttons, and the drawers that they open.
import { attach } from "./attach.ts";
import { AttachButton } from "./Attachments.tsx";
import { fail, leave } from "./box.ts";
import type { Drawer } from "./Composer.tsx";
import { formatted } from "./controls.tsx";
import { IconButton, icons } from "./later-controls.tsx";
import { call } from "./daemon.ts";
import { whyDeclined } from "./edit/flow.ts";
import { t as editText } from "./edit/words.ts";
import { t } from "./later-strings.ts";
import { KEEP_KEYS } from "./notes/KeepButton.tsx";
import { Preview } from "./Preview.tsx";
import { copy, outgoing } from "./send.ts";
import { state } from "./state.ts";
import { agentName, lang } from "./strings.ts";
import { chosenTarget, TargetButton, Targets } from "./Targets.tsx";
import { requireVisible } from "./require-visible.ts";

interface Props {
  drawer?: Drawer;
  onToggle(drawer: Drawer): void;
  onChosen(): void;
}

export function Footer({ drawer, onToggle, onChosen }: Props) {
  const { view, pick } = state;
  const target = chosenTarget();
  const mustChoose = !target && !!view?.conversations.length && !!pick && view.pick?.id === pick.id;
  const showsTargets = drawer === "targets" || mustChoose;
  const why = whyDeclined();
  function choose(to: string) {
    requireVisible()
      .then(() => call("choose", { origin: state.origin, to }))
      .then(onChosen, fail);
  }
  return (
    <>
      <div role="status">
        {why && (
          <p class="note declined">
            {formatted(why)} <b>{editText("edit.enterAsks", KEEP_KEYS)}</b>
          </p>
        )}
        {view?.closed && <p class="note warn">{t("details.closed", agentName(view.closed.agent), view.closed.name)}</p>}
      </div>
      <footer>
        <TargetButton mustChoose={mustChoose} open={showsTargets} onToggle={() => onToggle("targets")} />
        <AttachButton onFiles={attach} />
        <IconButton
          icon={icons.eye}
          label={t("details.showPreview")}
          aria-pressed={drawer === "preview"}
          onClick={() => onToggle("preview")}
        />
        <IconButton icon={icons.copy} label={t("details.copy")} onClick={copy} />
        <IconButton icon={icons.history} label={t("details.history")} onClick={() => leave("history")} />
      </footer>
      {drawer === "preview" ? (
        <Preview body={outgoing()} about={pick?.findings} />
      ) : showsTargets ? (
        <Targets chosen={view?.target} onChoose={choose} />
      ) : (
        target?.problem && <p class="note warn">{formatted(target.problem[lang])}</p>
      )}
    </>
  );
}
