// The options `modifier` and `button`, and APONTA=0.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { nextConfigs } from "../frameworks/next.mjs";
import { nextRow, reactConfig, spa, webpackRow } from "../frameworks/rows.mjs";
import { get, sharedBrowser, startRow, visit } from "../frameworks/suite.mjs";
import { outputOf } from "../harness/app.mjs";
import { clickWith, part, readyFrame, selectionAfter } from "../harness/picker.mjs";
import { createSandbox } from "../harness/sandbox.mjs";
import { buttonAt } from "./app.mjs";

const browser = sharedBrowser();
const viteRow = (options) => ({ name: "Vite", files: { ...spa, ...reactConfig({ options }) } });

async function openWith(t, options) {
  const app = await startRow(createSandbox(t), viteRow(options));
  const page = await visit(t, browser(), app.origin);
  await readyFrame(page);
  await page.evaluate(() => addEventListener("click", ({ altKey }) => (window.altClicked = altKey)));
  return { ...app, page, choose: page.getByText("Choose pro") };
}

test("the options name a key and a corner, and the terminal names that key", async (t) => {
  const { page, choose, child } = await openWith(t, '{ modifier: "Meta", button: "top-left" }');
  await buttonAt(page, 33, 33);
  await clickWith(page, ["Alt"], choose);
  assert.ok(await page.evaluate(() => window.altClicked));
  await selectionAfter(page, () => clickWith(page, ["Meta"], choose));
  assert.match(outputOf(child), /Meta\+click/);
});

test("with both options false, only the shortcut picks", async (t) => {
  const { page, choose, child } = await openWith(t, "{ modifier: false, button: false }");
  assert.ok(await part(page, ".launcher").isHidden());
  await clickWith(page, ["Alt"], choose);
  assert.ok(await page.evaluate(() => window.altClicked));
  await page.keyboard.press("Alt+a");
  await selectionAfter(page, () => clickWith(page, [], choose));
  assert.match(outputOf(child), /Alt\+A/);
});

test("a wrong key or corner is named, and the default stands", async (t) => {
  const { page, choose, child } = await openWith(t, '{ modifier: "Shift", button: true }');
  assert.match(outputOf(child), /modifier.*'Shift'.*"Meta" or false[^]*button.*true.*"bottom-left"/);
  await buttonAt(page, 1247, 767);
  await selectionAfter(page, () => clickWith(page, ["Alt"], choose));
});

for (const row of [viteRow(""), webpackRow, nextRow("Next", { files: nextConfigs.commonJs("{}") })]) {
  test(`APONTA=0 leaves no stamp, picker or daemon under ${row.name}`, async (t) => {
    const box = createSandbox(t);
    const { origin, child } = await startRow(box, { ...row, env: { APONTA: "0" } });
    const page = await visit(t, browser(), origin + (row.paths?.[0] ?? "/"));
    await page.getByText("Running").waitFor();
    const scripts = await page.evaluate(() =>
      performance.getEntriesByType("resource").flatMap(({ name }) => (/\.jsx?\b|client/.test(name) ? name : [])),
    );
    assert.ok(scripts.length);
    for (const text of [await page.content(), ...(await Promise.all(scripts.map(get)))]) {
      assert.doesNotMatch(text, /data-aponta|aponta[.-](sites|picker|journal)/);
    }
    assert.doesNotMatch(outputOf(child), /\[aponta\]/);
    // A daemon would have made its state folder in the home.
    assert.doesNotMatch(String(fs.readdirSync(box.home, { recursive: true })), /aponta/);
  });
}
