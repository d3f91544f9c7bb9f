// The frame's entry: it listens to the picker and the daemon, and draws.
import { render } from "preact";
import type { ToPanel } from "../protocol.ts";
import type { Unsent, View } from "../wire.gen.ts";
import { App } from "./App.tsx";
import { compose, fail, leave, restore, screenshot, select } from "./box.ts";
import { connect } from "./daemon.ts";
import { edit, restored, save } from "./draft.ts";
import { loadLater } from "./load-later.ts";
import { acceptMissed, addMissed } from "./missed.ts";
import { tellPage } from "./page.ts";
import { askForCaptures, reportPage } from "./result.ts";
import { onUpdate, state, update } from "./state.ts";
import { lang } from "./strings.ts";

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
  askForCaptures(view);
  // A copy, since the card of a request just sent is added to it before the daemon tells of that.
  update({ view: { ...view, requests: [...view.requests] } });
  if (stored && !restored) resume(stored);
  // The search of the source ends after the pick is made.
  if (view.pick && view.pick.id === state.pick?.id) update({ pick: view.pick });
  if (stored) reportPage();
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
      return screenshot(message);
    case "page":
      return reportPage(message.state);
    case "history":
      return leave("history");
    case "close":
      return leave();
    default:
      return loadLater().then(({ hear }) => hear(message), fail);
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
