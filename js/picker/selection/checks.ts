// Looks whether the page shows a direct edit. The daemon decides what follows from that.
import type { Check, EditKind, Expected, Sight } from "../../wire.gen.ts";
import { refindAll } from "../capture/refind.ts";
import { post } from "../frame.ts";
import { pageState } from "../page-state.ts";
import { judgeStyle } from "../style/check.ts";
import { jobList } from "./jobs.ts";
import { keptElements, keptLikenesses } from "./memory.ts";
import { isPreviewed, pause } from "./previews.ts";
import { judgeText } from "./retype.ts";

/** A style sheet's update changes no node, so the page is polled. */
const POLL_MS = 100;
/** How long the page must go on differing, after its last update, before that is reported. */
const PATIENCE_MS = 2500;

/** "same" is the node that was picked, "alike" one that has replaced it, and "ancestor" stands in for one that is gone. */
export type Found = "same" | "alike" | "ancestor";

type Judge = (element: Element, expected: Expected, found: Found) => Sight | Promise<Sight>;

const judges: Partial<Record<EditKind, Judge>> = { style: judgeStyle, text: judgeText };

export const setChecks = jobList(({ id }) => id, watch);

async function watch(check: Check, signal: AbortSignal) {
  let last = { seen: "", since: 0, reported: false };
  while (!signal.aborted) {
    const { updated, updating, hidden } = await pageState();
    const sight = updating || hidden ? undefined : await look(check);
    const seen = `${sight} ${updated}`;
    if (seen !== last.seen) last = { seen, since: Date.now(), reported: false };
    if (sight && !last.reported && (sight !== "differs" || Date.now() - last.since >= PATIENCE_MS)) {
      post({ type: "checked", id: check.id, sight, updated });
      last.reported = true;
    }
    await pause(POLL_MS);
  }
}

async function look({ pickId, expected }: Check): Promise<Sight | undefined> {
  const [element, found] = await find(pickId);
  if (!element) return "missing";
  return isPreviewed(element) ? undefined : judges[expected.kind]?.(element, expected, found);
}

async function find(pickId: string): Promise<[Element | undefined, Found]> {
  const picked = keptElements(pickId)?.[0];
  if (picked?.isConnected) return [picked, "same"];
  const { each, missing } = await refindAll(keptLikenesses(pickId)?.slice(0, 1) ?? []);
  return [each[0], missing ? "ancestor" : "alike"];
}
