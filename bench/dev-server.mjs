// What aponta adds to a dev server on an app of 1,000 components, beside what code-inspector-plugin adds.
// Usage: scripts/seal node bench/dev-server.mjs [ROUNDS [BUNDLER]]. Each figure is the least of its rounds.
// CPU is that of the dev server, its children and the daemon, read from /proc; the browser's is left out.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { commandOf, createApp, outputOf, startServer } from "../e2e/harness/app.mjs";
import { launchBrowser } from "../e2e/harness/browser.mjs";
import { createSandbox, until, writeFiles } from "../e2e/harness/sandbox.mjs";
import { bundlers, COMPONENTS, item } from "./dev-server-app.mjs";
import { median } from "./median.mjs";

const [rounds = 1, only = ""] = process.argv.slice(2);
const TARGET = 0.25;
const EDITS = 3;
const MS_PER_TICK = 10;
const attributes = { none: "class", aponta: "data-aponta-loc", inspector: "data-insp-path" };

async function inSandbox(run) {
  let cleanUp;
  try {
    return await run(createSandbox({ after: (step) => (cleanUp = step) }));
  } finally {
    await cleanUp();
  }
}

function cpuOf(child, root) {
  let ticks = 0;
  for (const pid of fs.readdirSync("/proc").filter((name) => /^\d+$/.test(name))) {
    try {
      const fields = fs.readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1).split(" ").map(Number);
      const counts = fields[2] === child.pid || fs.readlinkSync(`/proc/${pid}/exe`).startsWith(root);
      // The times of the process, and of the children that it has waited for.
      if (counts) ticks += fields[11] + fields[12] + fields[13] + fields[14];
    } catch (error) {
      if (!["ENOENT", "ESRCH", "EACCES"].includes(error.code)) throw error;
    }
  }
  return ticks * MS_PER_TICK;
}

/** A copy, because code-inspector-plugin writes in its own folder. */
function installPackage(name, root, done = new Set()) {
  const [source, target] = [import.meta.dirname, root].map((dir) => path.join(dir, "node_modules", name));
  if (done.has(name) || !fs.existsSync(source)) return;
  done.add(name);
  fs.rmSync(target, { recursive: true, force: true });
  fs.cpSync(source, target, { recursive: true });
  for (const manifest of fs.globSync(["package.json", "node_modules/{*,@*/*}/package.json"], { cwd: source })) {
    const { dependencies = {} } = JSON.parse(fs.readFileSync(path.join(source, manifest), "utf8"));
    for (const dependency of Object.keys(dependencies)) installPackage(dependency, root, done);
  }
}

async function measure(box, browser, { modules, command: [name, ...args], files }, plugin) {
  const root = createApp(box, { example: false, modules, copy: name === "next", files: files(plugin) });
  if (plugin === "inspector") installPackage("code-inspector-plugin", root);
  const page = await browser.newPage();
  box.defer(() => page.close());
  page.setDefaultTimeout(240_000);

  const started = performance.now();
  const { url, child } = await startServer(box, root, [commandOf(root, name), ...args], {
    NEXT_TELEMETRY_DISABLED: "1",
  });
  await page.goto(url, { waitUntil: "commit" }).catch((cause) => {
    throw new Error(`With ${plugin}: ${outputOf(child)}`, { cause });
  });
  await page.waitForFunction(() => document.title === "Running");
  const coldMs = performance.now() - started;
  if (plugin === "aponta") await page.locator("aponta-picker iframe:not([hidden])").waitFor({ state: "attached" });
  const coldCpu = cpuOf(child, root);
  assert.equal(await page.locator(`button[${attributes[plugin]}].item-toggle`).count(), COMPONENTS);

  let edition = 0;
  async function update(timeout) {
    const saved = performance.now();
    writeFiles(root, { "src/Item0.tsx": item(0, ++edition) });
    const shows = (text) => document.querySelector("h3")?.textContent.includes(text);
    await page.waitForFunction(shows, `edition ${edition}.`, { timeout });
    return performance.now() - saved;
  }
  // An edit made before the page has subscribed to updates is lost, so the first one is repeated and not counted.
  await until("a first hot update", () => update(args.includes("--webpack") ? 60_000 : 5000), 300_000);

  const warmCpu = cpuOf(child, root);
  const times = [];
  while (times.length < EDITS) times.push(await update());
  const updatesCpu = cpuOf(child, root) - warmCpu;
  const updateMs = median(times);
  return { coldMs, coldCpu, updateMs, updateCpu: updatesCpu / EDITS, totalCpu: coldCpu + updatesCpu };
}

function report(name, runs) {
  const least = (plugin, figure) => Math.round(Math.min(...runs[plugin].map((run) => run[figure])));
  const added = (plugin) => least(plugin, "totalCpu") - least("none", "totalCpu");
  const row = (plugin) => ({
    "first page, ms": least(plugin, "coldMs"),
    "its CPU, ms": least(plugin, "coldCpu"),
    "hot update, ms": least(plugin, "updateMs"),
    "CPU of one, ms": least(plugin, "updateCpu"),
    "CPU added, %": Math.round((100 * added(plugin)) / least("none", "totalCpu")),
  });
  const share = added("aponta") / added("inspector");
  console.log(`\n${name}`);
  console.table({ "no plugin": row("none"), aponta: row("aponta"), "code-inspector-plugin": row("inspector") });
  console.log(
    `aponta adds ${share.toFixed(2)} of the CPU that code-inspector-plugin adds; the target is ${TARGET} or less.`,
  );
}

await inSandbox(async (outer) => {
  const browser = await launchBrowser(outer);
  for (const [name, bundler] of Object.entries(bundlers).filter(([name]) => name.includes(only))) {
    const runs = { inspector: [], none: [], aponta: [] };
    for (let round = 0; round < rounds; round++) {
      for (const plugin of Object.keys(runs))
        runs[plugin].push(await inSandbox((box) => measure(box, browser, bundler, plugin)));
    }
    report(name, runs);
  }
});
