// The round button's menu: where the button stands, and which key picks.
import phrases from "../../../internal/text/catalogue/menu.json";
import { translator } from "../../text.ts";
import { buttonPlace, modifier } from "../choices.ts";
import { lang } from "../config.ts";
import { clamp, EDGE, h, screenRect } from "../dom.ts";
import { addStyles, launcher, shadow } from "../overlay.ts";
import { shortcut } from "../shortcut.ts";
import { choose, type Name } from "./choose.ts";

const t = translator(phrases, lang());

addStyles(`
.menu{all:initial;position:fixed;display:grid;gap:10px;box-sizing:border-box;width:264px;padding:12px;
color-scheme:light dark;direction:ltr;font:12px/16px system-ui,sans-serif;color:light-dark(#1b1b1f,#fff);
background:light-dark(#fff,#1b1b1f);border:1px solid light-dark(#e2e2e7,#38383f);border-radius:12px;
box-shadow:0 8px 28px -4px #0005;accent-color:#6550f0}
.menu:not(:popover-open){display:none}
.menu fieldset{display:grid;grid-template-columns:1fr 1fr;gap:0 8px;margin:0;padding:0;border:0}
.menu legend{padding:0 0 4px;font-weight:600}
.menu label{display:flex;align-items:center;gap:6px;min-height:24px;cursor:pointer}
.menu input{margin:0}
.menu p{margin:0;color:light-dark(#5f5f69,#a8a8b3)}`);

const PLACES = {
  "top-left": t("menu.topLeft"),
  "top-right": t("menu.topRight"),
  "bottom-left": t("menu.bottomLeft"),
  "bottom-right": t("menu.bottomRight"),
  auto: t("menu.auto"),
  false: t("menu.hidden"),
};
const KEYS = { Alt: "Alt (⌥)", Ctrl: "Ctrl", Meta: "Meta (⌘)", false: t("menu.noKey") };

/** The browser closes a popover at Esc or a press outside, and gives the focus back. */
const menu = h("aside", { className: "menu", popover: "auto", role: "dialog", ariaLabel: t("menu.title") });
// The app's own listeners do not expect our events.
menu.addEventListener("input", (event) => event.stopPropagation());

function group(name: Name, legend: string, labels: Record<string, string>, present: string, changed: () => void) {
  const radios = Object.entries(labels).map(([value, label]) => {
    const checked = value === present;
    const radio = h("input", { type: "radio", name, checked });
    radio.addEventListener("change", () => {
      choose(name, value);
      changed();
    });
    return h("label", {}, radio, label);
  });
  return h("fieldset", {}, h("legend", {}, legend), ...radios);
}

/** `anchor` is where the button stood as it was pressed; a hidden one has gone again since. */
export function openMenu(anchor: DOMRect, changed: () => void) {
  menu.replaceChildren(
    group("button", t("menu.button"), PLACES, buttonPlace(), changed),
    group("modifier", t("menu.modifier"), KEYS, modifier(), changed),
    h("p", {}, t("menu.note", shortcut().label)),
  );
  if (menu.parentNode !== shadow) launcher.after(menu);
  menu.togglePopover(true);
  placeBeside(anchor);
  menu.querySelector<HTMLElement>(":checked")?.focus();
}

function placeBeside(anchor: DOMRect) {
  const screen = screenRect();
  const { offsetWidth: width, offsetHeight: height } = menu;
  const above = anchor.top - EDGE - height;
  const top = above > screen.top ? above : anchor.bottom + EDGE;
  menu.style.left = `${clamp(anchor.left, screen.left + EDGE, screen.right - 2 * EDGE - width)}px`;
  menu.style.top = `${clamp(top, screen.top + EDGE, screen.bottom - EDGE - height)}px`;
}
