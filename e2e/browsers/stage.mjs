// What the tests in Firefox and WebKitGTK share: queries, pages of their own, and the steps of a pick.
import { until } from "../harness/sandbox.mjs";

export const inPage = (selector, text) => ({ selector, text });
export const inPicker = (selector, text) => ({ selector, text, within: "picker" });
export const inPanel = (selector, text) => ({ selector, text, within: "panel" });

export const BOX = inPanel(".composer textarea");

/** A driven browser says that it is one, and the picker then stays out of sight. A user's browser does not. */
export const AS_A_USER = '<script>Object.defineProperty(navigator, "webdriver", { value: false })</script>';

/** Waits until the panel has answered the picker. */
export function panelReady(desktop) {
  const answered = () => !!document.querySelector("aponta-picker").shadowRoot.querySelector("iframe:not([hidden])");
  return until("the panel to answer the picker", () => desktop.evaluate(answered));
}

const fileOf = (name) => `${name.replace(/\W+/g, "-")}.html`;

/** The files of `{ name: html }`. They must be there before Vite starts, which reloads a page whose file is new. */
export const pageFiles = (pages) =>
  Object.fromEntries(Object.entries(pages).map(([name, html]) => [fileOf(name), html + AS_A_USER]));

export async function showPage(desktop, { url }, name) {
  await desktop.goto(new URL(fileOf(name), url).href);
  await panelReady(desktop);
}

/** Types into a box that has just opened, with no click in it, and waits until it holds `before` and `words`. */
export async function typeAtOnce(desktop, words, before = "") {
  await desktop.find(inPicker("nav button"));
  // Firefox drops the keys that come while it moves the focus between processes, which is slow on a busy machine.
  if (desktop.name === "Firefox") await desktop.find(inPanel("header b.tag"));
  await desktop.type(words);
  await boxHolds(desktop, before + words);
}

/** Waits until the request box holds `words`. */
export function boxHolds(desktop, words) {
  let seen;
  const holds = async () => (seen = await desktop.peek(BOX))?.value === words;
  return until(() => `the box to hold "${words}"; it is ${JSON.stringify(seen)}`, holds, 20_000);
}

/** Clicks something in the panel, once the frame has stopped moving and the panel will act. */
export async function clickInPanel(desktop, selector, text) {
  const query = inPanel(selector, text);
  const isAtRest = () => {
    const main = document.querySelector("main");
    return main.dataset.steady === "true" && Math.abs(main.offsetHeight - innerHeight) <= 1;
  };
  await desktop.find(query);
  await until("the panel to be at rest", () => desktop.inPanel(isAtRest));
  await desktop.click(query);
}

/** Empties the box and presses Esc, which leaves no draft for the next test. */
export async function leaveBox(desktop) {
  await desktop.press("ctrl+a", "BackSpace", "Escape");
  await desktop.gone(inPicker(".shield"));
}
