// CPU time of writing the source map of a stamped file: js/plugin/stamp-map.ts beside magic-string.
// Both get the same insertions, and each runs in a process of its own.
import { execFileSync } from "node:child_process";
import { median } from "./median.mjs";
import { corpus } from "./stamp-corpus.mjs";

const ROUNDS = 5;
const WARM_UPS = 2;
const WARM_PASSES = 7;
const STAMP = ' data-aponta="src/components/Button.tsx:12:5"';

const writers = {
  async aponta() {
    const { mappingsOf } = await import("../js/plugin/stamp-map.ts");
    return ({ code, insertions }) => mappingsOf(code, insertions);
  },

  async "magic-string"() {
    const { default: MagicString } = await import("magic-string");
    return ({ code, offsets }) => {
      const output = new MagicString(code);
      for (const offset of offsets) output.appendLeft(offset, STAMP);
      return output.generateMap({ hires: "boundary" }).mappings;
    };
  },
};

/** Places a stamp after the name of everything that looks like an opening tag. */
function withInsertions({ code }) {
  const offsets = [...code.matchAll(/(?<!\w)<[A-Za-z][\w.]*/g)].map((tag) => tag.index + tag[0].length);
  return { code, offsets, insertions: Int32Array.from(offsets.flatMap((offset) => [offset, STAMP.length])) };
}

async function measure(name) {
  const files = corpus(".tsx")
    .map(withInsertions)
    .filter(({ offsets }) => offsets.length > 0);
  const write = await writers[name]();
  const passes = Array.from({ length: WARM_UPS + WARM_PASSES }, () => {
    const before = process.cpuUsage();
    if (!files.every((file) => write(file).includes(","))) throw new Error(`${name} wrote an empty map`);
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000;
  });
  return { files: files.length, "first pass, CPU ms": passes[0], "warm CPU ms": median(passes.slice(WARM_UPS)) };
}

function compare() {
  const names = Object.keys(writers);
  const run = (name) => JSON.parse(execFileSync(process.execPath, ["--no-warnings", import.meta.filename, name]));
  const rounds = Array.from({ length: ROUNDS }, () => names.map(run));
  const figures = (index) =>
    Object.keys(rounds[0][index]).map((key) => [key, Math.round(median(rounds.map((round) => round[index][key])))]);
  console.table(Object.fromEntries(names.map((name, index) => [name, Object.fromEntries(figures(index))])));
}

const [name] = process.argv.slice(2);
if (name) console.log(JSON.stringify(await measure(name)));
else compare();
