// Direct edits, as a user makes them.
import fs from "node:fs";
import path from "node:path";
import { boxOf, inView, panelOf } from "./panel.mjs";
import { moveTo, readyFrame } from "./picker.mjs";
import { until } from "./sandbox.mjs";

export const tabOf = (panel, name) => panel.getByRole("tab", { name, exact: true });

/** What the Text tab says under its field. */
export const statusOf = (panel) => panel.locator(".edit-status");

export const problemOf = (panel) => panel.locator(".composer [role=alert] p");

export const readFile = (root, name) => fs.readFileSync(path.join(root, name), "utf8");

/** Waits until the Text tab has found its text, or has said why not. */
export async function textRead(panel) {
  await statusOf(panel).locator(".destination, .warn").waitFor();
  await until("the field to have the focus", () => boxOf(panel).evaluate((field) => field.matches(":focus")));
  await inView(panel);
}

/** Alt+double-clicks the middle of `locator`, or `position` from its corner, and resolves to the panel. */
export async function openText(page, locator, position) {
  await readyFrame(page);
  await moveTo(page, locator, position);
  await page.keyboard.down("Alt");
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
  }
  await page.keyboard.up("Alt");
  const panel = await panelOf(page);
  await textRead(panel);
  return panel;
}

/** Types over the selected words, presses Enter, and waits for the box to close, or for the page to reload under it. */
export async function retype(page, locator, words, position) {
  const panel = await openText(page, locator, position);
  await page.keyboard.insertText(words);
  await page.keyboard.press("Enter");
  await until(
    async () => `the edit to be written; the box says: ${await panel.locator("main").innerText()}`,
    async () => !(await boxOf(await panelOf(page)).count()),
  );
}

/** Waits until the latest request is a direct edit whose check is in this state, and resolves to it. */
export function checked(box, root, state) {
  let latest;
  return until(
    () => `a check that is ${state}; the request is ${JSON.stringify(latest)}`,
    async () => {
      latest = (await box.list(root, "requests")).at(-1);
      return latest?.direct?.check === state && latest;
    },
  );
}
