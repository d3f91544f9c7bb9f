// A page can hide or cover the frame and steer the user's keys and clicks into it, or flash it now and then. So an
// action needs the panel to be steadily in view, and its text to have been typed in view, give or take a blink.
import { update } from "./state.ts";
import { recheck, within } from "./waiting.ts";

const MIN_SHOWN = 0.9;
const MIN_WIDTH_PX = 200;
const MIN_HEIGHT_PX = 40;
/** The panel is steady once it has been in view for this long, and this many answers in a row have said so. */
const MOMENT_MS = 300;
const SIGHTINGS = 3;
/** As the frame opens, moves or grows, the browser calls it hidden for a blink. */
const BLINK_MS = 800;
const LOOK_AGAIN_MS = 150;
/** While our own thread is stalled, word that we are in view cannot reach us. So a stall counts as no more than this. */
const LONGEST_STEP_MS = 250;
/** A verdict comes long before this on all but the busiest machine. */
const PATIENCE_MS = 15_000;

let uncovered = false;
let answered = false;
let lookTimer: ReturnType<typeof setTimeout> | undefined;
let inView = false;
let steady = false;
let inViewSince = 0;
let sightings = 0;
let typedUnseen = false;

/** A clock that runs only while the panel is out of view. The three moments below are read from it. */
let unseenMs = 0;
let lastSteady: number | undefined;
/** When the first key came that was typed out of view, since the panel was last steady. */
let blindKey: number | undefined;
let lastAction: number | undefined;
let countedAt = 0;
let countTimer: ReturnType<typeof setTimeout> | undefined;

const withinBlink = (time = -Infinity) => unseenMs - time < BLINK_MS;

/** Advances the clock, and keeps doing so for as long as a blink has yet to run out. */
function count() {
  const now = performance.now();
  if (!inView) unseenMs += Math.min(now - countedAt, LONGEST_STEP_MS);
  countedAt = now;
  clearTimeout(countTimer);
  const matters = !inView && [lastSteady, blindKey, lastAction].some(withinBlink);
  countTimer = matters ? setTimeout(count, LOOK_AGAIN_MS) : undefined;
  recheck();
}

function review() {
  const now = moment();
  if (inView === (uncovered && isRoomy(innerWidth, innerHeight))) return;
  inView = !inView;
  if (inView) {
    typedUnseen ||= blindKey !== undefined && !withinBlink(blindKey);
    inViewSince = performance.now();
    sightings = 0;
  } else if (steady) {
    steady = false;
    lastSteady = now;
    update();
  }
}

/** Silence is no proof: on a busy machine, word that a flickering panel has gone again can be late. */
function noteSighting() {
  sightings += 1;
  if (sightings < SIGHTINGS || performance.now() - inViewSince < MOMENT_MS) return;
  steady = true;
  blindKey = undefined;
  update();
}

const isRoomy = (width: number, height: number) => width >= MIN_WIDTH_PX && height >= MIN_HEIGHT_PX;

/** A frame that has grown is known to show only its old size, until a busy page finds time to say otherwise. */
const showsStart = ({ x, y, width, height }: DOMRectReadOnly) => x < 1 && y < 1 && isRoomy(width, height);

const observer = new IntersectionObserver(
  (entries: (IntersectionObserverEntry & { isVisible?: boolean })[]) => {
    clearTimeout(lookTimer);
    for (const { intersectionRatio, intersectionRect, isVisible } of entries) {
      uncovered = isVisible !== false && (intersectionRatio >= MIN_SHOWN || showsStart(intersectionRect));
      review();
    }
    if (inView && !steady) noteSighting();
    answered = true;
    recheck();
    const shown = entries.at(-1)!.intersectionRatio;
    if (shown && (!steady || shown < MIN_SHOWN)) lookTimer = setTimeout(look, LOOK_AGAIN_MS);
  },
  { threshold: [0, MIN_SHOWN], trackVisibility: true, delay: 100 } as IntersectionObserverInit,
);

/** Chromium can drop a change that closely follows another, whereas a new observation always gets an answer. */
function look() {
  answered = false;
  // The root is watched, so that what a browser extension draws inside the frame does not count as covering it.
  observer.unobserve(document.documentElement);
  observer.observe(document.documentElement);
}

/** Reads the clock for a moment that is to be remembered, and sets it going. */
function moment() {
  count();
  countTimer ??= setTimeout(count, LOOK_AGAIN_MS);
  return unseenMs;
}

function noteKey() {
  const now = moment();
  if (!inView) blindKey ??= now;
}

look();
for (const type of ["resize", "focus", "input", "pointerover"]) addEventListener(type, () => answered && look());
addEventListener("resize", review);
addEventListener("input", noteKey);

export const isSteady = () => steady;

/** Resolves to why the panel must not act now, if it must not. A steady panel waits only for its next frame. */
export async function whyUnseen() {
  lastAction = moment();
  const isOverdue = () => !withinBlink(lastAction);
  look();
  await within(steady ? BLINK_MS : PATIENCE_MS, () => answered || isOverdue());
  if (inView || withinBlink(lastSteady) || withinBlink(blindKey))
    await within(PATIENCE_MS, () => steady || isOverdue());
  if (!steady) return "covered";
  if (!typedUnseen) return undefined;
  typedUnseen = false;
  return "typedUnseen";
}
