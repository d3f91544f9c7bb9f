// Draws the pins. They follow their elements on each frame while anything moves, and cost nothing while nothing does.
import { EVERY_CHANGE } from "../capture/refind.ts";
import { routeOf } from "../capture/traits.ts";
import { clippersOf, clipRectOf, intersection, inTopLayer } from "../capture/visible.ts";
import { clamp, h, lineage, rectOf, screenRect, styleOf } from "../dom.ts";
import { post } from "../frame.ts";
import { browserHit } from "../hit.ts";
import { addStyles, button, host, raise, shapes } from "../overlay.ts";
import { state } from "../state.ts";
import { t } from "./words.ts";

const SIZE = 20;
/** The pin's point reaches this far into the element's corner. */
const INSET = 3;
/** The page is at rest once nothing has moved for this many frames. */
const STILL_FRAMES = 12;
const MOTION = ["scroll", "wheel", "resize", "transitionrun", "animationstart"];

// While picking, a click goes through a pin to what is under it.
addStyles(`
.pins{top:0;left:0;will-change:transform}
.pin{position:absolute;top:0;left:0;box-sizing:border-box;width:${SIZE}px;height:${SIZE}px;border:1.5px solid #fff;
border-radius:10px 10px 2px;background:var(--accent);color:#fff;font:700 11px/17px system-ui,sans-serif;
text-align:center;box-shadow:0 1px 4px #0006;pointer-events:auto}
.launcher:is(.faint,:has([aria-pressed=true]))~.marks .pin,.shield:not([hidden])~.pins .pin{pointer-events:none}`);

const layer = h("div", { className: "pins" });
shapes.after(layer);

export interface Pinned {
  number: number;
  element: Element;
}

interface Point {
  x: number;
  y: number;
}

interface Drawn extends Pinned {
  node: HTMLElement;
  clippers: Element[];
  /** The part of the element that shows, if any does. */
  shown?: DOMRect;
  covered?: boolean;
}

let pins: Drawn[] = [];
let route = 0;
let listening: AbortController | undefined;
const mutations = new MutationObserver(follow);
let stillFrames = STILL_FRAMES;

export function showPins(wanted: Pinned[]) {
  const before = pins;
  pins = wanted.map(
    (pin) => before.find((old) => old.number === pin.number && old.element === pin.element) ?? add(pin),
  );
  for (const old of before) if (!pins.includes(old)) old.node.remove();
  for (const pin of pins) pin.clippers = clippersOf(pin.element);
  route = routeOf(location);
  // The app may have opened a dialog over our layer. Raising that would take the keys from the panel.
  const hasNew = pins.some((pin) => !before.includes(pin));
  if (hasNew && state.phase !== "composing" && document.activeElement !== host) raise();
  listen();
  if (stillFrames < STILL_FRAMES) place();
  else placeAtRest();
}

function add({ number, element }: Pinned): Drawn {
  const open = () => post({ type: "notes", what: "pin-clicked", number });
  // The panel's list is the way by keyboard, so the pins add no stops to the app's Tab order.
  const properties = { className: "pin", ariaLabel: t("pins.note", number), tabIndex: -1, hidden: true };
  return { number, element, node: layer.appendChild(button(properties, open, String(number))), clippers: [] };
}

function listen() {
  if (!!listening === pins.length > 0) return;
  listening?.abort();
  mutations.disconnect();
  listening = pins.length ? new AbortController() : undefined;
  if (!listening) return;
  for (const type of MOTION) addEventListener(type, follow, { capture: true, passive: true, signal: listening.signal });
  mutations.observe(document, EVERY_CHANGE);
}

function follow() {
  if (stillFrames >= STILL_FRAMES) requestAnimationFrame(onFrame);
  stillFrames = 0;
}

function onFrame() {
  stillFrames = place() ? 0 : stillFrames + 1;
  if (stillFrames < STILL_FRAMES) requestAnimationFrame(onFrame);
  else placeAtRest();
}

/** Asking the browser what lies over each element is too slow for every frame. */
function placeAtRest() {
  measure();
  for (const pin of pins) pin.covered = isCovered(pin);
  place();
}

function measure() {
  const screen = screenRect();
  const clips = new Map<Element, DOMRect>();
  const isOnPage = route === routeOf(location);
  for (const pin of pins) {
    let shown = intersection(rectOf(pin.element), screen);
    for (const clipper of shown.width ? pin.clippers : []) {
      if (!clips.has(clipper)) clips.set(clipper, clipRectOf(clipper));
      shown = intersection(shown, clips.get(clipper)!);
    }
    pin.shown = shown.width && isOnPage ? shown : undefined;
  }
}

/**
 * Says whether any pin moved. All are measured before any is moved, so that the page is laid out once. They are placed
 * from the first one, so that a scroll, which moves them all alike, changes only the layer.
 */
function place(): boolean {
  measure();
  const { left, top, right, bottom } = screenRect();
  const taken: Point[] = [];
  let moved = false;
  for (const { node, shown, covered } of pins) {
    const corner = shown &&
      !covered && {
        x: Math.round(clamp(shown.x + INSET - SIZE, left, right - SIZE)),
        y: Math.round(clamp(shown.y + INSET - SIZE, top, bottom - SIZE)),
      };
    if (corner) taken.push(freePoint(corner, taken));
    moved = move(node, corner ? taken.at(-1) : undefined, taken[0]) || moved;
  }
  return move(layer, taken[0]) || moved;
}

const transforms = new WeakMap<HTMLElement, string>();

/** Hides a node that has no point, and says whether anything changed. */
function move(node: HTMLElement, point: Point | undefined, origin: Point = { x: 0, y: 0 }): boolean {
  const transform = point ? `translate(${point.x - origin.x}px,${point.y - origin.y}px)` : "";
  if (transform === transforms.get(node)) return false;
  transforms.set(node, transform);
  node.style.transform = transform;
  node.hidden = !point;
  return true;
}

/** Pins that would lie on each other stand in a row. */
function freePoint({ x, y }: Point, taken: Point[]): Point {
  const isNear = (other: Point) => Math.abs(other.x - x) < SIZE && Math.abs(other.y - y) < SIZE * 0.7;
  while (taken.some(isNear)) x += SIZE;
  return { x, y };
}

/** Under a dialog or a sticky bar, a pin would seem to be on that. */
function isCovered({ element, shown }: Drawn): boolean {
  if (!element.checkVisibility({ visibilityProperty: true })) return true;
  if (!shown) return false;
  const own = lineage(element);
  const floats = (node: Element) => inTopLayer(node) || /fixed|sticky/.test(styleOf(node).position);
  const isUnderLayer = (x: number, y: number) => {
    const over = lineage(browserHit(document, x, y));
    return !over.includes(element) && over.some((node) => !own.includes(node) && floats(node));
  };
  return isUnderLayer(shown.x + 1, shown.y + 1) && isUnderLayer(shown.x + shown.width / 2, shown.y + shown.height / 2);
}
