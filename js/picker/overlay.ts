// The picker's own nodes, in one shadow root.
import { t } from "./config.ts";
import { h, HOST, screenRect } from "./dom.ts";
import { styles } from "./styles.ts";

export const host = document.createElement(HOST);
export const shadow = host.attachShadow({ mode: "open" });

/** Takes the pointer while a request is typed. */
export const shield = h("div", { className: "shield", hidden: true });
export const shapes = h("div", { className: "shapes" });
export const pill = h("div", { className: "pill", hidden: true });
const toast = h("div", { className: "toast", role: "status", hidden: true });
const spoken = h("div", { className: "spoken", role: "status" });
/** It has no size of its own, because even a clear layer above the panel counts as covering it. */
const marks = h("div", { className: "marks", popover: "manual" }, shield, shapes, pill, toast, spoken);

export const trail = h("nav", { hidden: true });
export const frame = h("iframe", { allow: "clipboard-write", hidden: true });
export const dialog = h("dialog", { popover: "manual" }, trail, frame);
export const launcher = h("aside", { className: "launcher", popover: "manual", ariaLabel: "aponta" });

/** Events on our nodes are stopped at the window, before the app hears them, and so buttons are run from there. */
export const actions = new WeakMap<EventTarget, () => void>();

export function button(properties: Partial<HTMLButtonElement>, action: () => void, ...children: (Node | string)[]) {
  const element = h("button", properties, ...children);
  actions.set(element, action);
  return element;
}

export function mount() {
  dialog.ariaLabel = frame.title = t("picker.panel");
  addStyles(styles);
  shadow.append(launcher, marks, dialog);
  host.style.cssText = "display:contents!important";
  // Dialog libraries hide the rest of the page from screen readers, but for live regions.
  host.ariaLive = "off";
}

const watcher = new MutationObserver(wake);

/** Puts our nodes in <body>, where hydration passes over a foreign node. Routers that replace the body take them along. */
export function wake() {
  if (host.isConnected || !document.body) return;
  document.body.append(host);
  for (const parent of [document.documentElement, document.body]) watcher.observe(parent, { childList: true });
  undoZoom();
  float(launcher);
}

/** Even the top layer inherits the page's CSS zoom, whereas our nodes are placed in the viewport's pixels. */
export function undoZoom() {
  host.style.setProperty("zoom", String(1 / (host.parentElement?.currentCSSZoom ?? 1)), "important");
}

/** A constructed sheet needs no nonce under a Content Security Policy. */
export function addStyles(text: string) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  shadow.adoptedStyleSheets.push(sheet);
}

/** Puts the marks above whatever the app has put in the top layer since, and the panel above the marks. */
export function raise() {
  if (!host.isConnected) return;
  undoZoom();
  for (const layer of dialog.matches(":popover-open") ? [marks, dialog] : [marks]) {
    layer.togglePopover(false);
    float(layer);
  }
}

/** Showing a dialog moves the focus to its first control, unless it is inert just then. */
export function float(layer: HTMLElement) {
  layer.inert = true;
  layer.togglePopover(true);
  layer.inert = false;
}

let toastTimer: number | undefined;

/** Shows a line at the top of the page for a few seconds; an empty one clears it. */
export function tell(words: string) {
  clearTimeout(toastTimer);
  toast.hidden = !words;
  toast.textContent = words;
  const { x, y, width } = screenRect();
  toast.style.cssText = `left:${x + width / 2}px;top:${y + 12}px;max-width:${width - 16}px`;
  if (words) toastTimer = window.setTimeout(() => tell(""), 6000);
}

export const tellUnread = () => tell(t("picker.unread"));

export function announce(words: string) {
  spoken.textContent = words;
}
