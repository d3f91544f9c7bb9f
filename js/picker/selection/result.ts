// Finds the elements of a request again, for the pictures that the daemon asks for.
import type { ToPicker } from "../../protocol.ts";
import { nextChange, refindAll } from "../capture/refind.ts";
import type { Likeness } from "../capture/traits.ts";
import { post } from "../frame.ts";
import { loaded, pageState } from "../page-state.ts";
import { renewBaseline } from "./baseline.ts";
import { flash } from "./flash.ts";
import { jobList } from "./jobs.ts";
import { keptLikenesses } from "./memory.ts";
import { pictureNow } from "./pictures.ts";

/** An element that a hot update took away may only be waiting for its data. */
const RETURN_MS = 3000;

type Capture = Extract<ToPicker, { type: "captures" }>["captures"][number];
type Found = (Element | undefined)[];

export const setCaptures = jobList(({ serial }) => serial, answer);

async function answer({ serial, pickId, kind }: Capture, signal: AbortSignal) {
  const asked = await pageState();
  const kept = keptLikenesses(pickId) ?? [];
  const found = kind === "after" ? await findAfterEdit(kept, asked.updated, signal) : await findNow(kept);
  const picture = found.some(Boolean) ? await pictureNow(found, signal) : undefined;
  if (kind === "before" && found.length) await renewBaseline(pickId, found);
  const now = await pageState();
  // The daemon is about to hear of such a change, and then asks again.
  if (signal.aborted || now.updated !== asked.updated || now.updating || now.broken || now.hidden) return;
  post({ type: "captured", serial, ...picture });
  if (kind === "after")
    flash(
      found.filter((element) => !!element),
      "done",
    );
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
