// What the user's keys and buttons, and the panel's messages, set off. Most of it is in code that loads when needed.
import type { ToPicker } from "../protocol.ts";
import { aim, startAiming } from "./aim.ts";
import { placeLauncher, settings } from "./launcher.ts";
import { launcher, tellUnread } from "./overlay.ts";
import { state } from "./state.ts";
import { thisTab } from "./tab.ts";

type Session = typeof import("./session.ts");

let session: Session | undefined;
let loading: Promise<Session> | undefined;

/** Acts at once if the session's code is there, and otherwise when it comes, in order. */
export function withSession(act: (session: Session) => unknown) {
  if (session) return void act(session);
  loading ??= import("./session.ts");
  loading.then(
    (loaded) => act((session = loaded)),
    () => {
      loading = undefined;
      tellUnread();
    },
  );
}

export function leave() {
  aim(false);
  if (loading) withSession((loaded) => loaded.leave());
}

export function toggleAiming() {
  if (state.aiming === "on") return aim(false);
  if (state.phase === "composing") leave();
  startAiming();
}

export const showHistory = () => withSession((loaded) => loaded.showHistory());

export function showMenu() {
  const anchor = launcher.getBoundingClientRect();
  leave();
  settings().then((module) => module.openMenu(anchor, placeLauncher), tellUnread);
}

export function hear(message: ToPicker) {
  const showsNothing = message.type === "ready" || (message.type === "layout" && message.phase === "hidden");
  if (message.type === "not-resumed") thisTab().resuming = false;
  else if (loading || !showsNothing) withSession((loaded) => loaded.hear(message));
}
