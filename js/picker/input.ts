// Turns the page's events into picking, and keeps those that belong to a pick from the app.
import type { Step } from "../protocol.ts";
import { focused, innerDocument, isField, toViewport } from "./dom.ts";
import { postpone } from "./freeze.ts";
import { actions, dialog, frame, host } from "./overlay.ts";
import * as session from "./session.ts";
import { shortcut } from "./shortcut.ts";

const { state } = session;

const PRESSES = "mousedown mouseup click dblclick auxclick contextmenu touchstart touchend dragstart selectstart";
const MOTION = "pointermove mousemove pointerover mouseover pointerenter mouseenter";
const DEPARTURES = "pointerout mouseout pointerleave mouseleave";
const ARROWS: Record<string, Step | undefined> = {
  ArrowUp: "parent",
  ArrowDown: "child",
  ArrowLeft: "previous",
  ArrowRight: "next",
};
/** A press that travels further than this many pixels drags an area. */
const DRAG = 8;

let views: Window[] = [];
let tracking: AbortController | undefined;
/** Where the pick's press began. */
let press: DOMRect | undefined;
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
    session.onChange(track);
    on(dialog, "cancel", (event) => (event.preventDefault(), session.leave()));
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
  if (!event.type.startsWith("touch")) event.preventDefault();
}

/** The button or notice of ours that the event is aimed at. */
const control = (event: Event) =>
  event.target === host ? (event.composedPath()[0] as Element).closest("button,dialog,aside") : null;

/** AltGr reports itself as Ctrl+Alt. */
const altOnly = (event: MouseEvent | KeyboardEvent) => event.altKey && !event.ctrlKey && !event.metaKey;

const pointOf = (event: MouseEvent) => toViewport(event.view, new DOMRect(event.clientX, event.clientY));

function areaTo(event: MouseEvent): DOMRect | undefined {
  const { x, y } = pointOf(event);
  if (!press || Math.hypot(x - press.x, y - press.y) < DRAG) return;
  return new DOMRect(Math.min(x, press.x), Math.min(y, press.y), Math.abs(x - press.x), Math.abs(y - press.y));
}

function onPress(event: PointerEvent) {
  ownsClick = false;
  if (control(event)) return event.stopImmediatePropagation();
  // The key may have gone down or come up while another window had the keyboard.
  if (state.aiming !== "on") session.aim(altOnly(event) && !event.button && "held");
  if (!state.aiming && state.phase !== "composing") return;
  swallow(event);
  ownsClick = true;
  if (!event.button) press = pointOf(event);
}

/** A disabled control gets no click, but it does get this. */
function onRelease(event: PointerEvent) {
  if (ownsClick || control(event)) event.stopImmediatePropagation();
  if (!press) return;
  const area = areaTo(event);
  const { x, y } = press;
  press = state.area = undefined;
  if (event.type === "pointercancel") return;
  if (area) void session.pickArea(area, event.shiftKey);
  else if (state.aiming || event.shiftKey) session.pickAt(x, y, event.shiftKey);
  else session.leave();
}

function onMouse(event: MouseEvent) {
  // A click with no detail comes from the keyboard, not from the press.
  const fromPress = ownsClick && event.isTrusted && (event.type !== "click" || event.detail > 0);
  if (fromPress && event.type === "dblclick" && !event.shiftKey) session.retypeAt(pointOf(event));
  if (fromPress) return swallow(event);
  const target = control(event);
  if (!target) return;
  event.stopImmediatePropagation();
  if (event.type === "click") actions.get(target)?.();
  // Pressing a button of ours leaves the focus where it is, and with it the app's open menu.
  else if (event.type === "mousedown" && actions.has(target)) event.preventDefault();
}

function onMotion(event: PointerEvent) {
  const composing = state.phase === "composing";
  if (composing || press) event.stopImmediatePropagation();
  if (composing && event.target !== host && DEPARTURES.includes(event.type)) postpone(event);
  // Scrolling brings a new element under a pointer that has not moved.
  const moved = event.type === "pointermove";
  if (!moved && !(event.type === "pointerover" && state.aiming === "held")) return;
  if (moved && state.aiming !== "on" && !press) session.aim(altOnly(event) && "held");
  state.area = areaTo(event);
  const wanted = (state.aiming || (composing && event.shiftKey)) && !state.area && !control(event);
  session.pointAt(wanted ? pointOf(event) : undefined);
}

function onKey(event: KeyboardEvent) {
  // Autofill sends key events that have no key.
  if (!event.key) return;
  const down = event.type === "keydown";
  const active = focused();
  const typing = event.isComposing || (!!active && isField(active));
  if (!press) ownsClick = false;

  if (event.key === "Alt") return onAlt(event, typing);
  if (down && (!typing || state.aiming === "on") && shortcut().matches(event)) {
    swallow(event);
    if (!event.repeat) session.toggleAiming();
  } else if (state.aiming === "on" || state.phase === "composing") onPickingKey(event, down);
  else if (state.aiming && down && event.key !== "Shift") onHeldKey(event, typing);
  else if (event.target === host) event.stopImmediatePropagation();
}

function onAlt(event: KeyboardEvent, typing: boolean) {
  if (state.aiming === "on" || event.repeat || press) return;
  // On Windows, letting go of Alt would move the focus to the browser's menu.
  if (event.type === "keyup" && state.target) event.preventDefault();
  session.aim(event.type === "keydown" && altOnly(event) && "held");
  if (state.aiming && !typing) session.aimAtHovered();
}

/** With Alt held, only up and down are ours; any other key makes it one of the system's or the app's shortcuts. */
function onHeldKey(event: KeyboardEvent, typing: boolean) {
  if (typing || !state.target || !/Up|Down/.test(event.key) || !ARROWS[event.key]) return session.aim(false);
  swallow(event);
  void session.walk(ARROWS[event.key]!);
}

function onPickingKey(event: KeyboardEvent, down: boolean) {
  event.stopImmediatePropagation();
  const step = ARROWS[event.key];
  if (!down) return;
  if (event.key === "Escape") session.leave();
  else if (step) void session.walk(step);
  else if (/^(Enter| )$/.test(event.key) && state.aiming && state.target) session.pick([state.target], event.shiftKey);
  // Tab and the browser's own shortcuts keep working, and so do our buttons.
  else if (event.key.length > 1 || event.ctrlKey || event.metaKey || control(event)) return;
  event.preventDefault();
}

/** The app must not learn that the focus left it: menus would close, and focus traps would pull it back. */
function onFocus(event: FocusEvent) {
  const ours = event.target === host || event.relatedTarget === host || focused() === frame;
  if (ours || state.phase === "composing" || state.restoring) event.stopImmediatePropagation();
  if (event.type === "blur" && event.target === event.currentTarget && state.aiming === "held") session.aim(false);
  if (event.type !== "focusin" || event.target === host || state.restoring) return;
  if (state.phase === "composing") session.focusPanel();
  else if (state.aiming === "on") session.aimAt(event.composedPath()[0] as Element, true);
}
