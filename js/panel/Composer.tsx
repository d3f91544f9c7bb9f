import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Box, formatted, Icon, IconButton, icons, Image, Problem, useLoaded } from "./controls.tsx";
import { call } from "./daemon.ts";
import { attach, copy, edit, fail, leave, outgoing, send } from "./draft.ts";
import { tellPage } from "./page.ts";
import { Heading, Places } from "./Picked.tsx";
import { state } from "./state.ts";
import { agentName, lang, t } from "./strings.ts";
import { statusOf, Targets } from "./Targets.tsx";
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

export function Composer() {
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
      <Heading open={drawer === "places"} onToggle={toggle("places")} onScope={focusField} />
      {pick && (drawer === "places" || pick.summaries[0]?.unknown) && <Places pick={pick} />}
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
      {pictures.length > 0 && <Attachments />}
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
      {drawer === "preview" ? (
        <Preview />
      ) : drawer === "targets" || mustChoose ? (
        <Targets chosen={view?.target} onChoose={choose} />
      ) : (
        target?.problem && <p class="note warn">{formatted(target.problem[lang])}</p>
      )}
    </div>
  );
}

function Attachments() {
  return (
    <ul class="attachments">
      {state.pictures.map((picture, index) => (
        <li key={picture.hash}>
          <Image picture={picture} label={t("panel.image", index + 1)} />
          <IconButton
            icon={icons.close}
            label={t("panel.removeImage", index + 1)}
            onClick={() => edit({ pictures: state.pictures.filter((other) => other !== picture) })}
          />
        </li>
      ))}
    </ul>
  );
}

function Preview() {
  const body = outgoing();
  const { value, error } = useLoaded(() => call("preview", body), [JSON.stringify([body, state.pick?.findings])]);
  const screenshot = body.pictures?.find(({ kind }) => kind === "before");
  return (
    <section class="preview wide" tabIndex={0} aria-label={t("panel.preview")}>
      <h2>{t("panel.message")}</h2>
      <pre>{value?.message ?? error?.message}</pre>
      <h2>{t("panel.report")}</h2>
      {screenshot && <Image picture={screenshot} label={t("panel.screenshot")} />}
      <pre class="dim">{value?.report.slice(value.message.length).trim()}</pre>
    </section>
  );
}
