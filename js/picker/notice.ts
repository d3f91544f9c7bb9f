// Stands in for a panel that cannot load: says why, and offers the place to copy. It makes no request.
import phrases from "../../internal/text/catalogue/notice.json";
import { translator } from "../text.ts";
import { config, lang, projects } from "./config.ts";
import { h } from "./dom.ts";
import { link, panelOrigin } from "./frame.ts";
import { addStyles, button, dialog, frame } from "./overlay.ts";
import { headline, readerFor } from "./readers/index.ts";
import { placeText } from "./readers/places.ts";
import { state } from "./state.ts";

const t = translator(phrases, lang());

/** A frame that is still loading gets this long before its silence is explained. */
const GRACE_MS = 1500;

addStyles(`
.notice{display:grid;gap:8px;padding:14px;background:var(--paper);border:1px solid var(--line);font:13px/18px ui-sans-serif,system-ui,sans-serif}
dialog:has(iframe:not([hidden])) .notice{display:none}
.notice p{margin:0;color:var(--soft)}
.notice code{padding:8px 10px;border-radius:8px;background:#8881;font:12px/18px ui-monospace,monospace;white-space:pre-wrap;overflow-wrap:anywhere;-webkit-user-select:all;user-select:all}
.notice div{display:flex;flex-direction:row-reverse;gap:6px}
.notice button{padding:6px 12px;border-radius:8px;font-weight:600}
.notice button:focus-visible{outline-offset:2px}
.notice button:first-child{background:var(--accent);color:#fff}`);

export const warnOfShortcut = () => console.warn(t("notice.badShortcut", JSON.stringify(config.shortcut)));

/** Other browsers trust a plain-HTTP loopback address in an HTTPS page. WebKit, Safari's engine, blocks it. */
const blocksLoopback = () => location.protocol === "https:" && navigator.vendor.startsWith("Apple");

function unknownOrigin() {
  if (projects.size < 2) return t("notice.origin", location.origin);
  return t("notice.projectOrigin", location.origin, config.root?.split("/").pop() ?? panelOrigin()!);
}

async function reason(): Promise<string> {
  if (link.blockedByPolicy) return t("notice.policy", panelOrigin()!);
  if (location.hostname === "[::1]") return t("notice.ipv6");
  const probe = config.panel && fetch(config.panel, { mode: "no-cors", signal: AbortSignal.timeout(2000) });
  const answers = probe && (await probe.then(Boolean, () => false));
  if (answers) return unknownOrigin();
  if (blocksLoopback()) return t("notice.https");
  return /(^|\.)localhost$|^127\./.test(location.hostname) ? t("notice.stopped") : t("notice.remote");
}

async function lineFor(element: Element): Promise<string> {
  const first = (await readerFor(element))(element);
  const { name, place } = headline(element, (await first.complete?.()) ?? first);
  return `<${name}> ${place?.line ? placeText(place) : (place?.file ?? t("notice.noPlace"))}`;
}

export async function showNotice(elements: Element[], close: () => void) {
  const places = h("code", {}, (await Promise.all(elements.map(lineFor))).join("\n"));
  if (link.ready || elements !== state.selected) return;
  const title = h("b", {}, t("notice.connecting"));
  const why = h("p", { role: "status" });
  const copy = button({}, () => void copyText(places, copy), t("notice.copy"));
  const buttons = h("div", {}, copy, button({}, close, t("notice.close")));
  dialog.querySelector(".notice")?.remove();
  frame.before(h("div", { className: "notice" }, title, why, places, buttons));
  copy.focus();

  const hopeless = link.silent || link.blockedByPolicy || !config.panel;
  if (!hopeless) await new Promise((resolve) => setTimeout(resolve, GRACE_MS));
  if (link.ready) return;
  why.textContent = await reason();
  title.textContent = t("notice.title");
}

/** A phone reaches the app over plain HTTP, where pages get no clipboard; the text is then selected instead. */
async function copyText(places: HTMLElement, copy: HTMLElement) {
  try {
    await navigator.clipboard.writeText(places.textContent);
    copy.textContent = t("notice.copied");
  } catch {
    getSelection()!.selectAllChildren(places);
    copy.textContent = document.execCommand("copy") ? t("notice.copied") : t("notice.copyByHand");
  }
}
