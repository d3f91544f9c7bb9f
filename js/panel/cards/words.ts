import catalogue from "../../../internal/text/catalogue/card.json";
import { translator } from "../../text.ts";
import type { Card, Outcome, Step, Target } from "../../wire.gen.ts";
import { state } from "../state.ts";
import { lang } from "../strings.ts";

export const t = translator(catalogue, lang);

export type Tone = "queued" | "active" | "attention" | "good" | "bad" | "quiet" | "answer" | "question";

export function stepName({ kind }: Step) {
  return {
    thinking: t("card.thinking"),
    reading: t("card.reading"),
    editing: t("card.editing"),
    running: t("card.running"),
    other: t("card.working"),
  }[kind];
}

const headlines: Record<Outcome, [string, Tone]> = {
  waiting: [t("card.waiting"), "queued"],
  held: [t("card.paused"), "attention"],
  sending: [t("card.sending"), "active"],
  delivered: [t("card.delivered"), "active"],
  working: [t("card.working"), "active"],
  "with-agent": [t("card.withAgent"), "answer"],
  "needs-you": [t("card.needsYou"), "attention"],
  unconfirmed: [t("card.unconfirmed"), "attention"],
  done: [t("card.done"), "good"],
  "done-with-error": [t("card.doneWithError"), "bad"],
  flawed: [t("card.flawed"), "attention"],
  asked: [t("card.asked"), "question"],
  "done-and-asked": [t("card.doneAndAsked"), "question"],
  "nothing-changed": [t("card.nothingChanged"), "answer"],
  answered: [t("card.answered"), "answer"],
  "wrote-outside": [t("card.wroteOutside"), "attention"],
  undone: [t("card.undone"), "quiet"],
  "partly-undone": [t("card.partlyUndone"), "attention"],
  failed: [t("card.failed"), "bad"],
  cancelled: [t("card.cancelled"), "quiet"],
  copied: [t("card.copied"), "good"],
  dismissed: [t("card.dismissed"), "quiet"],
  checking: [t("card.checking"), "active"],
  written: [t("card.written"), "good"],
  unchecked: [t("card.unchecked"), "answer"],
  "taken-back": [t("card.takenBack"), "attention"],
};

/** The daemon's outcome in words. Only the panel knows that the daemon is away, or that the clipboard refused. */
export function headline({ id, outcome, stage, steps }: Card): [string, Tone] {
  if (state.uncopied[id]) return [t("card.uncopied"), "attention"];
  const [general, tone] = headlines[outcome];
  const step = steps?.at(-1);
  const title = outcome === "working" && step ? stepName(step) : general;
  return state.offline && stage !== "ended" ? [t("card.lastKnown", title), "quiet"] : [title, tone];
}

export function announcement(request: Card) {
  const detail = request.state === "working" ? request.steps?.at(-1)?.detail : request.why?.[lang];
  return [headline(request)[0], detail].filter(Boolean).join(": ");
}

export const joined = (...parts: (string | undefined)[]) => parts.filter(Boolean).join(" · ");

/** What tells a conversation from another of the same agent. */
export function particulars({ started, lastPrompt }: Pick<Target, "started" | "lastPrompt">) {
  return joined(started && t("card.started", when(started)), lastPrompt && `“${lastPrompt}”`);
}

export function duration(milliseconds: number) {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function when(time: string) {
  const date = new Date(time);
  const today = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(
    document.documentElement.lang,
    today ? { timeStyle: "short" } : { month: "short", day: "numeric" },
  );
}
