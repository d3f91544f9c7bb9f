// Many apps give a drag with Alt a meaning, such as copying a shape. Where one may, the press is withheld until it
// turns out to be a click, which picks, or a drag, which the app then gets from its start.
import { styleOf } from "./dom.ts";
import { host } from "./overlay.ts";

const NATIVE = "[draggable=true]";
/** dnd-kit gives these descriptions. Other libraries are known by their cursors. */
const DRAGGED = `canvas,${NATIVE},[aria-roledescription=draggable],[aria-roledescription=sortable]`;

let target: Element | undefined;
let withheld: Event[] = [];
let replaying = false;

export const isWithholding = () => !!target;
export const isReplaying = () => replaying;

/** Begins to withhold this press if the app may want it. With no press, it ends. */
export function considerPress(press?: Event) {
  const pressed = press?.composedPath()[0] as Element | undefined;
  // Until a test of the app's own has picked something, all its drags are the app's.
  const wanted = pressed && (!host.isConnected || pressed.closest(DRAGGED) || hasDragCursor(pressed));
  target = wanted ? pressed : undefined;
  withheld = [];
}

const hasDragCursor = (element: Element) => /grab|move|resize/.test(styleOf(element).cursor);

/** Keeps an event of the press for later, and says whether the browser must still act on it for a drag to begin. */
export function withhold(event: Event): boolean {
  if (!target || !/^(pointer|mouse)down/.test(event.type)) return false;
  withheld.push(event);
  return event.type === "pointerdown" || !!target.closest(NATIVE);
}

export function replay() {
  replaying = true;
  // As in the browser, a cancelled pointer event is followed by no mouse event.
  withheld.every((event) => target!.dispatchEvent(new (event.constructor as typeof Event)(event.type, event)));
  replaying = false;
  considerPress();
}
