// Keeps track of the page's state. The code that reads the journal is not loaded until that has an entry.
import type { PageState } from "../wire.gen.ts";
import { journal } from "./journal.ts";

/** The panel hears of a burst of entries together. */
const BATCH_MS = 100;

/** When the page began to load. */
export const loaded = Date.now() - Math.round(performance.now());
let log: Promise<typeof import("./capture/log.ts")> | undefined;

export function watchPageState(onChange: () => void) {
  let timer: number | undefined;
  journal().onEntry = () => {
    timer ??= window.setTimeout(() => {
      timer = undefined;
      onChange();
    }, BATCH_MS);
  };
  document.addEventListener("visibilitychange", onChange);
}

export async function pageState(): Promise<PageState> {
  if (journal().unread.length) log ??= import("./capture/log.ts");
  const logged = await (await log)?.readJournal();
  return { errors: [], updated: loaded, hidden: document.hidden, ...logged };
}
