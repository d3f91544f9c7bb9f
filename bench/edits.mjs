// From Enter in the Text tab to the bytes on disk, and to the updated page beside a plain save of the same change.
// The two take turns, so that a busy moment does not fall on one of them.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { createApp, editFile, startVite } from "../e2e/harness/app.mjs";
import { launchBrowser, openPage } from "../e2e/harness/browser.mjs";
import { checked, openText } from "../e2e/harness/edits.mjs";
import { createSandbox } from "../e2e/harness/sandbox.mjs";
import { median } from "./median.mjs";

const ROUNDS = 11;
const FILE = "src/App.tsx";

const now = () => performance.timeOrigin + performance.now();

const filler = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, i) => [`lib/part${Math.floor(i / 20)}/Card${i}.tsx`, `export const n = ${i};\n`]),
  );

/** In the page. The preview is in place by now, so the heading's next change is the framework's own. */
function watchHeading() {
  window.drawn = new Promise((resolve) => {
    const note = () => resolve(performance.timeOrigin + performance.now());
    new MutationObserver(note).observe(document.querySelector("h1"), { subtree: true, characterData: true });
  });
}

/** In the panel. */
function watchEnter() {
  const note = () => (window.pressed = performance.timeOrigin + performance.now());
  addEventListener("keydown", note, { capture: true, once: true });
}

async function directEdit({ box, root, page }, words) {
  const panel = await openText(page, page.locator("h1"));
  await page.keyboard.insertText(words);
  await page.getByRole("heading", { name: words }).waitFor();
  // Nobody presses Enter within a second of the pick, whose picture is drawn meanwhile.
  await pause(1000);
  await page.evaluate(watchHeading);
  await panel.evaluate(watchEnter);
  await page.keyboard.press("Enter");
  const drawn = await page.evaluate(() => window.drawn);
  await checked(box, root, "shown");
  const pressed = await panel.evaluate(() => window.pressed);
  // A file's change time is that of its last rename or link, here the one that put it in place.
  return { disk: fs.statSync(path.join(root, FILE)).ctimeMs - pressed, page: drawn - pressed };
}

async function plainSave({ root, page }, from, to) {
  await pause(500);
  await page.evaluate(watchHeading);
  const saved = now();
  editFile(root, FILE, from, to);
  return (await page.evaluate(() => window.drawn)) - saved;
}

async function measure(count) {
  let cleanUp;
  const box = createSandbox({ after: (all) => (cleanUp = all) });
  const root = createApp(box, { files: filler(count) });
  execFileSync("git", ["add", "-A"], { cwd: root, env: box.env });
  const [vite, browser] = await Promise.all([startVite(box, root), launchBrowser(box)]);
  const stage = { box, root, page: await openPage(browser, vite.url) };
  const rounds = [];
  for (let round = 0; round <= ROUNDS; round++) {
    const edit = await directEdit(stage, `Typed ${round}`);
    rounds.push({ ...edit, save: await plainSave(stage, `Typed ${round}`, `Saved ${round}`) });
  }
  await cleanUp();
  const middle = (name) => Math.round(median(rounds.slice(1).map((round) => round[name])));
  return { disk: middle("disk"), page: middle("page"), save: middle("save") };
}

const table = {};
for (const [name, count] of Object.entries({ "the example": 0, "20,000 files": 20_000 })) {
  const { disk, page, save } = await measure(count);
  table[`${name}: Enter to bytes on disk, ms`] = { aponta: disk, "plain save": "", target: "under 30", met: disk < 30 };
  const met = page - save <= 50;
  table[`${name}: Enter to the updated page, ms`] = {
    aponta: page,
    "plain save": save,
    target: "at most 50 more",
    met,
  };
}
console.table(table);
