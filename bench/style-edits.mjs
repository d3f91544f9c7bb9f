// From Enter in the Style tab to the bytes on disk, and to the updated sheet beside a plain save of the same change.
// The two take turns, so that a busy moment does not fall on one of them.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { createApp, editFile, startVite } from "../e2e/harness/app.mjs";
import { launchBrowser, openPage } from "../e2e/harness/browser.mjs";
import { createSandbox } from "../e2e/harness/sandbox.mjs";
import { openStyle, outlookOf, writes } from "../e2e/styles/tab.mjs";
import { median } from "./median.mjs";

const ROUNDS = Number(process.env.ROUNDS ?? 11);
const FILE = "a.css";

const APP = {
  "index.html": '<!doctype html><h1 class="title">Title</h1><script type="module">import "/a.css";</script>',
  [FILE]: ".title { padding: 1px; }\n",
};

const filler = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`lib/part${Math.floor(i / 20)}/Card${i}.tsx`, "\n"]));

/** In the page. Vite updates a sheet by replacing the text of its <style>. */
function watchSheet() {
  window.drawn = new Promise((resolve) => {
    const note = () => resolve(performance.timeOrigin + performance.now());
    new MutationObserver(note).observe(document.querySelector("style[data-vite-dev-id]"), { childList: true });
  });
}

/** In the panel. */
function watchEnter() {
  const note = () => (window.pressed = performance.timeOrigin + performance.now());
  addEventListener("keydown", note, { capture: true, once: true });
}

async function directEdit(stage, from, to) {
  const { page, root } = stage;
  const panel = await openStyle(page, page.locator("h1"));
  await page.keyboard.insertText(to);
  await outlookOf(panel);
  // Nobody presses Enter within a second of the pick, whose picture is drawn meanwhile.
  await pause(1000);
  await page.evaluate(watchSheet);
  await panel.evaluate(watchEnter);
  await writes(stage, FILE, from, to);
  const pressed = await panel.evaluate(() => window.pressed);
  const drawn = await page.evaluate(() => window.drawn);
  return { disk: fs.statSync(path.join(root, FILE)).ctimeMs - pressed, page: drawn - pressed };
}

async function plainSave({ root, page }, from, to) {
  await pause(500);
  await page.evaluate(watchSheet);
  const saved = performance.timeOrigin + performance.now();
  editFile(root, FILE, from, to);
  return (await page.evaluate(() => window.drawn)) - saved;
}

async function measure(count) {
  let cleanUp;
  const box = createSandbox({ after: (all) => (cleanUp = all) });
  const root = createApp(box, { files: { ...APP, ...filler(count) } });
  execFileSync("git", ["add", "-A"], { cwd: root, env: box.env });
  const [vite, browser] = await Promise.all([startVite(box, root), launchBrowser(box)]);
  const stage = { box, root, page: await openPage(browser, vite.url) };
  const rounds = [];
  for (let round = 0; round <= ROUNDS; round++) {
    const edit = await directEdit(stage, "padding: 1px", "padding: 2px");
    rounds.push({ ...edit, save: await plainSave(stage, "2px", "1px") });
  }
  await cleanUp();
  const middle = (name) => Math.round(median(rounds.slice(1).map((round) => round[name])));
  return {
    "Enter to disk, ms": middle("disk"),
    "Enter to page, ms": middle("page"),
    "save to page, ms": middle("save"),
  };
}

console.table({ "a style, small project": await measure(0), "a style, 20,000 files": await measure(20_000) });
