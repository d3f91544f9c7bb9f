// Turns the page's events into picking, and keeps those that belong to a pick from the app.
import type { Step } from "../protocol.ts";
import { leave, toggleAiming, withSession } from "./actions.ts";
import { aim, aimAt, aimAtHovered, onChange, pointAt } from "./aim.ts";
import { considerPress, isReplaying, isWithholding, replay, withhold } from "./app-drag.ts";
import { modifier } from "./choices.ts";
import { DRAG, focused, innerDocument, isField, toViewport } from "./dom.ts";
import { placeLauncher, settings, showLauncher } from "./launcher.ts";
import { actions, dialog, frame, host, launcher } from "./overlay.ts";
import { shortcut } from "./shortcut.ts";
import { state } from "./state.ts";

const PRESSES = "mousedown mouseup click dblclick auxclick contextmenu touchstart touchend dragstart selectstart";
const MOTION = "pointermove mousemove pointerover mouseover pointerenter mouseenter";
const DEPARTURES = "pointerout mouseout pointerleave mouseleave";
const ARROWS: Record<string, Step | undefined> = {
  ArrowUp: "parent",
  ArrowDown: "child",
  ArrowLeft: "previous",
  ArrowRight: "next",
};

let views: Window[] = [];
let tracking: AbortController | undefined;
/** Where the pick's press began. */
let press: DOMRect | undefined;
/** Where a press on the round button began. */
let grip: DOMRect | undefined;
/** The mouse events and the click that follow a pick's press are the pick's too. */
let ownsClick = false;

function on<E extends Event>(view: EventTarget, types: string, listener: (event: E) => void, signal?: AbortSignal) {
  for (const type of types.split(" "))
    view.addEventListener(type, listener as EventListener, { capture: true, signal });
}

/** Listeners are added at once, so that they come before the app's; adding one again does nothing. */
export function watchWindow(view: Window) {
  on(view, "pointerdown", onPress);
  on(view, "pointerup pointercancel", onRelease);
  on(view, PRESSES, onMouse);
  on(view, "keydown keyup keypress", onKey);
  on(view, "focus blur focusin focusout", onFocus);
  on(view.document, "load", onLoad);
  views = [...views.filter((other) => other !== view && !other.closed), view];
  view.document.querySelectorAll("iframe").forEach(watchFrame);
  if (view === window) {
    onChange(track);
    on(dialog, "cancel", (event) => (event.preventDefault(), leave()));
  }
}

function watchFrame(element: Element) {
  const view = innerDocument(element)?.defaultView;
  if (view) watchWindow(view);
}

const onLoad = (event: Event) => watchFrame(event.target as Element);

/** Pointer movement has no listener at all while the picker is idle. */
function track() {
  const wanted = !!state.aiming || state.phase !== "hidden";
  if (wanted === !!tracking) return;
  tracking?.abort();
  tracking = wanted ? new AbortController() : undefined;
  if (!tracking) return;
  for (const view of views) {
    // A frame that has since gone to another origin can no longer be touched.
    if (Object.getPrototypeOf(view)) on(view, `${MOTION} ${DEPARTURES}`, onMotion, tracking.signal);
  }
}

function swallow(event: Event) {
  event.stopImmediatePropagation();
  if (!withhold(event) && !event.type.startsWith("touch")) event.preventDefault();
}

/** The button or notice of ours that the event is aimed at. With the modifier, one picks through the round button. */
function control(event: MouseEvent | KeyboardEvent) {
  const found = event.target === host ? (event.composedPath()[0] as Element).closest("button,dialog,aside") : null;
  return launcher.contains(found) && hasModifier(event) ? null : found;
}

/** The modifier must be held alone, since AltGr reports itself as Ctrl+Alt. */
const hasModifier = ({ altKey, ctrlKey, metaKey }: MouseEvent | KeyboardEvent) =>
  [altKey && "Alt", ctrlKey && "Ctrl", metaKey && "Meta"].filter(Boolean).join() === modifier();

const pointOf = (event: MouseEvent) => toViewport(event.view, new DOMRect(event.clientX, event.clientY));

function areaTo(event: MouseEvent, from = press): DOMRect | undefined {
  const { x, y } = pointOf(event);
  if (!from || Math.hypot(x - from.x, y - from.y) < DRAG) return;
  return new DOMRect(Math.min(x, from.x), Math.min(y, from.y), Math.abs(x - from.x), Math.abs(y - from.y));
}

function onPress(event: PointerEvent) {
  if (isReplaying()) return;
  ownsClick = false;
  const target = control(event);
  if (target) return pressOurs(target, event);
  // The key may have gone down or come up while another window had the keyboard.
  if (state.aiming !== "on") aim(hasModifier(event) && !event.button && "held");
  if (!state.aiming && state.phase !== "composing") return;
  if (state.aiming === "held") considerPress(event);
  swallow(event);
  ownsClick = true;
  if (!event.button) press = pointOf(event);
  // The code for the pick loads while the button is down.
  withSession(() => {});
}

function pressOurs(target: Element, event: PointerEvent) {
  event.stopImmediatePropagation();
  if (event.button || !launcher.contains(target)) return;
  grip = pointOf(event);
  target.setPointerCapture(event.pointerId);
  void settings().then((module) => module.follow(target, event, showLauncher));
}

function releaseLauncher(event: PointerEvent) {
  ownsClick = event.type === "pointerup" && !!areaTo(event, grip);
  grip = undefined;
  if (ownsClick) void settings().then((module) => (module.drop(event), placeLauncher()));
}

