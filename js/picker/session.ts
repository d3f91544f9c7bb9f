// What the picker is doing: aiming at an element, holding a selection, or following the panel.
import type { Phase, Step, ToPicker } from "../protocol.ts";
import { MaxElements } from "../wire.gen.ts";
import { t } from "./config.ts";
import { focused, lineage } from "./dom.ts";
import { link, post, retry } from "./frame.ts";
import { pin, thaw } from "./freeze.ts";
import { controlOf, elementAt } from "./hit.ts";
import { announce, dialog, frame, host, raise, shield, showDialog, showPressed, tell } from "./overlay.ts";
import { state } from "./state.ts";
import { thisTab } from "./tab.ts";
import { labelPill, onLost, render } from "./view.ts";

export { state };

/** The code for a selection is loaded when there first is one. */
const selection = () => import("./selection/index.ts");

const stopResuming = () => void (thisTab().resuming = false);

let changed = () => {};
export const onChange = (listener: () => void) => void (changed = listener);

/** The last phase that the panel reported. */
let reported: Phase = "hidden";
/** The box opens before the panel has heard of the pick; until it has, its reports are out of date. */
let ahead = false;
let focusBefore: HTMLElement | null = null;

function update() {
  showPressed(state.aiming === "on");
  changed();
  render();
}

export function aim(aiming: typeof state.aiming) {
  if (aiming === state.aiming) return;
  if (state.aiming === "on") {
    tell("");
    announce("");
  }
  if (!state.aiming && state.phase !== "composing") raise();
  state.aiming = aiming;
  if (!aiming) state.target = undefined;
  update();
}

export function toggleAiming() {
  if (state.aiming === "on") return aim(false);
  if (state.phase === "composing") leave();
  aim("on");
  tell(t("picker.hint"));
  const active = focused();
  const inApp = active !== document.body && document.activeElement !== host;
  const middle = elementAt(innerWidth / 2, innerHeight / 2);
  aimAt((inApp && active) || state.target || (middle && controlOf(middle)), true);
}

/** What the pointer last outlined. It is forgotten when anything but a walk from there moves the outline. */
let pointed: Element | undefined;

export function aimAt(element: Element | undefined, aloud = false) {
  pointed = undefined;
  outline(element, aloud);
}

function outline(element: Element | undefined, aloud: boolean) {
  if (element === state.target) return;
  state.target = element;
  if (element) void labelPill(element).then((words) => aloud && announce(words));
  render();
}

/** A tremor of the hand must not undo a walk with the arrow keys, so only a new element under the pointer counts. */
function pointTo(deepest: Element | undefined) {
  const element = deepest && controlOf(deepest);
  if (element !== pointed || !state.target || !element) outline(element, false);
  if (element && element === state.target) state.deepest = deepest;
  pointed = element;
}

/** The pointer is not tracked while idle, but the browser knows what it is over. */
export function aimAtHovered() {
  const hovered = [...document.querySelectorAll("body :hover")].pop();
  if (hovered !== host) pointTo(hovered);
}

export const pointAt = (point: DOMRect | undefined) =>
  pointTo(point && !dialog.open ? elementAt(point.x, point.y) : undefined);

/** Nothing under a modal dialog can be hit, not even under ours, so ours is closed while `find` looks. */
function underDialog<T>(find: () => T): T {
  const modal = dialog.open;
  if (modal) quietly(() => showDialog("closed"));
  const found = find();
  if (modal) showDialog("modal");
  return found;
}

export function pickAt(x: number, y: number, add: boolean) {
  const last = !add && state.phase === "composing" && state.point;
  // The second half of a double click picks nothing anew.
  if (last && Math.hypot(x - last.x, y - last.y) < 4) return focusPanel();
  pointTo(underDialog(() => elementAt(x, y)));
  if (state.target) pick([state.target], add, { x, y });
}

export function retypeAt({ x, y }: DOMRect) {
  if (state.phase === "composing") void selection().then((module) => module.retypeAt(x, y));
}

export async function pickArea(area: DOMRect, add: boolean) {
  const { elementsIn } = await selection();
  const elements = underDialog(() => elementsIn(area));
  if (elements.length) pick(elements, add);
  else focusPanel();
}

