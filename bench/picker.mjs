// The picker's weight before the first pick, and its speed on a large React page.
// Usage: scripts/seal node bench/picker.mjs [ELEMENTS]
import { gzipSync } from "node:zlib";
import { createApp, startVite } from "../e2e/harness/app.mjs";
import { launchBrowser, openPage } from "../e2e/harness/browser.mjs";
import { clickWith, leave, moveTo, posted, readyFrame } from "../e2e/harness/picker.mjs";
import { createSandbox, until } from "../e2e/harness/sandbox.mjs";
import { labelled } from "../e2e/picker/app.mjs";
import { median } from "./median.mjs";

const ROUNDS = 15;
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

const total = async (sizes) => (await Promise.all(sizes)).reduce((sum, size) => sum + size, 0) / 1024;

const cleanups = [];
const box = createSandbox({ after: (cleanup) => cleanups.push(cleanup) });
const { url } = await startVite(box, createApp(box, { files: { "src/main.tsx": main } }));
const page = await openPage(await launchBrowser(box), "about:blank");
await page.addInitScript(stopwatch);
const loaded = { picker: [], panel: [] };
page.on("response", (response) => {
  const owner = /aponta\//.test(response.url()) ? "picker" : /\/panel/.test(response.url()) && "panel";
  if (owner) loaded[owner].push(response.body().then((body) => gzipSync(body).length));
});
await page.goto(url);
const panel = await readyFrame(page);
const cell = (row) => page.locator("tr").nth(row).locator("span").first();
await cell(0).waitFor();
const elements = await page.evaluate(() => document.querySelectorAll("*").length);

const devtools = await page.context().newCDPSession(page);
await devtools.send("Profiler.enable");
await devtools.send("Profiler.startPreciseCoverage", { callCount: true });
const pickerCalls = async () =>
  (await devtools.send("Profiler.takePreciseCoverage")).result
    .filter((script) => script.url.includes("aponta/"))
    .flatMap((script) => script.functions)
    .reduce((sum, { ranges }) => sum + ranges[0].count, 0);
await pickerCalls();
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

const picks = [];
for (let row = 0; row < ROUNDS; row++) {
  await panel.evaluate(() => (window.times = {}));
  await posted(page, { kind: "before" }, () => clickWith(page, ["Alt"], cell(row)));
  const released = await page.evaluate(() => window.times.released);
  const times = await until("the focus", () => panel.evaluate(() => window.times.focused && window.times));
  picks.push({
    focus: times.focused - released,
    selection: times.selection - released,
    picture: times.picture - released,
  });
  await leave(page);
}

const row = (value, target = "") => ({ measured: Number(value.toFixed(2)), target });
const pickMs = (name) => median(picks.map((times) => times[name]));
console.log(`A page of ${elements} elements; medians of ${ROUNDS}.`);
console.table({
  "loaded before the first pick, KB gzipped": row(kilobytes.picker + kilobytes.panel, "at most 30"),
  "  the picker, with React's reader": row(kilobytes.picker),
  "  the panel": row(kilobytes.panel),
  "picker calls in 100 idle pointer moves": row(idleCalls, "0"),
  "hovers outlined in the next frame, %": row((100 * hovers.filter(({ drawn }) => drawn).length) / ROUNDS, "100"),
  "hover to drawn outline, ms": row(median(hovers.map(({ ms }) => ms)), "at most 16.7"),
  "click to focused box, ms": row(pickMs("focus"), "at most 30"),
  "  the first time": row(picks[0].focus),
  "click to selection, ms": row(pickMs("selection")),
  "click to screenshot, ms": row(pickMs("picture")),
});
for (const cleanup of cleanups) await cleanup();