/** The press has turned out to be a drag of the app's. */
function handOver() {
  press = undefined;
  ownsClick = false;
  aim(false);
  replay();
}

/** A disabled control gets no click, but it does get this. */
function onRelease(event: PointerEvent) {
  if (ownsClick || control(event)) event.stopImmediatePropagation();
  if (grip) releaseLauncher(event);
  considerPress();
  if (!press) return;
  const area = areaTo(event);
  const { x, y } = press;
  press = state.area = undefined;
  if (event.type === "pointercancel") return;
  // The first half of a double click may have been picked only now, which ended the aiming.
  const picks = state.aiming || event.shiftKey || hasModifier(event);
  if (area) withSession((session) => session.pickArea(area, event.shiftKey));
  else if (picks) withSession((session) => session.pickAt(x, y, event.shiftKey));
  else leave();
}

function onMouse(event: MouseEvent) {
  if (event.type === "dragstart" && isWithholding()) return handOver();
  // A click with no detail comes from the keyboard, not from the press.
  const fromPress = ownsClick && event.isTrusted && (event.type !== "click" || event.detail > 0);
  const isDouble = fromPress && event.type === "dblclick" && !event.shiftKey;
  if (isDouble) withSession((session) => session.retypeAt(pointOf(event)));
  if (fromPress) return swallow(event);
  const target = control(event);
  if (!target) return;
  event.stopImmediatePropagation();
  if (event.type === "click") actions.get(target)?.();
  // Pressing a button of ours leaves the focus where it is, and with it the app's open menu.
  else if (event.type === "mousedown" && actions.has(target)) event.preventDefault();
}

function onMotion(event: PointerEvent) {
  if (isWithholding() && event.type === "pointermove" && areaTo(event)) return handOver();
  const composing = state.phase === "composing";
  if (composing || press) event.stopImmediatePropagation();
  const departs = composing && event.target !== host && DEPARTURES.includes(event.type);
  if (departs) withSession((session) => session.postpone(event));
  // Scrolling brings a new element under a pointer that has not moved.
  const moved = event.type === "pointermove";
  if (!moved && !(event.type === "pointerover" && state.aiming === "held")) return;
  if (moved && state.aiming !== "on" && !press) aim(hasModifier(event) && !event.buttons && "held");
  state.area = areaTo(event);
  const wanted = (state.aiming || (composing && event.shiftKey)) && !state.area && !control(event);
  pointAt(wanted ? pointOf(event) : undefined);
}

function onKey(event: KeyboardEvent) {
  // Autofill sends key events that have no key.
  if (!event.key) return;
  const down = event.type === "keydown";
  const active = focused();
  const typing = event.isComposing || (!!active && isField(active));
  if (!press) ownsClick = false;

  if (event.key.replace("Control", "Ctrl") === modifier()) return onModifier(event, typing);
  if (down && (!typing || state.aiming === "on") && shortcut().matches(event)) {
    swallow(event);
    if (!event.repeat) toggleAiming();
  } else if (state.aiming === "on" || state.phase === "composing") onPickingKey(event, down);
  else if (state.aiming && down && event.key !== "Shift") onHeldKey(event, typing);
  else if (event.target === host) event.stopImmediatePropagation();
}

function onModifier(event: KeyboardEvent, typing: boolean) {
  if (state.aiming === "on" || event.repeat || press) return;
  // In the app's own tests, nothing happens until a click.
  if (!host.isConnected) return aim(false);
  // On Windows, letting go of Alt would move the focus to the browser's menu.
  if (event.type === "keyup" && state.target) event.preventDefault();
  aim(event.type === "keydown" && hasModifier(event) && "held");
  if (state.aiming && !typing) aimAtHovered();
}

/** With the modifier held, only up and down are ours; any other key makes it one of the system's or the app's shortcuts. */
function onHeldKey(event: KeyboardEvent, typing: boolean) {
  if (typing || !state.target || !/Up|Down/.test(event.key) || !ARROWS[event.key]) return aim(false);
  swallow(event);
  withSession((session) => session.walk(ARROWS[event.key]!));
}

function onPickingKey(event: KeyboardEvent, down: boolean) {
  event.stopImmediatePropagation();
  const step = ARROWS[event.key];
  // Enter on the round button picks, whereas on its menu and its list it opens them.
  const target = state.aiming && !control(event)?.matches(".launcher button+button") && state.target;
  if (!down) return;
  if (event.key === "Escape") leave();
  else if (step) withSession((session) => session.walk(step));
  else if (/^(Enter| )$/.test(event.key) && target) withSession((session) => session.pick([target], event.shiftKey));
  // Tab and the browser's own shortcuts keep working, and so do our buttons.
  else if (event.key.length > 1 || event.ctrlKey || event.metaKey || control(event)) return;
  event.preventDefault();
}

/** The app must not learn that the focus left it: menus would close, and focus traps would pull it back. */
function onFocus(event: FocusEvent) {
  const ours = event.target === host || event.relatedTarget === host || focused() === frame;
  if (ours || state.phase === "composing" || state.restoring) event.stopImmediatePropagation();
  if (event.type === "blur" && event.target === event.currentTarget && state.aiming === "held") aim(false);
  if (event.type !== "focusin" || event.target === host || state.restoring) return;
  if (state.phase === "composing") withSession((session) => session.focusPanel());
  else if (state.aiming === "on") aimAt(event.composedPath()[0] as Element, true);
}
