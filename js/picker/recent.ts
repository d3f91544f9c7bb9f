// Notes the user's latest clicks in the app, and how the page's latest network requests ended.
import { controlOf } from "./hit.ts";
import { headline, readerFor } from "./readers/index.ts";

const MAX_KEPT = 50;

export const clicks: ReturnType<typeof headline>[] = [];
export const failed: PerformanceResourceTiming[] = [];
export const answered: PerformanceResourceTiming[] = [];

const keep = <T>(list: T[], item: T) => list.push(item) > MAX_KEPT && list.shift();

/** The place is read before the app's handlers can unmount the element, and no node is kept. */
async function noteClick(event: MouseEvent) {
  // The click of a mouse has a detail, and its press has been noted.
  if (event.detail || !event.isTrusted) return;
  const control = controlOf(event.target as Element);
  keep(clicks, headline(control, (await readerFor(control))(control)));
}

/** The picker's own listeners must come first, since they stop the events that belong to a pick. */
export function watchRecent() {
  // Menus act on the press, and then the click goes to another element or to none.
  addEventListener("pointerdown", noteClick, true);
  addEventListener("click", noteClick, true);
  // An observer also gets the entries that the page's own buffer has no room for.
  new PerformanceObserver((list) => {
    for (const entry of list.getEntries() as PerformanceResourceTiming[]) {
      const status = entry.responseStatus;
      if (status > 399 || /fetch|xml/.test(entry.initiatorType)) {
        keep(status && status < 400 ? answered : failed, entry);
      }
    }
  }).observe({ type: "resource", buffered: true });
}
