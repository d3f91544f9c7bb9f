// What the panel's tests share: the example app in a browser, and checks of how the panel looks.
import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { createApp, startVite } from "./app.mjs";
import { closePage, launchBrowser, openPage } from "./browser.mjs";
import { boxOf, inView, panelOf } from "./panel.mjs";
import { part, pick, readyFrame } from "./picker.mjs";
import { artifacts, until } from "./sandbox.mjs";

const axeSource = fs.readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** Serves the example app. `visit(t, options)` opens it in a page that closes with the test. */
export async function setStage(box) {
  const root = createApp(box, { name: "tidewatch" });
  const [vite, browser] = await Promise.all([
    startVite(box, root, { args: ["--host", "127.0.0.1"] }),
    launchBrowser(box),
  ]);
  async function visit(t, { host = "localhost", ...options } = {}) {
    const page = await openPage(browser, vite.url.replace("127.0.0.1", host), options);
    t.after(() => closePage(page));
    return { page, panel: await readyFrame(page) };
  }
  return { root, visit };
}

export const buttonOf = (within, name) => within.getByRole("button", { name, exact: true });

export const shows = (within, words) => within.getByText(words).first().waitFor();

/** Reloads the page and resolves to its new panel. */
export async function reload(page) {
  await page.reload();
  return readyFrame(page);
}

export async function openHistory(page) {
  await part(page, ".launcher").hover();
  await part(page, ".launcher button").last().click();
}

/** Picks an element and waits until the panel names it. */
export async function pickIn(page, locator) {
  await pick(page, locator);
  const panel = await panelOf(page);
  await panel.locator("header b.tag").waitFor();
  await until("the box to have the focus", () => boxOf(panel).evaluate((box) => box.matches(":focus")));
  await inView(panel);
}

const fits = () => Math.abs(document.querySelector("main").offsetHeight - innerHeight) <= 1;

/** The frame follows the panel's size a moment later, and moves as it does. */
export const fitted = (panel) => until("the frame to fit the panel", () => panel.evaluate(fits));

/** Clicks something in the panel once the frame is at rest. */
export async function click(locator, options) {
  // A dev server may reload the page meanwhile, which replaces the frame.
  await until("the panel to be at rest", async () => {
    await locator.waitFor();
    const panel = await panelOf(locator.page());
    if (!(await panel.evaluate(fits))) return false;
    await locator
      .page()
      .evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    await inView(panel);
    return true;
  });
  await locator.click(options);
}

/** Fails on any axe violation in either colour scheme, and leaves a screenshot of each in e2e/.artifacts/panel. */
export async function inspect(page, name) {
  const panel = await panelOf(page);
  await fitted(panel);
  if (!(await panel.evaluate(() => "axe" in window))) await panel.evaluate(axeSource);
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    await until(`the ${colorScheme} scheme`, () =>
      panel.evaluate((scheme) => matchMedia(`(prefers-color-scheme: ${scheme})`).matches, colorScheme),
    );
    const { violations } = await panel.evaluate(() => window.axe.run({ preload: false }));
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
    const clip = await page.locator("aponta-picker iframe").boundingBox();
    await page.screenshot({ path: path.join(artifacts, "panel", `${name}-${colorScheme}.png`), clip });
    assert.deepEqual(found, [], `${name}, ${colorScheme}`);
  }
}
