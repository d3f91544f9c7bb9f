// A page can hide or cover the frame and steer the user's keys and clicks into it, or flash it now and then. So an
// action needs the panel to be steadily in view, and its text to have been typed in view, give or take a blink.
import { update } from "./state.ts";
import { recheck, within } from "./waiting.ts";

const MIN_SHOWN = 0.9;
const MIN_WIDTH_PX = 200;
const MIN_HEIGHT_PX = 40;
/** The panel is steady once it has been in view for this long. */
const MOMENT_MS = 300;
/** As the frame opens, moves or grows, the browser calls it hidden for a blink. */
const BLINK_MS = 800;
const LOOK_AGAIN_MS = 150;

let uncovered = false;
let answered = false;
let lookTimer: ReturnType<typeof setTimeout> | undefined;
let inView = false;
let steady = false;
let steadyTimer: ReturnType<typeof setTimeout> | undefined;
let lastSteady = -Infinity;
/** When the first key came that was typed out of view, since the panel was last steady. */
let blindKey: number | undefined;
let typedUnseen = false;

const withinBlink = (time = -Infinity) => performance.now() - time < BLINK_MS;

function review() {
  if (inView === (uncovered && innerWidth >= MIN_WIDTH_PX && innerHeight >= MIN_HEIGHT_PX)) return;
  inView = !inView;
  clearTimeout(steadyTimer);
  if (inView) {
    typedUnseen ||= blindKey !== undefined && !withinBlink(blindKey);
    steadyTimer = setTimeout(settle, MOMENT_MS);
  } else if (steady) {
    steady = false;
    lastSteady = performance.now();
    update();
  }
}

function settle() {
  steady = true;
  blindKey = undefined;
  update();
}

const observer = new IntersectionObserver(
  (entries: (IntersectionObserverEntry & { isVisible?: boolean })[]) => {
    clearTimeout(lookTimer);
    for (const { intersectionRatio, isVisible } of entries) {
      uncovered = intersectionRatio >= MIN_SHOWN && isVisible !== false;
      review();
    }
    answered = true;
    recheck();
    if (!uncovered && entries.at(-1)!.intersectionRatio) lookTimer = setTimeout(look, LOOK_AGAIN_MS);
  },
  { threshold: MIN_SHOWN, trackVisibility: true, delay: 100 } as IntersectionObserverInit,
);

/** Chromium can drop a change that closely follows another, whereas a new observation always gets an answer. */
function look() {
  answered = false;
  // The root is watched, so that what a browser extension draws inside the frame does not count as covering it.
  observer.unobserve(document.documentElement);
  observer.observe(document.documentElement);
}

look();
for (const type of ["resize", "focus", "input", "pointerover"]) addEventListener(type, () => answered && look());
addEventListener("resize", review);
addEventListener("input", () => inView || (blindKey ??= performance.now()));

export const isSteady = () => steady;

/** Resolves to why the panel must not act now, if it must not. */
export async function whyUnseen() {
  look();
  await within(BLINK_MS, () => answered);
  if (inView || withinBlink(lastSteady) || withinBlink(blindKey)) await within(BLINK_MS + MOMENT_MS, isSteady);
  if (!steady) return "covered";
  if (!typedUnseen) return undefined;
  typedUnseen = false;
  return "typedUnseen";
}
