// Drives the Style tab as a user does.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { closeAllCards, inView, panelOf } from "../harness/panel.mjs";
import { pick } from "../harness/picker.mjs";
import { until } from "../harness/sandbox.mjs";

export const fieldOf = (panel) => panel.getByRole("combobox");

export const computed = (locator, name) =>
  locator.evaluate((element, property) => getComputedStyle(element).getPropertyValue(property), name);

export const comesTo = (locator, name, value) =>
  until(`${name} to be ${value}`, async () => (await computed(locator, name)) === value);

/** Picks an element and waits until the tab has measured it. */
export async function openStyle(page, locator, options) {
  await pick(page, locator, options);
  const panel = await panelOf(page);
  await panel.getByRole("tab").last().press("Enter");
  await panel.locator('.controls[aria-busy="false"]').waitFor();
  await inView(panel);
  return panel;
}

/** Resolves to what the tab says that Enter would do. */
export async function outlookOf(panel) {
  await panel.locator(".outlook :is(.refusal, .where:has-text('element'))").waitFor();
  return (await panel.locator(".outlook").innerText()).replace(/\s+/g, " ");
}

/** Presses Enter, and checks that `from` alone became `to` in the file, and that the page was seen to show it. */
export async function writes({ box, root, page }, file, from, to) {
  const read = () => fs.readFileSync(path.join(root, file), "utf8");
  const before = read();
  assert.ok(before.includes(from), `${file} holds ${from}`);
  const count = (await box.list(root, "requests")).length;
  await page.keyboard.press("Enter");
  const request = await until(
    async () => `the check; the panel says ${await (await panelOf(page)).locator("main").innerText()}`,
    async () => {
      const latest = (await box.list(root, "requests"))[count];
      return /shown|taken-back/.test(latest?.direct.check) && latest;
    },
  );
  assert.equal(request.direct.check, "shown", JSON.stringify(request.direct));
  assert.equal(
    read(),
    before.replace(from, () => to),
  );
  await until("the card to close", async () => {
    const panel = await panelOf(page);
    if (await panel.locator("article").count()) await closeAllCards(panel);
    return true;
  });
  return request;
}
