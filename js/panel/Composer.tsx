import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { fail } from "./box.ts";
import { Box, Problem, takeFiles } from "./controls.tsx";
import { draft, editRequest, restored } from "./draft.ts";
import { holdFocus } from "./focus.ts";
import { later, loadLater } from "./load-later.ts";
import { tellPage } from "./page.ts";
import { state, update } from "./state.ts";
import { t } from "./strings.ts";

export type Drawer = "places" | "targets" | "preview";

const relatives = { ArrowUp: "parent", ArrowDown: "child", ArrowLeft: "previous", ArrowRight: "next" } as const;

/** Arrows walk the page while there is no text for them to move in; Alt+Up and Alt+Down always do. */
function walk(event: KeyboardEvent) {
  const to = relatives[event.key as keyof typeof relatives];
  if (!to || (draft.text && !(event.altKey && (to === "parent" || to === "child")))) return;
  event.preventDefault();
  tellPage({ type: "walk", to });
}

const attach = (files: File[]) => loadLater().then((loaded) => loaded.attach(files), fail);

function type(text: string) {
  editRequest({ text });
  if (state.pick) update({ problem: "" });
}

const send = (asNote?: boolean) => loadLater().then((loaded) => (asNote ? loaded.keepBox() : loaded.send()), fail);

function useFocusedField() {
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => holdFocus(() => field.current!.focus()), []);
  // Text left from another element is selected, so that typing replaces it. Text for this one goes on.
  const typed = useRef(false);
  useLayoutEffect(() => {
    const box = field.current!;
    box.oninput = () => (typed.current = true);
    if (!typed.current) box.setSelectionRange(state.otherElement ? 0 : box.value.length, box.value.length);
  }, [state.otherElement, restored]);
  return field;
}

/** The field takes keys at once. The parts round it load while the pick is being checked. */
export function Composer() {
  const [drawer, setDrawer] = useState<Drawer>();
  const field = useFocusedField();
  const { pick } = state;
  const toggle = (name: Drawer) => setDrawer(drawer === name ? undefined : name);

  const focusField = () => field.current?.focus();
  function backToBox() {
    setDrawer(undefined);
    focusField();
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
      onPaste={(event) => takeFiles(event, event.clipboardData, attach)}
      onDrop={(event) => takeFiles(event, event.dataTransfer, attach)}
      onDragOver={(event) => event.dataTransfer?.types.includes("Files") && event.preventDefault()}
    >
      {later ? (
        <later.Heading open={drawer === "places"} onToggle={() => toggle("places")} onScope={focusField} />
      ) : (
        <header />
      )}
      {later && pick && (drawer === "places" || pick.summaries[0]?.unknown) && <later.Places pick={pick} />}
      <Box
        field={field}
        label={t("panel.request")}
        placeholder={t("panel.placeholder")}
        sendLabel={t("panel.send")}
        value={draft.text}
        busy={state.sending}
        onText={type}
        onSend={send}
        onKey={walk}
      >
        {later && <later.KeepButton />}
      </Box>
      {later && <later.Offers onDone={focusField} />}
      {later && <later.BoxAttachments />}
      <Problem>{state.problem}</Problem>
      {later ? <later.Footer drawer={drawer} onToggle={toggle} onChosen={backToBox} /> : <footer />}
    </div>
  );
}
