// Shows the elements that a finished request was about.
import { looksAsBefore, nextChange, refindAll } from "../capture/refind.ts";
import { addStyles, raise } from "../overlay.ts";
import { state } from "../state.ts";
import { render } from "../view.ts";
import { keptLikenesses } from "./memory.ts";
import { sendAfter } from "./pictures.ts";

const FLASH_MS = 1600;
/** How long a dev server may take to show an edit. */
const UPDATE_MS = 15_000;

addStyles(`
.flash{border:2px solid #10b981;background:#10b98129;animation:flash ${FLASH_MS}ms ease-in forwards}
@keyframes flash{to{opacity:0}}
@media(prefers-reduced-motion:reduce){.flash{animation:none}}`);

let awaitingUpdate: AbortController | undefined;

export const stopAwaitingUpdate = () => awaitingUpdate?.abort();

/** Starts a wait for the page to show an edit, and ends the one before it. */
function awaitUpdate(): AbortSignal {
  stopAwaitingUpdate();
  const stop = (awaitingUpdate = new AbortController());
  const { signal } = stop;
  setTimeout(() => stop.abort(), UPDATE_MS);
  // What changes once the user acts is not the edit's doing.
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => stop.abort(), { capture: true, signal });
  return signal;
}

/** The page may still be waiting for its dev server or its data, so what looks unedited or is missing is tried again. */
export async function showResult(id: string) {
  const kept = keptLikenesses(id) ?? [];
  const signal = awaitUpdate();
  let shown: "nothing" | "stand-ins" | "elements" = "nothing";
  for (let first = true; ; first = false) {
    const changed = nextChange(signal);
    const { found, each, missing } = await refindAll(kept);
    if (!first && signal.aborted) return;
    if (missing) {
      if (found.length && shown !== "stand-ins") {
        shown = "stand-ins";
        flash(found);
        await sendAfter(each, id);
      }
      await changed;
      continue;
    }
    if (!found.length) return;
    const unedited = looksAsBefore(found, kept);
    if (shown !== "elements" || !unedited) flash(found);
    shown = "elements";
    await sendAfter(each, id);
    if (!unedited) return;
    if (looksAsBefore(found, kept)) await nextChange(signal);
  }
}

function flash(elements: Element[]) {
  raise();
  state.flashing = elements;
  render();
  setTimeout(() => {
    if (state.flashing === elements) state.flashing = [];
    render();
  }, FLASH_MS);
}
