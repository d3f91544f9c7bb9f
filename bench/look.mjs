// The size of a look beside Playwright MCP's snapshot of the same page, and the time that a look takes.
// Usage: scripts/seal node bench/look.mjs [APP ROUTE...]
// With no APP it uses the pages of three published templates. APP is the folder of a Vite app that has aponta set up.
import fs from "node:fs";
import path from "node:path";
import { createApp, readFiles, startVite } from "../e2e/harness/app.mjs";
import { findChromium, launchBrowser, openPage } from "../e2e/harness/browser.mjs";
import { connectMcp, startMcp } from "../e2e/harness/mcp.mjs";
import { readyFrame } from "../e2e/harness/picker.mjs";
import { artifacts, createSandbox, writeFiles } from "../e2e/harness/sandbox.mjs";
import { letAgentLook } from "../e2e/look/app.mjs";
import { largeTable } from "./large-table.mjs";
import { median } from "./median.mjs";

const TEMPLATES = ["sb-admin", "agency", "shop-homepage"];
const ROUNDS = 21;
const CONTROL_LINE =
  /^[ -]*'?(?:button|link|textbox|searchbox|spinbutton|combobox|checkbox|radio|switch|slider|tab|menuitem|<(?:input|button|a)>)(?![\w-])/gm;

const cleanups = [];
const box = createSandbox({ after: (cleanup) => cleanups.push(cleanup) });
const browser = await launchBrowser(box);

function startPlaywright() {
  const script = path.join(import.meta.dirname, "node_modules/@playwright/mcp/cli.js");
  const flags = ["--headless", "--isolated", "--no-sandbox", "--viewport-size=1280x800"];
  return connectMcp(box.start(process.execPath, [script, ...flags, `--executable-path=${findChromium()}`]));
}

function templatesApp() {
  const folderOf = (name) => path.join(import.meta.dirname, `node_modules/startbootstrap-${name}/dist`);
  const files = Object.assign({}, ...TEMPLATES.map((name) => readFiles(folderOf(name), `${name}/`)));
  return [createApp(box, { files, name: "templates" }), ...TEMPLATES.map((name) => `${name}/`)];
}

/** Opens a page in which looking is on, and resolves to it once it has stopped changing. */
async function openForLooks(root, url) {
  const page = await openPage(browser, url);
  await page.waitForLoadState("networkidle");
  await readyFrame(page);
  await letAgentLook(box, root, page);
  return page;
}

const namedControls = (words) => words.match(CONTROL_LINE)?.length ?? 0;

const countedControls = (words) =>
  [...words.matchAll(/(\d+) controls?\)/g)].reduce((sum, [, count]) => sum + Number(count), 0);

async function timed(work) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return Math.round(median(times));
}

/** The longest look at any one of the body's elements, down to its fourth level. */
async function longestElement(page, look) {
  const pathsOf = (element, depth) =>
    [...element.children].flatMap((child, at) => {
      const step = `>:nth-child(${at + 1})`;
      return [step, ...(depth ? pathsOf(child, depth - 1).map((rest) => step + rest) : [])];
    });
  const paths = await page.evaluate(`const pathsOf = ${pathsOf}; pathsOf(document.body, 3)`);
  let longest = 0;
  for (const steps of paths) longest = Math.max(longest, (await look(`body${steps}`).catch(() => "")).length);
  return longest;
}

async function compare(root, url, route, playwright, look) {
  const page = await openForLooks(root, url + route);
  await playwright("browser_navigate", { url: url + route });
  await playwright("browser_wait_for", { text: (await page.locator("h1,h2,h3").first().textContent()).trim() });
  // Our own button is no part of the page.
  const theirs = /```yaml\n([^]*?)(?: *- complementary "aponta"|```)/.exec(await playwright("browser_snapshot"))[1];
  const ours = await look();
  writeFiles(path.join(artifacts, "look"), { [`${route.replace(/\W/g, "")}.txt`]: `${ours}\n\n${theirs}` });
  const row = {
    "look, characters": ours.length,
    "snapshot, characters": theirs.length,
    "share (target 0.5)": Number((ours.length / theirs.length).toFixed(2)),
    "controls named + counted": `${namedControls(ours)} + ${countedControls(ours)}`,
    "in the snapshot": namedControls(theirs),
    "longest element (target 1500)": await longestElement(page, look),
    "look, ms": await timed(look),
    "snapshot, ms": await timed(() => playwright("browser_snapshot")),
  };
  await page.close();
  return row;
}

async function lookerOf(root) {
  const tool = await startMcp(box, root, ["--look"]);
  return (target) => tool("look", { target });
}

async function comparePages(playwright, root, ...routes) {
  const [{ url, child }, look] = await Promise.all([startVite(box, root), lookerOf(root)]);
  const rows = {};
  for (const route of routes) rows[`/${route}`] = await compare(root, url, route, playwright, look);
  console.table(rows);
  await child.stop();
}

async function timeLargePage(playwright, elements) {
  const root = createApp(box, { files: { "src/main.tsx": largeTable(elements) }, name: `large-${elements}` });
  const [{ url, child }, look] = await Promise.all([startVite(box, root), lookerOf(root)]);
  const page = await openForLooks(root, url);
  await playwright("browser_navigate", { url });
  await playwright("browser_wait_for", { text: "Row 0" });
  console.log(`A React page of ${elements} elements; medians of ${ROUNDS}, in ms. The target is 100 for 10000.`);
  console.table({
    "the page, by MCP": await timed(look),
    "one row, by MCP": await timed(() => look("tr:nth-child(9)")),
    "a line that makes the table, by MCP": await timed(() => look("src/main.tsx:5")),
    "the page, by `aponta look`": await timed(() => box.aponta(root, ["look"])),
    "Playwright MCP's snapshot": await timed(() => playwright("browser_snapshot")),
  });
  await page.close();
  await child.stop();
}

const playwright = await startPlaywright();
const [app, ...routes] = process.argv.slice(2);
if (app) {
  await comparePages(playwright, fs.realpathSync(app), ...routes);
} else {
  await comparePages(playwright, ...templatesApp());
  await timeLargePage(playwright, 10_000);
}
for (const cleanup of cleanups) await cleanup();
