// Makes requests of the draft and of what is typed on cards.
import type { Copied, Request, Submit } from "../wire.gen.ts";
import { uploads } from "./attach.ts";
import { checkSelection, fail, leave, picked, SELECTION_WAIT_MS } from "./box.ts";
import { call } from "./daemon.ts";
import { draft, edit, newKey, usedKeys } from "./draft.ts";
import { closeCard, followed, isInUse } from "./followed.ts";
import { t } from "./later-strings.ts";
import { missedIn } from "./missed.ts";
import { tellPage } from "./page.ts";
import { state, update } from "./state.ts";
import { lang } from "./strings.ts";
import { requireVisible } from "./require-visible.ts";
import { within } from "./waiting.ts";

const SCREENSHOT_WAIT_MS = 1500;

/** The request that a card's button last asked for. A second try keeps its key, as a draft's does. */
let attempt = { about: "", key: "" };

/** A request that is made outside the box: a typed reply, a fix, or a review. */
export function submission(body: Omit<Submit, "key" | "lang" | "origin">): Submit {
  const about = JSON.stringify([body.text, body.pickId, body.replyTo, body.notes, body.flaw]);
  if (about !== attempt.about) attempt = { about, key: newKey() };
  const typed = draft.fields?.[body.replyTo ?? ""];
  const key = (typed?.text === body.text && typed.key) || attempt.key;
  usedKeys.add(key);
  return { ...body, origin: state.origin, tab: state.tab, lang, key };
}

/** The draft as it would be sent, to the conversation that the box names. */
export function outgoing(): Submit {
  const { origin, tab, view } = state;
  const { text, pickId, all, pictures, key = "" } = draft;
  return {
    origin,
    tab,
    text,
    pickId,
    all,
    pictures,
    key,
    lang,
    to: view?.pick?.id === pickId ? view?.target : undefined,
  };
}

/** Shows a new request's card in place of those that ended well. */
export function follow(request: Request) {
  attempt = { about: "", key: "" };
  for (const old of followed()) {
    if (old.id !== request.id && old.stage === "ended" && old.state !== "failed" && !isInUse(old)) closeCard(old);
  }
  // Until the view with its card arrives, this one keeps the panel from closing.
  if (state.view && !state.view.requests.some(({ id }) => id === request.id))
    state.view.requests.push({
      ...request,
      stage: "working",
      outcome: request.direct ? "checking" : "waiting",
      actions: [],
    });
  update();
}

/** A frame in a plain-HTTP page has no clipboard object, but the older command still works there. */
function copyByCommand(text: string) {
  if (navigator.clipboard) return false;
  function fill(event: ClipboardEvent) {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  }
  addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  removeEventListener("copy", fill);
  return copied;
}

/** Safari lets a click write only a clipboard item that was made at once, so the text goes in as a promise. */
export async function toClipboard(claim: Promise<Copied>) {
  const blob = claim.then(({ message }) => new Blob([message], { type: "text/plain" }));
  blob.catch(() => {});
  const write = async () => navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  const [{ request, message }, written] = await Promise.all([
    claim,
    write().then(
      () => true,
      () => false,
    ),
  ]);
  if (!written && !copyByCommand(message)) update({ uncopied: { ...state.uncopied, [request.id]: message } });
  return request;
}

/** Waits for what the user may have outrun: the selection, its check, the uploads, and briefly the screenshot. */
export async function complete(): Promise<Submit> {
  await requireVisible();
  await within(SELECTION_WAIT_MS, () => picked.selection || draft.outlined || state.mode !== "composing");
  await within(SCREENSHOT_WAIT_MS, () => picked.shot);
  await Promise.all([checkSelection(), uploads]);
  if (!draft.outlined) throw new Error(t("details.noSelection"));
  usedKeys.add(draft.key);
  return outgoing();
}

/** Whether the box's words can leave it now. If the user must do something first, the box says what. */
export function isReadyToGo(): boolean {
  if (state.sending) return false;
  const problem = missedIn() ? t("details.missedFirst") : draft.text.trim() ? "" : t("details.empty");
  if (problem) update({ problem });
  return !problem;
}

export function clearBox() {
  leave();
  edit({ text: "", pictures: [], key: undefined, about: undefined });
}

async function sendBy(route: (body: Promise<Submit>) => Promise<Request>) {
  if (!isReadyToGo()) return;
  update({ sending: true, problem: "" });
  try {
    const request = await route(complete());
    picked.sentAs = request.id;
    tellPage({ type: "keep", id: request.pickId! });
    clearBox();
    follow(request);
  } catch (error) {
    fail(error);
  }
  update({ sending: false });
}

export const send = () => sendBy(async (body) => call("submit", await body));
export const copy = () => sendBy((body) => toClipboard(body.then((ready) => call("copy", ready))));
