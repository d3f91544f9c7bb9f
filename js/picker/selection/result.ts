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

/** The page may still be waiting for its dev server, so an element that looks unedited is pictured again. */
export async function showResult(id: string) {
  const kept = keptLikenesses(id) ?? [];
  stopAwaitingUpdate();
  const stop = (awaitingUpdate = new AbortController());
  const { signal } = stop;
  setTimeout(() => stop.abort(), UPDATE_MS);
  // What changes once the user acts is not the edit's doing.
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => stop.abort(), { capture: true, signal });
  for (let first = true; ; first = false) {
    const found = await refindAll(kept);
    if (!found.length || (!first && signal.aborted)) return;
    const unedited = looksAsBefore(found, kept);
    if (first || !unedited) flash(found);
    await sendAfter(found, id);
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
