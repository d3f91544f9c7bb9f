// A page can hide or cover the frame and steer the user's keys and clicks into it, so every action that
// reaches an agent, the files or the clipboard first makes sure that the user can see the panel.
import { t } from "./strings.ts";

const MIN_SHOWN = 0.9;
const MIN_WIDTH_PX = 200;
const MIN_HEIGHT_PX = 40;
// The browser reports visibility at most every 100 ms, so a panel that has just opened needs a moment.
const PATIENCE_MS = 1000;

let uncovered = false;

new IntersectionObserver(
  (entries) => {
    const { intersectionRatio, isVisible } = entries.at(-1) as IntersectionObserverEntry & { isVisible?: boolean };
    uncovered = intersectionRatio >= MIN_SHOWN && isVisible !== false;
  },
  { threshold: MIN_SHOWN, trackVisibility: true, delay: 100 } as IntersectionObserverInit,
).observe(document.body);

/** Resolves to whether `check` came true in time. */
export async function within(milliseconds: number, check: () => unknown) {
  for (let waited = 0; !check() && waited < milliseconds; waited += 20) {
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  return Boolean(check());
}

export async function requireVisible() {
  const visible = () => uncovered && innerWidth >= MIN_WIDTH_PX && innerHeight >= MIN_HEIGHT_PX;
  if (!(await within(PATIENCE_MS, visible))) throw new Error(t("panel.covered"));
}
