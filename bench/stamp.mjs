// CPU time of the Vite transform hook, source map included, beside that of other tools' hooks.
// Each hook runs in a process of its own, and they take turns. CPU time counts all of a process's threads.
import { execFileSync } from "node:child_process";
import path from "node:path";
import { median } from "./median.mjs";
import { corpus } from "./stamp-corpus.mjs";
import { hooks, root } from "./stamp-hooks.mjs";

const ROUNDS = 5;
const WARM_UPS = 2;
const WARM_PASSES = 7;

const inputs = {
  tsx: () => corpus(".tsx"),
  vue: () => corpus(".vue"),
  large() {
    // One real component over and over, each copy in a block so that its names stay its own.
    const { code } = corpus(".tsx").find(({ file }) => file.endsWith("src/button/SaveButton.tsx"));
    const copy = `{${code.replaceAll(/^import[^;]*;|^export /gm, "").replaceAll(/^declare module[^]*/gm, "")}}\n`;
    return [{ file: "Large.tsx", code: copy.repeat(Math.ceil(5e6 / copy.length)) }];
  },
};

// Ratios to reach, warm and cold.
const comparisons = [
  { input: "tsx", rivals: { tanstack: ["10, aim 15", "4, aim 6"], oxcLazy: ["aim 2", ""] } },
  { input: "vue", rivals: { vueInspector: ["5", ""] } },
  { input: "large", rivals: { oxcLazy: ["", ""] }, rounds: 1 },
];

async function cpuMs(work) {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** Cold is the import and the first pass, which is what a dev server pays. */
async function measure(name, input) {
  const files = inputs[input]().map(({ file, code }) => ({ code, id: path.join(root, "app", file) }));
  let hook;
  let changed;
  async function pass() {
    changed = 0;
    for (const { code, id } of files) {
      const result = await hook(code, id);
      // Searching a string joins the pieces that it was made of, which the next plugin would otherwise pay for.
      if (result?.code.includes("<") && result.map.mappings.includes("A")) changed++;
    }
  }
  const cold = await cpuMs(async () => {
    hook = await hooks[name]();
    await pass();
  });
  if (changed === 0) throw new Error(`${name} changed no file`);
  const passes = [];
  while (passes.length < WARM_UPS + WARM_PASSES) passes.push(await cpuMs(pass));
  return { cold, warm: median(passes.slice(WARM_UPS)), changed };
}

function compare({ input, rivals, rounds = ROUNDS }) {
  const names = ["aponta", ...Object.keys(rivals)];
  const run = (name) =>
    JSON.parse(execFileSync(process.execPath, ["--no-warnings", import.meta.filename, name, input]));
  const runs = Array.from({ length: rounds }, () => names.map(run));
  const figure = (index, key) => median(runs.map((round) => round[index][key]));
  const ratio = (index, key, target) =>
    index === 0 ? "" : `${(figure(index, key) / figure(0, key)).toFixed(1)}x${target ? ` (${target})` : ""}`;
  const rows = names.map((name, index) => [
    name,
    {
      "files changed": figure(index, "changed"),
      "warm CPU ms": Math.round(figure(index, "warm")),
      "warm ratio (target)": ratio(index, "warm", rivals[name]?.[0]),
      "cold CPU ms": Math.round(figure(index, "cold")),
      "cold ratio (target)": ratio(index, "cold", rivals[name]?.[1]),
    },
  ]);
  const files = inputs[input]();
  const megabytes = files.reduce((sum, { code }) => sum + code.length, 0) / 1e6;
  console.log(`${input}: ${files.length} files, ${megabytes.toFixed(1)} MB`);
  console.table(Object.fromEntries(rows));
}

const [name, input] = process.argv.slice(2);
if (name) console.log(JSON.stringify(await measure(name, input)));
else comparisons.forEach(compare);
