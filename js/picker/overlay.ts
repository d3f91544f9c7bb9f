// The picker's own nodes, in one shadow root.
import { t } from "./config.ts";
import { h, HOST } from "./dom.ts";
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
const launcher = h("aside", { className: "launcher", ariaLabel: "aponta" });

/** Events on our nodes are stopped at the window, before the app hears them, and so buttons are run from there. */
export const actions = new WeakMap<EventTarget, () => void>();

export function button(properties: Partial<HTMLButtonElement>, action: () => void, ...children: (Node | string)[]) {
  const element = h("button", properties, ...children);
  actions.set(element, action);
  return element;
}

function iconButton(label: string, outline: string, action: () => void) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  path!.setAttribute("d", outline);
  svg!.append(path!);
  return button({ title: label, ariaLabel: label }, action, svg!);
}

const POINTER_ICON = "M5 13H4a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2h7a2 2 0 0 1 2 2v1M7 7l7.5 2.8-3.3 1.4-1.4 3.3z";
const CLOCK_ICON = "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2m0 3v3l2 1.5";

export function mount(shortcut: string, toggle: () => void, history: () => void) {
  launcher.append(
    iconButton(t("picker.pick", shortcut), POINTER_ICON, toggle),
    iconButton(t("picker.history"), CLOCK_ICON, history),
  );
  showPressed(false);
  dialog.ariaLabel = frame.title = t("picker.panel");
  addStyles(styles);
  shadow.append(launcher, marks, dialog);
  host.style.cssText = "display:contents!important";
  // Dialog libraries hide the rest of the page from screen readers, but for live regions.
  host.ariaLive = "off";

  // In <body>, hydration passes over a foreign node. Routers that replace the body take it along.
  const watcher = new MutationObserver(attach);
  function attach() {
    if (host.isConnected || !document.body) return;
    document.body.append(host);
    for (const parent of [document.documentElement, document.body]) watcher.observe(parent, { childList: true });
  }
  attach();
}

/** A constructed sheet needs no nonce under a Content Security Policy. */
export function addStyles(text: string) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  shadow.adoptedStyleSheets.push(sheet);
}

export function showPressed(pressed: boolean) {
  launcher.firstElementChild!.ariaPressed = String(pressed);
}

/** Puts the marks above whatever the app has put in the top layer since, and the panel above the marks. */
export function raise() {
  for (const layer of dialog.matches(":popover-open") ? [marks, dialog] : [marks]) {
    layer.togglePopover(false);
    if (host.isConnected) float(layer);
  }
}

/** Showing a dialog moves the focus to its first control, unless it is inert just then. */
function float(layer: HTMLElement) {
  layer.inert = true;
  layer.togglePopover(true);
  layer.inert = false;
}

export type Layer = "closed" | "floating" | "modal";

/** Only another modal dialog can take text over the app's own; otherwise a popover disturbs the page less. */
export function showDialog(layer: Layer) {
  if (layer !== "modal") dialog.close();
  if (!host.isConnected || dialog.open) return;
  if (layer === "floating") float(dialog);
  else dialog.togglePopover(false);
  if (layer === "modal") dialog.showModal();
}

let toastTimer: number | undefined;

/** Shows a line at the top of the page for a few seconds; an empty one clears it. */
export function tell(words: string) {
  clearTimeout(toastTimer);
  toast.hidden = !words;
  toast.textContent = words;
  if (words) toastTimer = window.setTimeout(() => tell(""), 6000);
}

export function announce(words: string) {
  spoken.textContent = words;
}
