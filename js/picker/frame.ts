// Loads the panel's frame and carries messages to and from it.
import type { ToPanel, ToPicker } from "../protocol.ts";
import type { PageState } from "../wire.gen.ts";
import { type Config, config, lang } from "./config.ts";
import { dialog, frame } from "./overlay.ts";
import { pageState } from "./page-state.ts";
import { thisTab } from "./tab.ts";

const FIRST_WAIT = 3000;
const LONGEST_WAIT = 60_000;

export const link = {
  ready: false,
  /** The frame loaded something, and that something has stayed silent. */
  silent: false,
  blockedByPolicy: false,
};

let wait = FIRST_WAIT;
let timer: number | undefined;

export const panelOrigin = () => config.panel && new URL(config.panel).origin;

export function post(message: ToPanel) {
  if (link.ready) frame.contentWindow?.postMessage(message, panelOrigin()!);
}

/** Makes this the project whose panel is shown and whose places are read. */
export function turnTo({ id, root, cwd, next, vite, panel }: Config) {
  const isLoaded = panel === config.panel;
  Object.assign(config, { id, root, cwd, next, vite, panel });
  if (isLoaded) return;
  wait = FIRST_WAIT;
  link.silent = link.blockedByPolicy = false;
  load();
}

function load() {
  clearTimeout(timer);
  setReady(false);
  // Setting `src` on a frame that is in the page would add an entry to the app's history.
  frame.remove();
  if (!config.panel) return;
  const url = new URL(config.panel);
  url.searchParams.set("lang", lang());
  frame.src = url.href;
  dialog.append(frame);
}

/** Tries a silent frame again now, not at the end of its wait. */
export function retry() {
  if (link.silent && !link.blockedByPolicy) load();
}

function setReady(ready: boolean) {
  link.ready = ready;
  frame.hidden = !ready;
}

let sentState = "";
/** States are worked out one at a time, so that an older one never comes last. */
let sending: Promise<unknown> = Promise.resolve();

export function sendPageState() {
  sending = sending.then(pageState).then(postChanged, () => {});
}

function postChanged(state: PageState) {
  const text = JSON.stringify(state);
  if (text !== sentState) post({ type: "page", state });
  sentState = text;
}

export function sendKeys() {
  const tab = thisTab();
  if (!link.ready || !tab.keys) return;
  post({ type: "keys", keys: tab.keys });
  tab.keys = "";
  // The app may have taken the focus as it started.
  frame.focus();
}

export function watchPanel(hear: (message: ToPicker) => void) {
  frame.addEventListener("load", () => {
    if (!config.panel) return;
    setReady(false);
    const { id: tab, resuming } = thisTab();
    // A failed load leaves an error page of no known origin, and the greeting holds no secret.
    frame.contentWindow?.postMessage({ type: "hello", tab, resuming } satisfies ToPanel, "*");
    clearTimeout(timer);
    timer = window.setTimeout(() => {
      link.silent = true;
      wait = Math.min(wait * 2, LONGEST_WAIT);
      retry();
    }, wait);
  });
  addEventListener("securitypolicyviolation", ({ blockedURI, effectiveDirective, disposition }) => {
    if (effectiveDirective === "frame-src" && disposition === "enforce" && config.panel?.startsWith(blockedURI)) {
      link.blockedByPolicy = true;
    }
  });
  addEventListener(
    "message",
    (event: MessageEvent<ToPicker>) => {
      if (event.source !== frame.contentWindow || event.origin !== panelOrigin()) return;
      // The app's own listeners do not expect our messages.
      event.stopImmediatePropagation();
      if (event.data.type === "ready") {
        clearTimeout(timer);
        wait = FIRST_WAIT;
        link.silent = false;
        setReady(true);
        sendKeys();
        sentState = "";
        sendPageState();
      }
      hear(event.data);
    },
    true,
  );
}
