// The picker's weight before the first pick, and its speed on a large React page.
// Usage: scripts/seal node bench/picker.mjs [ELEMENTS]
import fs from "node:fs";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { createApp, startVite } from "../e2e/harness/app.mjs";
import { launchBrowser, openPage } from "../e2e/harness/browser.mjs";
import { clickWith, leave, moveTo, part, posted, readyFrame } from "../e2e/harness/picker.mjs";
import { createSandbox, repo, until } from "../e2e/harness/sandbox.mjs";
import { labelled } from "../e2e/picker/app.mjs";
import { median } from "./median.mjs";

const ROUNDS = 15;
/** Vite serves the picker's files under this name. A bare "aponta/" would also match a checkout's folder. */
const PICKER_URL = "__x00__aponta/";
const ROWS = (process.argv[2] ?? 10_000) / 5;

const main = `import { createRoot } from "react-dom/client";

const Cell = ({ children }) => <td><span>{children}</span></td>;
const Row = ({ id }) => <tr><Cell>Row {id}</Cell><Cell>{id * 7}</Cell></tr>;
const Table = () => <table><tbody>{Array.from({ length: ${ROWS} }, (_, id) => <Row key={id} id={id} />)}</tbody></table>;

createRoot(document.getElementById("root")).render(<Table />);`;

/** Runs in every frame before any other script, so that its listeners come first. */
function stopwatch() {
  window.times = {};
  window.clock = () => performance.timeOrigin + performance.now();
  addEventListener("pointerup", () => (window.times.released = window.clock()), true);
  addEventListener(
    "focus",
    () => document.activeElement.matches("textarea") && (window.times.focused ??= window.clock()),
    true,
  );
  addEventListener("message", ({ data }) => (window.times[data.type] = window.clock()));
}

/** Resolves, at the next pointer move, to the time until its frame is drawn, and whether that frame has the outline. */
function timeHover() {
  window.hover = new Promise((resolve) => {
    const listener = ({ target }) => {
      const began = performance.now();
      requestAnimationFrame(async () => {
        const outline = document.querySelector("aponta-picker").shadowRoot.querySelector(".outline");
        const drawn = Math.abs(outline?.getBoundingClientRect().y - target.getBoundingClientRect().y) < 4;
        await scheduler.postTask(() => {}, { priority: "user-blocking" });
        resolve({ drawn, ms: performance.now() - began });
      });
    };
    addEventListener("pointerover", listener, { capture: true, once: true });
  });
}

/** Notes each time for which the page's thread is busy. A panel on the page's own site shares that thread. */
function watchPauses() {
  clearInterval(window.ticker);
  window.pauses = [];
  let last = window.clock();
  window.ticker = setInterval(() => {
    window.pauses.push({ ended: window.clock(), ms: window.clock() - last });
    last = window.clock();
  });
}

const total = async (sizes) => (await Promise.all(sizes)).reduce((sum, size) => sum + size, 0) / 1024;

const cleanups = [];
const box = createSandbox({ after: (cleanup) => cleanups.push(cleanup) });
const { url } = await startVite(box, createApp(box, { files: { "src/main.tsx": main } }));
const page = await openPage(await launchBrowser(box), "about:blank");
await page.addInitScript(stopwatch);
const loaded = { picker: [], panel: [] };
page.on("response", (response) => {
  const owner = response.url().includes(PICKER_URL) ? "picker" : /\/panel/.test(response.url()) && "panel";
  if (owner) loaded[owner].push(response.body().then((body) => gzipSync(body).length));
});
await page.goto(url);
// This part comes inside Vite's own client.
loaded.picker.push(gzipSync(fs.readFileSync(path.join(repo, "dist/page/early.js"))).length);
const panel = await readyFrame(page);
const cell = (row) => page.locator("tr").nth(row).locator("span").first();
await cell(0).waitFor();
const elements = await page.evaluate(() => document.querySelectorAll("*").length);

