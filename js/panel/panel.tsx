// The frame's entry: it listens to the picker and the daemon, and draws.
import { render } from "preact";
import type { PageError, Shot, ToPanel } from "../protocol.ts";
import { MaxPageErrors, type Request, type Unsent, type View } from "../wire.gen.ts";
import { App } from "./App.tsx";
import { compose, leave, restore, screenshot, select } from "./box.ts";
import { call, connect } from "./daemon.ts";
import { edit, restored, save } from "./draft.ts";
import { acceptMissed, addMissed } from "./missed.ts";
import { tellPage } from "./page.ts";
import { onUpdate, state, update } from "./state.ts";
import { lang } from "./strings.ts";

const MAX_ERROR_CHARS = 2000;

/** Later than this, a picture of the page no longer shows what one request did. */
const CAPTURE_WITHIN_MS = 30_000;

/** The requests whose "after" picture was asked for, by the id of their pick. */
const capturing = new Map<string, { id: string; until: number }>();
const asked = new Set<string>();

/** The page says that it was reloaded while the panel had the keys. */
let resuming = false;

function resume(stored: Unsent) {
  restore(stored, resuming);
  // The daemon's copy, which the page cannot fake, must agree that a field was being typed in.
  if (resuming && (stored.pickId || stored.typingOn)) acceptMissed(stored.typingOn);
  const goesOn = resuming && (state.mode === "composing" || stored.typingOn);
  if (goesOn) return;
  edit({ typingOn: undefined });
  tellPage({ type: "not-resumed" });
}

function showView(view: View, stored?: Unsent) {
  // A copy, since the card of a request just sent is added to it before the daemon tells of that.
  update({ view: { ...view, requests: [...view.requests] } });
  if (stored && !restored) resume(stored);
  // The search of the source ends after the pick is made.
  if (view.pick && view.pick.id === state.pick?.id) update({ pick: view.pick });
  askForAfter(view.requests.findLast((request) => request.changes?.files?.length));
}

const isUndone = (request: Request) => request.changes?.files?.some((file) => file.undone);

function askForAfter(request: Request | undefined) {
  if (!request?.pickId || request.origin !== state.origin || asked.has(request.id)) return;
  asked.add(request.id);
  const late = Date.now() - Date.parse(request.updated) > CAPTURE_WITHIN_MS;
  if (late || isUndone(request) || request.pictures?.some(({ kind }) => kind === "after")) return;
  capturing.set(request.pickId, { id: request.id, until: Date.now() + CAPTURE_WITHIN_MS });
  tellPage({ type: "capture", id: request.pickId });
}

/** A second picture replaces the first: a slow dev server shows the edit late. */
function afterPicture({ data, caveats, id: pickId = "" }: Shot) {
  const { id, until = 0 } = capturing.get(pickId) ?? {};
  const request = state.view?.requests.find((each) => each.id === id);
  if (!data || !request || isUndone(request) || Date.now() > until) return;
  call("upload", { kind: "after", data, caveats, id }).catch(() => {});
}

function pageErrors(errors: PageError[]): PageError[] {
  return errors.slice(-MaxPageErrors).map(({ source, message, at }) => ({
    source: source === "build" ? source : "console",
    message: String(message).slice(0, MAX_ERROR_CHARS),
    at: Number(at),
  }));
}

// Any script in the page can send these, so none of them acts for the user.
function hear(message: ToPanel) {
  switch (message.type) {
    case "hello":
      tellPage({ type: "ready" });
      return update({ greetings: state.greetings + 1 });
    case "compose":
      return compose(message.again === true);
    case "keys":
      return addMissed(String(message.keys));
    case "selection":
      return select(message.serial, message.selection);
    case "picture":
      return message.kind === "after" ? afterPicture(message) : screenshot(message);
    case "errors":
      return Array.isArray(message.errors) && update({ pageErrors: pageErrors(message.errors.filter(Boolean)) });
    case "history":
      return leave("history");
    case "close":
      return leave();
  }
}

addEventListener("message", ({ source, origin, data }: MessageEvent<ToPanel | undefined>) => {
  if (source !== parent || !data) return;
  if (data.type === "hello" && !state.origin) {
    update({ origin, tab: String(data.tab) });
    resuming = data.resuming === true;
    connect({ view: showView, opened: save });
  }
  if (origin !== state.origin) return;
  void hear(data);
});

// A page that the Back button brings back has a draft older than the daemon's copy.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

document.documentElement.lang = lang === "pt" ? "pt-BR" : lang;
onUpdate(() => render(<App />, document.body));
