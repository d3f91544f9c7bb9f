// The daemon's start, its cost at rest, its calls with a long history, and whether it holds steady.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { createApp, startVite } from "../e2e/harness/app.mjs";
import { launchBrowser, openPage } from "../e2e/harness/browser.mjs";
import { startClaude } from "../e2e/harness/claude.mjs";
import { daemonOf } from "../e2e/harness/daemon.mjs";
import { send } from "../e2e/harness/panel.mjs";
import { pick, readyFrame } from "../e2e/harness/picker.mjs";
import { binary, createSandbox, until } from "../e2e/harness/sandbox.mjs";

const total = Number(process.argv[2] ?? 2000);
// Claude Code drops messages past a burst of 30, so each conversation gets fewer.
const perAgent = 25;
const cleanups = [];
const box = createSandbox({ after: (cleanup) => cleanups.push(cleanup) });
const root = createApp(box);
const note = path.join(root, "note.txt");
const aponta = (...args) => execFileSync(binary, args, { cwd: root, env: box.env, stdio: "pipe", maxBuffer: 1 << 26 });

function medianMs(run, before = () => {}) {
  const times = Array.from({ length: 15 }, () => {
    before();
    const began = performance.now();
    run();
    return performance.now() - began;
  });
  return Number(times.sort((a, b) => a - b)[7].toFixed(1));
}

function timeCommands() {
  const stop = () => aponta("stop");
  return {
    "start to first answer, ms (target 50)": medianMs(() => aponta("attach", "--once"), stop),
    "requests --json, ms": medianMs(() => aponta("requests", "--json")),
    "agents --json, ms": medianMs(() => aponta("agents", "--json")),
  };
}

const proc = (name) => fs.readFileSync(`/proc/${daemonOf(box, root).pid}/${name}`, "utf8");
const threads = () => fs.readdirSync(`/proc/${daemonOf(box, root).pid}/task`);
const cpuMs = () => threads().reduce((sum, id) => sum + parseInt(proc(`task/${id}/schedstat`)) / 1e6, 0);
const filesIn = (dir) => fs.readdirSync(dir, { recursive: true }).length;

/** Measures a window with a dev server and a page connected, and nothing happening. */
async function atRest() {
  await pause(12_000);
  const before = cpuMs();
  await pause(10_000);
  const daemon = daemonOf(box, root);
  return {
    "CPU at rest, % of a core (target 0.5)": Number(((cpuMs() - before) / 100).toFixed(3)),
    "resident at rest, MB (target 30)": Math.round(/VmRSS:\s+(\d+)/.exec(proc("status"))[1] / 1024),
    goroutines: (await daemon.call("status")).goroutines,
    descriptors: fs.readdirSync(`/proc/${daemon.pid}/fd`).length,
    "child processes": threads().flatMap((id) => proc(`task/${id}/children`).match(/\d+/g) ?? []).length,
    "files in the state folder": filesIn(daemon.dir),
    "files in .aponta": filesIn(path.join(root, ".aponta")),
  };
}

const browser = await launchBrowser(box);
const empty = timeCommands();
let vite = await startVite(box, root);
const page = await openPage(browser, vite.url);
let model;
let sent = 0;

async function ended(count) {
  const daemon = daemonOf(box, root);
  let latest = await until("the request", async () => (await daemon.call("requests")).findLast((r) => r.text === count));
  while (!["done", "failed", "unconfirmed"].includes(latest.state)) {
    latest = await daemon.call("await", { id: latest.id, seen: latest.revision });
  }
  if (latest.state !== "done") throw new Error(JSON.stringify(latest));
}

/** One life of an agent: a request from a freshly loaded page that edits a file, then more from the CLI. */
async function round() {
  const claude = await startClaude(box, root, { model });
  model = claude.model;
  await page.goto(vite.url);
  await pick(page, page.getByRole("button", { name: "Choose Pro" }));
  const words = `edit ${++sent}.`;
  model.on(words, [{ write: `${note}${sent}`, content: words }]);
  await send(page, words);
  await ended(words);
  while (sent % perAgent) {
    const { code, err } = await box.aponta(root, ["send", "--wait", `request ${++sent}`]);
    if (code) throw new Error(err);
  }
  claude.terminal.kill();
  model.calls.length = 0;
}

await round();
const early = await atRest();
const { pid } = daemonOf(box, root);
while (sent < total) {
  if (sent % (10 * perAgent) === 0) {
    // An open page would reload by itself, in the middle of the next round's own load.
    await page.goto("about:blank");
    await vite.child.stop();
    vite = await startVite(box, root);
  }
  await round();
}
await readyFrame(page);
const late = await atRest();
if (daemonOf(box, root).pid !== pid) throw new Error("The daemon was replaced during the run.");
await vite.child.stop();
const full = timeCommands();

const rows = (names, first, second) =>
  Object.fromEntries(Object.keys(first).map((row) => [row, { [names[0]]: first[row], [names[1]]: second[row] }]));
console.table(rows(["no history", `${Math.min(total, 1000)} past requests`], empty, full));
console.table(rows([`after ${perAgent} requests`, `after ${total}`], early, late));
for (const cleanup of cleanups) await cleanup();
