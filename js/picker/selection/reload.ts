// Puts off a reload that a script asks for, such as the dev server's after an edit, until the user pauses in their
// typing. No script can catch the keys that come in a new page's first moments.
import { note } from "../journal.ts";

/** The page must not stay out of date for ever. */
const LONGEST_WAIT_MS = 15_000;

interface NavigateEvent extends Event {
  navigationType: string;
  userInitiated: boolean;
}

let typing = false;
/** Set while a reload waits. */
let timer: number | undefined;

function reload() {
  clearTimeout(timer);
  timer = undefined;
  typing = false;
  location.reload();
}

function putOffReload(event: Event) {
  const { navigationType, userInitiated, cancelable } = event as NavigateEvent;
  if (navigationType !== "reload") return;
  note({ type: "reloading" });
  if (!typing || userInitiated || !cancelable) return;
  event.preventDefault();
  timer ??= window.setTimeout(reload, LONGEST_WAIT_MS);
}

(window as { navigation?: EventTarget }).navigation?.addEventListener("navigate", putOffReload);

export function setTyping(now: boolean) {
  typing = now;
  if (!typing && timer) reload();
}
