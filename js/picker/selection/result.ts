// Finds the elements of a request again, for the pictures that the daemon asks for.
import type { ToPicker } from "../../protocol.ts";
import { type Likeness, nextChange, refindAll } from "../capture/refind.ts";
import { post } from "../frame.ts";
import { addStyles, raise } from "../overlay.ts";
import { loaded, pageState } from "../page-state.ts";
import { state } from "../state.ts";
import { render } from "../view.ts";
import { keptLikenesses } from "./memory.ts";
import { pictureNow } from "./pictures.ts";

const FLASH_MS = 1600;
/** An element that a hot update took away may only be waiting for its data. */
const RETURN_MS = 3000;

addStyles(`
.flash{border:2px solid #10b981;background:#10b98129;animation:flash ${FLASH_MS}ms ease-in forwards}
@keyframes flash{to{opacity:0}}
@media(prefers-reduced-motion:reduce){.flash{animation:none}}`);

type Capture = Extract<ToPicker, { type: "captures" }>["captures"][number];
type Found = (Element | undefined)[];

const underWay = new Map<number, AbortController>();

/** Starts the captures that are new, and calls off those that are no longer wanted. */
export function setCaptures(captures: Capture[]) {
  for (const [serial, stop] of underWay) {
    if (captures.some((capture) => capture.serial === serial)) continue;
    stop.abort();
    underWay.delete(serial);
  }
  for (const capture of captures.filter(({ serial }) => !underWay.has(serial))) {
    const stop = new AbortController();
    underWay.set(capture.serial, stop);
    void answer(capture, stop.signal);
  }
}

async function answer({ serial, pickId, kind }: Capture, signal: AbortSignal) {
  const asked = await pageState();
  const kept = keptLikenesses(pickId) ?? [];
  const found = kind === "after" ? await findAfterEdit(kept, asked.updated, signal) : await findNow(kept);
  const picture = found.some(Boolean) ? await pictureNow(found, signal) : undefined;
  const now = await pageState();
  // The daemon is about to hear of such a change, and then asks again.
  if (signal.aborted || now.updated !== asked.updated || now.updating || now.broken || now.hidden) return;
  post({ type: "captured", serial, ...picture });
  if (kind === "after") flash(found.filter((element) => !!element));
}

async function findNow(kept: Likeness[]): Promise<Found> {
  const { each, missing } = await refindAll(kept);
  return missing ? [] : each;
}

/**
 * Waits for elements that are missing, as on another route. An ancestor stands in for one that a hot update removed.
 * After a reload nothing tells that from one that has yet to load, or is in a dialog that the reload closed.
 */
async function findAfterEdit(kept: Likeness[], updated: number, signal: AbortSignal): Promise<Found> {
  const patience = AbortSignal.timeout(RETURN_MS);
  let mayStandIn = updated !== loaded;
  while (!signal.aborted) {
    const changed = nextChange(mayStandIn ? AbortSignal.any([signal, patience]) : signal);
    const { each, found, missing } = await refindAll(kept);
    mayStandIn &&= found.length > 0;
    if (!missing || (mayStandIn && patience.aborted)) return each;
    await changed;
  }
  return [];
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
