// The peak resident memory of the daemon and the CLI around a turn that rewrites 100 MB. Linux only.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { daemonOf } from "./daemon.mjs";
import { playTurn } from "./mcp.mjs";
import { binary } from "./sandbox.mjs";

const FILE_BYTES = 10_000_000;
const NAMES = Array.from({ length: 10 }, (_, index) => `data/${index}`);

function randomText(lineBytes) {
  const text = Buffer.from(randomBytes(FILE_BYTES).toString("base64").slice(0, FILE_BYTES));
  for (let at = lineBytes - 1; at < FILE_BYTES; at += lineBytes) text[at] = 0x0a;
  return text;
}

export const contents = {
  binaries: () => randomBytes(FILE_BYTES),
  "text, 80 bytes a line": () => randomText(80),
  "text, 8 bytes a line": () => randomText(8),
};

/** Zero once the process has ended. */
function peakMB(pid) {
  try {
    return Math.round(/VmHWM:\s+(\d+)/.exec(fs.readFileSync(`/proc/${pid}/status`, "utf8"))[1] / 1024);
  } catch {
    return 0;
  }
}

/** Runs `aponta diff` into a file. Its peak is read as its output comes, since it is gone with the process. */
async function saveDiff(box, root, file) {
  const child = spawn(binary, ["diff"], { cwd: root, env: box.env, stdio: ["ignore", "pipe", "inherit"] });
  const closed = once(child, "close");
  let peak = 0;
  for await (const chunk of child.stdout) {
    peak = Math.max(peak, peakMB(child.pid));
    fs.appendFileSync(file, chunk);
  }
  assert.equal((await closed)[0], 0);
  return peak;
}

/** Each step has a new daemon. The undo and the patch are checked against the files' hashes. */
export async function measurePeaks(box, content) {
  const root = box.project({ "data/0": "" });
  const patch = path.join(box.dir, "turn.patch");
  const writeAll = () => NAMES.forEach((name) => fs.writeFileSync(path.join(root, name), content()));
  const hashOf = (name) => createHash("sha1").update(fs.readFileSync(path.join(root, name)));
  const hashes = () => NAMES.map((name) => hashOf(name).digest("hex"));
  async function daemonPeak() {
    const peak = peakMB(daemonOf(box, root).pid);
    await box.aponta(root, ["stop"]);
    return peak;
  }

  writeAll();
  const before = hashes();
  await playTurn(box, root, writeAll);
  const after = hashes();
  const peaks = { "turn, daemon": await daemonPeak() };
  peaks["diff, CLI"] = await saveDiff(box, root, patch);
  peaks["diff, daemon"] = await daemonPeak();
  const undone = await box.aponta(root, ["undo", "--all"]);
  assert.deepEqual(hashes(), before, undone.err);
  peaks["undo, daemon"] = await daemonPeak();
  const applied = await box.run("git", ["apply", "--whitespace=nowarn", patch], { cwd: root });
  assert.deepEqual(hashes(), after, applied.err);
  return peaks;
}
