// What fifty pins add to a scrolled frame, on a large React page.
// Usage: scripts/seal node bench/pins.mjs [ELEMENTS]
import { createApp, startVite } from "../e2e/harness/app.mjs";
import { launchBrowser, openPage } from "../e2e/harness/browser.mjs";
import { part, readyFrame } from "../e2e/harness/picker.mjs";
import { createSandbox, until } from "../e2e/harness/sandbox.mjs";
import { note } from "../e2e/review/app.mjs";
import { largeTable } from "./large-table.mjs";
import { median } from "./median.mjs";

const PINS = 50;
const ROUNDS = 7;
const FRAMES = 120;
const ELEMENTS = Number(process.argv[2] ?? 10_000);

/** Moves the page by a few pixels on each frame, so that every pin stays in view and moves. */
async function scroll(frames) {
  for (let frame = 0; frame < frames; frame++) {
    scrollTo(0, 2 * (frame % 20));
    await new Promise(requestAnimationFrame);
  }
}

const cleanups = [];
const box = createSandbox({ after: (cleanup) => cleanups.push(cleanup) });
const { url } = await startVite(box, createApp(box, { files: { "src/main.tsx": largeTable(ELEMENTS) } }));
const page = await openPage(await launchBrowser(box), url, { viewport: { width: 1280, height: 900 } });
await readyFrame(page);
const devtools = await page.context().newCDPSession(page);
await devtools.send("Performance.enable");

async function busyMs() {
  const { metrics } = await devtools.send("Performance.getMetrics");
  return 1000 * metrics.find(({ name }) => name === "TaskDuration").value;
}

/** All the work of the page's thread for one frame: script, style, layout and paint. */
async function frameMs() {
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    const before = await busyMs();
    await page.evaluate(scroll, FRAMES);
    rounds.push(((await busyMs()) - before) / FRAMES);
  }
  return median(rounds);
}

await page.locator("span").first().waitFor();
const without = await frameMs();
for (let at = 0; at < PINS; at++) await note(page, page.locator("main span").nth(at + 8), `note ${at}`);
const allPinned = async () => (await part(page, ".pin:not([hidden])").count()) === PINS;
await until("all the pins", allPinned);
const withPins = await frameMs();
await page.reload();
const reloaded = performance.now();
await until("all the pins again", allPinned);
const foundMs = performance.now() - reloaded;

const row = (value, target = "") => ({ measured: Number(value.toFixed(2)), target });
console.log(`A page of ${ELEMENTS} elements; medians of ${ROUNDS} rounds of ${FRAMES} frames.`);
console.table({
  "a scrolled frame with no pins, ms": row(without),
  [`with ${PINS} pins in view, ms`]: row(withPins),
  "  added, ms": row(withPins - without, "under 2"),
  "from a reload's end to all the pins, ms": row(foundMs),
});
for (const cleanup of cleanups) await cleanup();
