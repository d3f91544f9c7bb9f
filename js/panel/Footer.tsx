// The foot of the request box: its conversation, its buttons, and the drawers that they open.
import { useRef } from "preact/hooks";
import { fail, leave } from "./box.ts";
import type { Drawer } from "./Composer.tsx";
import { formatted, Icon } from "./controls.tsx";
import { IconButton, icons } from "./later-controls.tsx";
import { call } from "./daemon.ts";
import { whyDeclined } from "./edit/flow.ts";
import { t as editText } from "./edit/words.ts";
import { t } from "./later-strings.ts";
import { Preview } from "./Preview.tsx";
import { attach, copy } from "./send.ts";
import { state, statusOf } from "./state.ts";
import { agentName, lang } from "./strings.ts";
import { Targets } from "./Targets.tsx";
import { requireVisible } from "./require-visible.ts";

interface Props {
  drawer?: Drawer;
  onToggle(drawer: Drawer): void;
  onChosen(): void;
}

export function Footer({ drawer, onToggle, onChosen }: Props) {
  const { view, pick } = state;
  const target = view?.conversations.find(({ id }) => id === view.target);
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
            {formatted(why)} <b>{editText("edit.enterAsks")}</b>
          </p>
        )}
        {view?.closed && <p class="note warn">{t("details.closed", agentName(view.closed.agent), view.closed.name)}</p>}
      </div>
      <footer>
        <button class="target" aria-expanded={showsTargets} onClick={() => onToggle("targets")}>
          <i class="dot" data-status={target && statusOf(target)} />
          <span class="cut">
            {target ? <b>{agentName(target.agent)}</b> : mustChoose ? t("details.choose") : t("details.noAgent")}
            {target && ` ${target.name}`}
          </span>
          <Icon path={icons.down} />
        </button>
        <AttachButton />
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
        <Preview />
      ) : showsTargets ? (
        <Targets chosen={view?.target} onChoose={choose} />
      ) : (
        target?.problem && <p class="note warn">{formatted(target.problem[lang])}</p>
      )}
    </>
  );
}

function AttachButton() {
  const chooser = useRef<HTMLInputElement>(null);
  return (
    <>
      <IconButton icon={icons.image} label={t("details.attach")} onClick={() => chooser.current?.click()} />
      <input
        ref={chooser}
        type="file"
        accept="image/png,image/jpeg,image/gif,image/webp"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          attach(currentTarget.files ?? []);
          currentTarget.value = "";
        }}
      />
    </>
  );
}
