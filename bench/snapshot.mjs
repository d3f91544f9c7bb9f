// Snapshots of 2,000 and 20,000 files, beside a shadow git directory (`add -A`, `write-tree`).
// First: go build -o e2e/.artifacts/bench-snapshot ./bench/snapshot
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { artifacts, writeFiles } from "../e2e/harness/sandbox.mjs";

function component(index) {
  const rows = Array.from({ length: 10 + (index % 30) }, (_, row) => {
    const id = (index * 7919 + row * 104729).toString(36);
    return `      <li className="row-${id}" onClick={() => select("${id}")}>Item ${row} of ${index}</li>\n`;
  });
  return `export function List${index}({ select }) {\n  return (\n    <ul>\n${rows.join("")}    </ul>\n  );\n}\n`;
}

async function measure(count) {
  const scratch = fs.mkdtempSync(path.join(tmpdir(), "snapshot-"));
  const root = path.join(scratch, "project");
  writeFiles(root, { ".gitignore": "node_modules\n", "node_modules/dependency/index.js": "" });
  for (let index = 0; index < count; index++) {
    writeFiles(root, {
      [`src/area${Math.floor(index / 400)}/part${Math.floor(index / 20)}/List${index}.tsx`]: component(index),
    });
  }
  // Both sides read a file again while its timestamps are fresh.
  await pause(3000);
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0", ...args], {
      cwd: root,
    });
  git("init", "-q");
  git("add", "-A");
  git("commit", "-qm", "Start");
  const result = JSON.parse(
    execFileSync(path.join(artifacts, "bench-snapshot"), [root, scratch], { encoding: "utf8" }),
  );
  fs.rmSync(scratch, { recursive: true });
  return result;
}

const table = {};
function row(name, ours, git, figure, target, met) {
  table[name] = {
    aponta: Number(ours.toFixed(1)),
    "shadow git": git ? Number(git.toFixed(1)) : "",
    figure,
    target,
    met,
  };
}

const [small, large] = [await measure(2_000), await measure(20_000)];
for (const [files, result] of Object.entries({ "2,000": small, "20,000": large })) {
  const speed = result.gitFirst / result.first;
  row(`${files}: first, ms`, result.first, result.gitFirst, `${speed.toFixed(1)}x faster`, "at least 3x", speed >= 3);
  for (const [label, kind] of Object.entries({ "nothing changed": "Unchanged", "five edits": "Edited" })) {
    const [ours, git] = [result[`later${kind}CPU`], result[`gitLater${kind}CPU`]];
    row(`${files}: ${label}, CPU ms`, ours, git, `${(ours / git).toFixed(2)}x`, "at most 1.25x", ours / git <= 1.25);
  }
  const share = result.lookCPU / result.laterUnchangedCPU;
  row(`${files}: a look, CPU ms`, result.lookCPU, 0, `${share.toFixed(2)}x a snapshot`, "at most 1x", share <= 1);
}
row(
  "2,000: added to a delivery, ms",
  small.laterEdited,
  small.gitLaterEdited,
  "",
  "at most 25",
  small.laterEdited <= 25,
);
row("20,000: opening the store, ms", large.open, 0, "", "", "");
for (const [label, key] of Object.entries({
  "first, CPU ms": "firstCPU",
  "later, CPU ms": "laterEditedCPU",
  "memory, MB": "heapMB",
})) {
  const growth = large[key] / small[key];
  row(`10x the files: ${label}`, large[key], 0, `${growth.toFixed(1)}x`, "at most 10x", growth <= 10);
}
console.table(table);
