// The panel's frame, as a user reaches it.
import { until } from "./sandbox.mjs";

/** The Playwright frame of the panel, once the picker has loaded it. */
export function panelOf(page) {
  const isPanel = (frame) => /^http:\/\/127\.0\.0\.1:\d+\/panel\b/.test(frame.url());
  return until("the panel's frame", () => page.frames().find(isPanel));
}

/** The request box, in either language. */
export const boxOf = (panel) => panel.locator(".composer textarea");

/** The card of the latest request that is in `state`, or in any. */
export const cardOf = (panel, state) => panel.locator(state ? `article[data-state="${state}"]` : "article").last();

/** The cards whose request has these words. */
export const cardWith = (panel, words) =>
  panel.locator("article", { has: panel.locator(".asked, .lines b", { hasText: words }) });

/** Closes every card with Esc, and waits until the daemon has heard, so that the next page starts with none. */
export async function closeAllCards(panel) {
  const ids = await panel.locator("article").evaluateAll((cards) => cards.map((card) => card.dataset.id));
  const isFor = (id) => (answer) => answer.url().endsWith("/api/seen") && answer.request().postData().includes(id);
  const heard = ids.map((id) => panel.page().waitForResponse(isFor(id)));
  await panel.locator("article .summary").first().press("Escape");
  await Promise.all(heard);
}

/** The panel acts only once it has been in view for a moment, which a test can outrun. */
export const inView = (panel) => panel.locator('main[data-steady="true"]').waitFor();

/** Types `text` for the element just picked, presses Enter, and waits until the daemon has the request. */
export async function send(page, text) {
  const panel = await panelOf(page);
  await boxOf(panel).waitFor();
  await inView(panel);
  await boxOf(panel).fill(text);
  await boxOf(panel).press("Enter");
  const problem = panel.locator(".composer [role=alert] p");
  const refusals = await until("the request box to close", async () => {
    // A quick agent's edit can reload the page, which takes this panel with it.
    if (panel.isDetached()) return [];
    const shown = await problem.allTextContents();
    return (shown.length || !(await boxOf(panel).count())) && shown;
  });
  if (refusals.length) throw new Error(`The panel did not send: ${refusals}`);
  return panel;
}
