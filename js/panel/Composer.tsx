import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Box, formatted, Icon, IconButton, icons, Problem } from "./controls.tsx";
import { call } from "./daemon.ts";
import { attach, copy, edit, fail, leave, send } from "./draft.ts";
import type * as Later from "./later.ts";
import { tellPage } from "./page.ts";
import { state, statusOf } from "./state.ts";
import { agentName, lang, t } from "./strings.ts";
import { requireVisible } from "./visible.ts";

type Drawer = "places" | "targets" | "preview";

const relatives = { ArrowUp: "parent", ArrowDown: "child", ArrowLeft: "previous", ArrowRight: "next" } as const;

/** Arrows walk the page while there is no text for them to move in; Alt+Up and Alt+Down always do. */
function walk(event: KeyboardEvent) {
  const to = relatives[event.key as keyof typeof relatives];
  if (!to || (state.text && !(event.altKey && (to === "parent" || to === "child")))) return;
  event.preventDefault();
  tellPage({ type: "walk", to });
}

function takeFiles(event: Event, transfer: DataTransfer | null) {
  // Office programs put a picture of the copied text beside the text itself.
  if (!transfer?.files.length || (transfer.types.includes("text/rtf") && transfer.getData("text/plain"))) return;
  event.preventDefault();
  attach(transfer.files);
}

function useFocusedField() {
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    const box = field.current!;
    const focus = () => document.activeElement === document.body && box.focus();
    box.focus();
    // Text left from another element is offered, and typing replaces it. Text cut off by a reload goes on.
    box.setSelectionRange(state.pick ? box.value.length : 0, box.value.length);
    addEventListener("focus", focus);
    return () => removeEventListener("focus", focus);
  }, []);
  return field;
}

/** The field takes keys at once. `later` has the parts round it, which come while the pick is being checked. */
export function Composer({ later }: { later?: typeof Later }) {
  const [drawer, setDrawer] = useState<Drawer>();
  const field = useFocusedField();
  const chooser = useRef<HTMLInputElement>(null);
  const { view, pick, text, pictures } = state;
  const toggle = (name: Drawer) => () => setDrawer(drawer === name ? undefined : name);
  const target = view?.conversations.find(({ id }) => id === view.target);
  const mustChoose = !target && !!view?.conversations.length && !!pick && view.pick?.id === pick.id;

  const focusField = () => field.current?.focus();
  function backToBox() {
    setDrawer(undefined);
    focusField();
  }
  function choose(to: string) {
    requireVisible()
      .then(() => call("choose", { origin: state.origin, to }))
      .then(backToBox, fail);
  }
  function closeDrawer(event: KeyboardEvent) {
    if (event.key !== "Escape" || event.isComposing || !drawer) return;
    event.preventDefault();
    backToBox();
  }

  return (
    <div
      class="composer"
      onKeyDown={closeDrawer}
      onPaste={(event) => takeFiles(event, event.clipboardData)}
      onDrop={(event) => takeFiles(event, event.dataTransfer)}
      onDragOver={(event) => event.dataTransfer?.types.includes("Files") && event.preventDefault()}
    >
      {later ? (
        <later.Heading open={drawer === "places"} onToggle={toggle("places")} onScope={focusField} />
      ) : (
        <header />
      )}
      {later && pick && (drawer === "places" || pick.summaries[0]?.unknown) && <later.Places pick={pick} />}
      <Box
        field={field}
        label={t("panel.request")}
        placeholder={t("panel.placeholder")}
        sendLabel={t("panel.send")}
        value={text}
        busy={state.sending}
        onText={(text) => edit({ text, problem: state.pick ? "" : state.problem })}
        onSend={send}
        onKey={walk}
      />
      {later && pictures.length > 0 && <later.Attachments />}
      <Problem>{state.problem}</Problem>
      <footer>
        <button class="target" aria-expanded={drawer === "targets" || mustChoose} onClick={toggle("targets")}>
          <i class="dot" data-status={target && statusOf(target)} />
          <span class="cut">
            {target ? <b>{agentName(target.agent)}</b> : mustChoose ? t("panel.choose") : t("panel.noAgent")}
            {target && ` ${target.name}`}
          </span>
          <Icon path={icons.down} />
        </button>
        <IconButton icon={icons.image} label={t("panel.attach")} onClick={() => chooser.current?.click()} />
        <IconButton
          icon={icons.eye}
          label={t("panel.preview")}
          aria-pressed={drawer === "preview"}
          onClick={toggle("preview")}
        />
        <IconButton icon={icons.copy} label={t("panel.copy")} onClick={copy} />
        <IconButton icon={icons.history} label={t("panel.history")} onClick={() => leave("history")} />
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
      </footer>
      {later && drawer === "preview" ? (
        <later.Preview />
      ) : later && (drawer === "targets" || mustChoose) ? (
        <later.Targets chosen={view?.target} onChoose={choose} />
      ) : (
        target?.problem && <p class="note warn">{formatted(target.problem[lang])}</p>
      )}
    </div>
  );
}