/** Selects elements. With `add`, those that are selected already are dropped, and the others join the selection. */
export function pick(elements: Element[], add = false, point?: typeof state.point) {
  state.point = point;
  const old = add && state.phase === "composing" ? state.selected : [];
  const chosen = [...old, ...elements].filter((element) => old.includes(element) !== elements.includes(element));
  if (!chosen.length) return leave();
  if (chosen.length > MaxElements) {
    void selection().then((module) => module.refuse(chosen.length, MaxElements));
    return focusPanel();
  }
  chosen.forEach(pin);
  if (!add) state.scrolled = undefined;
  const again = chosen.length === state.selected.length && chosen.every((one) => state.selected.includes(one));
  state.selected = chosen;
  state.alike = [];
  ahead = reported !== "composing";
  enter("composing");
  aim(false);
  aimAt(undefined);
  offer(again);
}

/** Focuses the box first; the rest of the selection is worked out while the user starts typing. */
function offer(again = false) {
  post({ type: "compose", again });
  focusPanel();
  const { selected } = state;
  selection()
    .then((module) => Promise.all([module.showTrail(replaceLast), link.ready && module.sendSelection(selected)]))
    .catch(() => tell(t("picker.unread")));
  if (!link.ready) {
    retry();
    void import("./notice.ts").then((module) => module.showNotice(selected, leave));
  }
}

export function focusPanel() {
  if (state.phase === "composing") (link.ready ? frame : dialog.querySelector<HTMLElement>(".notice button"))?.focus();
}

/** A walk or a click on the breadcrumb moves the element that was selected last, and keeps the others. */
const replaceLast = (element: Element) => pick([...new Set([...state.selected.slice(0, -1), element])]);

export async function walk(step: Step) {
  const to = (await selection()).walk(step);
  if (!to) return;
  if (state.aiming) outline(to, true);
  else replaceLast(to);
}

const restore = () => void selection().then((module) => module.restoreSelection(replaceLast));

onLost(restore);

export function leave() {
  aim(false);
  if (state.phase !== "composing") return;
  ahead = false;
  reported = "hidden";
  post({ type: "close" });
  enter("hidden");
}

export function showHistory() {
  if (state.phase === "composing") leave();
  if (link.ready) post({ type: state.phase === "history" ? "close" : "history" });
  else pick([document.body]);
}

/** Moves the focus without the app hearing of it. */
function quietly(move: () => void) {
  state.restoring = true;
  move();
  state.restoring = false;
}

function enter(phase: Phase) {
  const was = state.phase;
  if (phase === was) return;
  const composing = phase === "composing";
  if ((composing || phase === "history") && document.activeElement !== host) focusBefore = focused();
  state.phase = phase;
  shield.hidden = !composing;
  dialog.ariaModal = String(composing);
  if ([phase, was].includes("needs-you"))
    void selection().then((module) => module.flagTitle(state.phase === "needs-you"));
  if (composing || was === "hidden") raise();
  const blocked = composing && (host.closest("[inert]") || document.querySelector(":modal") || inModal());
  quietly(() => {
    const hadFocus = document.activeElement === host;
    showDialog(phase === "hidden" ? "closed" : blocked ? "modal" : "floating");
    if (phase === "history") frame.focus();
    else if (!composing && (was === "composing" || (phase === "hidden" && hadFocus))) giveFocusBack();
  });
  if (was === "composing") {
    state.alike = [];
    state.target = undefined;
    thaw();
    stopResuming();
  }
  update();
}

/** A modal dialog in a shadow root cannot be found from the document. */
const inModal = () =>
  lineage(state.selected[0]).some((element) => element.ownerDocument === document && element.matches(":modal"));

function giveFocusBack() {
  if (document.activeElement === host) focused()?.blur();
  window.focus();
  focusBefore?.focus({ preventScroll: true });
}

export function hear(message: ToPicker) {
  switch (message.type) {
    case "ready":
      reported = "hidden";
      ahead = state.phase === "composing" && state.selected.length > 0;
      if (ahead) offer();
      return;
    case "layout":
      return follow(message);
    case "not-resumed":
      return stopResuming();
    case "walk":
      return void walk(message.to);
    default:
      void selection().then((module) => module.hear(message));
  }
}

function follow({ phase, width, height }: Extract<ToPicker, { type: "layout" }>) {
  reported = phase;
  if (ahead && phase !== "composing") return;
  ahead = false;
  if (width && height) state.size = { width, height };
  const reopened = phase === "composing" && state.phase !== phase;
  enter(phase);
  if (reopened) {
    focusPanel();
    restore();
  }
  render();
}
