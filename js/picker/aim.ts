// Aiming: which element is outlined, before a pick.
import { t } from "./config.ts";
import { focused } from "./dom.ts";
import { controlOf, elementAt } from "./hit.ts";
import { showLauncher } from "./launcher.ts";
import { announce, dialog, host, raise, tell, wake } from "./overlay.ts";
import { state } from "./state.ts";
import { labelPill, render } from "./view.ts";

let changed = () => {};
export const onChange = (listener: () => void) => void (changed = listener);

export function update() {
  showLauncher();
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

/** Turns picking on, with no key held. */
export function startAiming() {
  wake();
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

export function outline(element: Element | undefined, aloud: boolean) {
  if (element === state.target) return;
  state.target = element;
  if (element) void labelPill(element).then((words) => aloud && announce(words));
  render();
}

/** A tremor of the hand must not undo a walk with the arrow keys, so only a new element under the pointer counts. */
export function pointTo(deepest: Element | undefined) {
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
