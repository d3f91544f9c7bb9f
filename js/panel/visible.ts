// A page can hide or cover the frame and steer the user's keys and clicks into it, or flash it now and then. So an
// action needs the panel to have been in view for a moment before, and its text to have been typed in view.
import { update } from "./state.ts";
import { t } from "./strings.ts";

const MIN_SHOWN = 0.9;
const MIN_WIDTH_PX = 200;
const MIN_HEIGHT_PX = 40;
const MOMENT_MS = 300;
/** The browser reports visibility late, so a box that has just opened gets this long to prove itself. */
const GRACE_MS = 1500;

let uncovered = false;
let inView = false;
let steady = false;
let steadyTimer: ReturnType<typeof setTimeout> | undefined;
/** From the opening of the request box until the panel is first steady, or is lost from view again. */
let opening = false;
/** When the first key came, during an opening, before the panel was reported. */
let earlyKey: number | undefined;
let typedUnseen = false;

function review() {
  if (inView === (uncovered && innerWidth >= MIN_WIDTH_PX && innerHeight >= MIN_HEIGHT_PX)) return;
  inView = !inView;
  clearTimeout(steadyTimer);
  if (earlyKey && !(inView && performance.now() - earlyKey < GRACE_MS)) typedUnseen = true;
  if (inView) steadyTimer = setTimeout(settle, MOMENT_MS, true);
  else settle(false);
}

function settle(isSteady: boolean) {
  [steady, opening, earlyKey] = [isSteady, false, undefined];
  update();
}

addEventListener("resize", review);
// The root is watched, so that what a browser extension draws inside the frame does not count as covering it.
new IntersectionObserver(
  (entries: (IntersectionObserverEntry & { isVisible?: boolean })[]) => {
    for (const { intersectionRatio, isVisible } of entries) {
      uncovered = intersectionRatio >= MIN_SHOWN && isVisible !== false;
      review();
    }
  },
  { threshold: MIN_SHOWN, trackVisibility: true, delay: 100 } as IntersectionObserverInit,
).observe(document.documentElement);

addEventListener("input", () => {
  if (inView) return;
  if (opening) earlyKey ??= performance.now();
  else typedUnseen = true;
});

export const isSteady = () => steady;

export function boxOpened() {
  opening = !steady;
}

/** Resolves to whether `check` came true in time. */
export async function within(milliseconds: number, check: () => unknown) {
  for (let waited = 0; !check() && waited < milliseconds; waited += 20) {
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  return Boolean(check());
}

export async function requireVisible() {
  if (opening && (inView || earlyKey)) await within(GRACE_MS + MOMENT_MS, () => !opening);
  if (!steady) throw new Error(t("panel.covered"));
  if (!typedUnseen) return;
  typedUnseen = false;
  throw new Error(t("panel.typedUnseen"));
}
