// Drives the picker as a user does. Its nodes are in the open shadow root of <aponta-picker>.
import { until } from "./sandbox.mjs";

/** One of the picker's own nodes, such as ".pill", ".outline", ".picked" or "nav button". */
export const part = (page, selector) => page.locator(`aponta-picker ${selector}`);

/** Resolves to the panel's frame once it has answered the picker. From then on it records what the picker posts. */
export async function readyFrame(page) {
  return until("the panel to answer the picker", async () => {
    const element = await page.$("aponta-picker iframe:not([hidden])");
    const frame = await element.contentFrame();
    await frame.evaluate(() => {
      if (window.heard) return;
      window.heard = [];
      addEventListener("message", (event) => window.heard.push(event.data));
    });
    return frame;
  });
}

/** Runs `act`, and resolves to the first message that the panel then gets whose fields equal those of `like`. */
export async function posted(page, like, act) {
  const frame = await readyFrame(page);
  const from = await frame.evaluate(() => window.heard.length);
  await act();
  const find = ([start, fields]) =>
    window.heard.slice(start).find((message) => fields.every(([name, value]) => message[name] === value));
  return until(`a message like ${JSON.stringify(like)}`, () => frame.evaluate(find, [from, Object.entries(like)]));
}

/** The selection that the picker posts to the panel after `act`. */
export const selectionAfter = async (page, act) => (await posted(page, { type: "selection" }, act)).selection;

/** Moves the mouse to the middle of `locator`, or to `position` from its corner. */
export async function moveTo(page, locator, position) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  await page.mouse.move(x + (position?.x ?? width / 2), y + (position?.y ?? height / 2));
}

/** Clicks with keys held. Unlike Playwright's own click, it does not wait for the element to be enabled or on top. */
export async function clickWith(page, keys, locator, position) {
  await moveTo(page, locator, position);
  for (const key of keys) await page.keyboard.down(key);
  await page.mouse.down();
  await page.mouse.up();
  for (const key of keys) await page.keyboard.up(key);
}

/** Alt+clicks `locator` and resolves to the selection, leaving the request box open. */
export const pick = (page, locator, { position } = {}) =>
  selectionAfter(page, () => clickWith(page, ["Alt"], locator, position));

/** Presses Esc in the request box and waits for the page to be back. */
export async function leave(page) {
  await page.keyboard.press("Escape");
  await part(page, ".shield").waitFor({ state: "hidden" });
}