const devtools = await page.context().newCDPSession(page);
await devtools.send("Profiler.enable");
await devtools.send("Profiler.startPreciseCoverage", { callCount: true });
const pickerCalls = async () =>
  (await devtools.send("Profiler.takePreciseCoverage")).result
    .filter((script) => script.url.includes(PICKER_URL))
    .flatMap((script) => script.functions)
    .reduce((sum, { ranges }) => sum + ranges[0].count, 0);
// The round button looks for a free corner half a second after the page last changed.
await until("the picker to rest", async () => (await pause(700), !(await pickerCalls())));
await page.mouse.move(300, 700, { steps: 100 });
const idleCalls = await pickerCalls();
await page.keyboard.down("Alt");
await moveTo(page, cell(0));
await labelled(page, /Cell/);
if (!(await pickerCalls())) throw new Error("The profiler does not see the picker.");
await devtools.send("Profiler.stopPreciseCoverage");
const kilobytes = { picker: await total(loaded.picker), panel: await total(loaded.panel) };

const hovers = [];
for (let row = 1; row <= ROUNDS; row++) {
  await page.evaluate(timeHover);
  await moveTo(page, cell(row));
  hovers.push(await page.evaluate(() => window.hover));
}
await page.keyboard.up("Alt");

async function timePick(act) {
  await panel.evaluate(() => (window.times = {}));
  await page.evaluate(watchPauses);
  if (!(await posted(page, { kind: "before" }, act)).data) throw new Error("No picture was drawn.");
  const { released, pauses } = await page.evaluate(() => ({ ...window.times, pauses: window.pauses }));
  const { selection, picture } = await panel.evaluate(() => window.times);
  const whileDrawing = pauses.filter(({ ended, ms }) => ended - ms > selection && ended - ms < picture);
  return {
    released,
    selection: selection - released,
    picture: picture - released,
    drawing: picture - selection,
    pause: Math.max(0, ...whileDrawing.map(({ ms }) => ms)),
  };
}

const picks = [];
const tables = [];
for (let row = 0; row < ROUNDS; row++) {
  const times = await timePick(() => clickWith(page, ["Alt"], cell(row)));
  const focused = await until("the focus", () => panel.evaluate(() => window.times.focused));
  picks.push({ ...times, focus: focused - times.released });
  tables.push(await timePick(() => part(page, "nav button").getByText("Table").click()));
  await leave(page);
}

const row = (value, target = "") => ({ measured: Number(value.toFixed(2)), target });
const pickMs = (name, list = picks) => median(list.map((times) => times[name]));
console.log(`A page of ${elements} elements; medians of ${ROUNDS}.`);
console.table({
  "loaded before the first pick, KB gzipped": row(kilobytes.picker + kilobytes.panel, "at most 29.4"),
  "  the picker, with React's reader": row(kilobytes.picker),
  "  the panel": row(kilobytes.panel),
  "picker calls in 100 idle pointer moves": row(idleCalls, "0"),
  "hovers outlined in the next frame, %": row((100 * hovers.filter(({ drawn }) => drawn).length) / ROUNDS, "100"),
  "hover to drawn outline, ms": row(median(hovers.map(({ ms }) => ms)), "at most 16.7"),
  "click to focused box, ms": row(pickMs("focus"), "at most 30"),
  "  the first time": row(picks[0].focus),
  "click to selection, ms": row(pickMs("selection")),
  "click to screenshot, ms": row(pickMs("picture"), "under 250"),
  "  the first screenshot": row(picks[0].picture),
  "  longest pause of the page while it is drawn": row(pickMs("pause"), "under 50"),
  "drawing the whole table, ms": row(pickMs("drawing", tables), "under 250"),
  "  longest pause of the page meanwhile": row(pickMs("pause", tables), "under 50"),
});
for (const cleanup of cleanups) await cleanup();
