// Holds a selection, and follows the panel. Loaded at the first press that picks, or when the panel first has a card.
import type { Phase, Step, ToPicker } from "../protocol.ts";
import { MaxElements } from "../wire.gen.ts";
import { aim, aimAt, outline, pointTo, update } from "./aim.ts";
import { onLost, showDialog } from "./box-view.ts";
import { projects } from "./config.ts";
import { focused, lineage } from "./dom.ts";
import { link, post, retry } from "./frame.ts";
import { pin, thaw } from "./freeze.ts";
import { elementAt } from "./hit.ts";
import { dialog, frame, host, raise, shield, tellUnread, wake } from "./overlay.ts";
import { isForeign, PROJECT } from "./readers/places.ts";
import { state } from "./state.ts";
import { thisTab } from "./tab.ts";
import { render } from "./view.ts";

export { postpone } from "./freeze.ts";

/** The code for a selection is loaded when there first is one. */
const selection = () => import("./selection/index.ts");

/** The code for notes is loaded only if the panel speaks of some. */
let notes: Promise<typeof import("./notes/index.ts")> | undefined;

/** The last phase that the panel reported. */
let reported: Phase = "hidden";
/** The box opens before the panel has heard of the pick; until it has, its reports are out of date. */
let ahead = false;
let focusBefore: HTMLElement | null = null;

/** Nothing under a modal dialog can be hit, not even under ours, so ours is closed while `find` looks. */
export function underDialog<T>(find: () => T): T {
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
  wake();
  if (chosen.length > MaxElements) {
    void selection().then((module) => module.refuse(chosen.length, MaxElements));
    return focusPanel();
  }
  if (projects.size < 2 && !chosen.some(isInForeign)) return select(chosen, add);
  void import("./projects.ts").then((module) => (module.turnToProjectOf(chosen) ? select(chosen, add) : focusPanel()));
}

const isInForeign = (element: Element) => isForeign(element.closest(`[${PROJECT}]`)?.getAttribute(PROJECT));

function select(chosen: Element[], add: boolean) {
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
    .catch(tellUnread);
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
    const isDone = phase === "hidden" || (phase === "tray" && was === "history");
    showDialog(phase === "hidden" ? "closed" : blocked ? "modal" : "floating");
    if (phase === "history") frame.focus();
    else if (!composing && (was === "composing" || (isDone && hadFocus))) giveFocusBack();
  });
  if (was === "composing") {
    state.alike = [];
    state.target = undefined;
    thaw();
    thisTab().resuming = false;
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
      // This may be another project's panel.
      return void notes?.then((module) => module.hear({ type: "notes", what: "list", pins: [], revisits: [] }));
    case "notes":
      notes ??= import("./notes/index.ts");
      return void notes.then((module) => module.hear(message));
    case "look":
      return void import("./look/index.ts").then((module) => module.hear(message));
    case "stop-picking":
      return aim(false);
    case "layout":
      return follow(message);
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
  // A hidden panel is empty. Opened at that size, the box would be out of sight until a busy page found time for it.
  if (phase !== "hidden" && width && height) state.size = { width, height };
  const reopened = phase === "composing" && state.phase !== phase;
  enter(phase);
  if (reopened) {
    focusPanel();
    restore();
  }
  render();
}
