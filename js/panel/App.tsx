import { useLayoutEffect, useRef } from "preact/hooks";
import type { Phase } from "../protocol.ts";
import { leave } from "./box.ts";
import { Composer } from "./Composer.tsx";
import { watch } from "./daemon.ts";
import { draft } from "./draft.ts";
import { closeCard, followed } from "./followed.ts";
import { later, loadLater } from "./load-later.ts";
import { tellPage } from "./page.ts";
import { state } from "./state.ts";
import { t } from "./strings.ts";
import { isSteady } from "./visible.ts";

const WIDTH_PX = 384;
const WIDE_PX = 580;
// A frame that is not displayed has no layout to measure.
const LIKELY_HEIGHT_PX = 142;

function phaseNow(): Phase {
  if (state.mode !== "following") return state.mode;
  const stages = followed().map(({ stage }) => stage);
  const hasTray = (state.view?.notes && draft.noteList !== "hidden") || state.view?.looks || draft.letsAgentLook;
  const idle = hasTray ? "tray" : "hidden";
  return (["needs-you", "working", "ended"] as const).find((stage) => stages.includes(stage)) ?? idle;
}

function useLater(needed: boolean) {
  useLayoutEffect(() => {
    if (needed) loadLater().catch(() => {});
  }, [needed, state.offline]);
}

function useLayoutReports(phase: Phase) {
  const card = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const element = card.current!;
    const report = () => {
      const width = element.querySelector(".wide") ? WIDE_PX : WIDTH_PX;
      const height = Math.ceil(element.getBoundingClientRect().height) || LIKELY_HEIGHT_PX;
      tellPage({ type: "layout", phase, width, height });
    };
    report();
    const observer = new ResizeObserver(report);
    observer.observe(element);
    return () => observer.disconnect();
  }, [phase, state.greetings]);
  return card;
}

function escape(event: KeyboardEvent) {
  if (event.key !== "Escape" || event.isComposing || event.defaultPrevented) return;
  if (state.mode === "following") followed().forEach(closeCard);
  else leave();
}

addEventListener("keydown", escape);

export function App() {
  const phase = phaseNow();
  const { view } = state;
  useLater(phase !== "hidden" || !!(view?.checks || view?.measures || view?.notes || view?.revisits));
  const card = useLayoutReports(phase);
  watch(state.mode !== "following" || state.atNotes || followed().some(({ actions }) => actions.includes("move")));
  return (
    <main ref={card} data-phase={phase} data-steady={isSteady()}>
      <h1 class="unseen">aponta</h1>
      {phase === "composing" && (draft.editing ? later && <later.EditBox /> : <Composer />)}
      {later ? <later.Requests shown={phase !== "composing"} /> : phase !== "composing" && <div class="loading" />}
      <div role="status">{state.offline && <p class="note warn offline">{t("panel.offline")}</p>}</div>
    </main>
  );
}
