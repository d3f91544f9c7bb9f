import catalogue from "../../../internal/text/catalogue/card.json";
import { translator } from "../../text.ts";
import type { Request, Step } from "../../wire.gen.ts";
import { state } from "../state.ts";
import { lang } from "../strings.ts";

export const t = translator(catalogue, lang);

export type Tone = "queued" | "active" | "attention" | "good" | "bad" | "quiet" | "answer";

export function stepName({ kind }: Step) {
  return {
    thinking: t("card.thinking"),
    reading: t("card.reading"),
    editing: t("card.editing"),
    running: t("card.running"),
    other: t("card.working"),
  }[kind];
}

function outcome({ changes }: Request): [string, Tone] {
  const files = changes?.files ?? [];
  const undone = files.filter((file) => file.undone).length;
  if (changes && !files.length && !changes.uncaptured?.length) return [t("card.answered"), "answer"];
  if (undone === 0) return [t("card.done"), "good"];
  const whole = undone === files.length && !changes?.uncaptured?.length;
  return whole ? [t("card.undone"), "quiet"] : [t("card.partlyUndone"), "attention"];
}

/** A request's state in a few words. */
export function headline(request: Request): [string, Tone] {
  const step = request.steps?.at(-1);
  switch (request.state) {
    case "waiting":
      return request.paused ? [t("card.paused"), "attention"] : [t("card.waiting"), "queued"];
    case "claimed":
      return [t("card.sending"), "active"];
    case "delivered":
      return [t("card.delivered"), "active"];
    case "working":
      return [step ? stepName(step) : t("card.working"), "active"];
    case "needs-you":
      return [t("card.needsYou"), "attention"];
    case "unconfirmed":
      return [t("card.unconfirmed"), "attention"];
    case "done":
      return outcome(request);
    case "failed":
      return [t("card.failed"), "bad"];
    case "cancelled":
      return [t("card.cancelled"), "quiet"];
    case "copied":
      return state.uncopied[request.id] ? [t("card.uncopied"), "attention"] : [t("card.copied"), "good"];
    case "dismissed":
      return [t("card.dismissed"), "quiet"];
  }
}

export function announcement(request: Request) {
  const detail = request.state === "working" ? request.steps?.at(-1)?.detail : request.why?.[lang];
  return [headline(request)[0], detail].filter(Boolean).join(": ");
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
