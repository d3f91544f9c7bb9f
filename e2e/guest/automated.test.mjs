// What the app's own Playwright tests see of us.
import assert from "node:assert/strict";
import test from "node:test";
import { boxOf, cardOf, panelOf, send } from "../harness/panel.mjs";
import { drag, hostApp, html } from "./app.mjs";

const shop = html(`<main><h1>Seed shop</h1><button>Buy</button></main>
<script>addEventListener("pointerdown", () => (window.pressed = true));</script>`);

const app = hostApp({ "index.html": shop }, { browser: { automated: true } });

/** Locators pierce open shadow roots. */
const seenIn = async (page) => ({
  tags: await page.locator("body *").evaluateAll((nodes) => nodes.map((node) => node.localName)),
  roles: await page.locator("body").ariaSnapshot(),
  frames: page.frames().length,
  screenshot: await page.screenshot(),
});

test("a test finds the page as it is without us, until it Alt+clicks", async (t) => {
  const bare = await app.open(t, "about:blank");
  await bare.setContent(shop);
  const page = await app.open(t, "/");
  await page.waitForFunction(() => navigator.webdriver && window[Symbol.for("aponta.picker")]);
  const expected = await seenIn(bare);
  assert.deepEqual(await seenIn(page), expected);

  await page.getByRole("main").hover();
  await page.keyboard.down("Alt");
  await page.getByRole("heading").hover();
  assert.deepEqual(await seenIn(page), expected);
  await page.keyboard.up("Alt");
  await drag(page, ["Alt"], { x: 600, y: 600 }, { x: 700, y: 700 });
  assert.ok(await page.evaluate(() => window.pressed));
  assert.deepEqual(await seenIn(page), expected);

  await page.getByRole("button").click({ modifiers: ["Alt"] });
  await boxOf(await panelOf(page)).waitFor();
  await send(page, "from a test's browser");
  assert.deepEqual(await app.texts(), ["from a test's browser"]);

  await page.reload();
  await cardOf(await panelOf(page), "waiting").waitFor();
  assert.equal(await page.getByRole("button").count(), 1);
});
