// Loads js/plugin/stamp.ts as the package does, bundled beside stamp.wasm, and holds what its tests share.
import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { seeded } from "../harness/random.mjs";

export const repo = fileURLToPath(new URL("../..", import.meta.url));

/** Imports a fresh copy of the module. */
export async function loadStamper({ withWasm = true } = {}) {
  const dir = fs.mkdtempSync(path.join(tmpdir(), "stamp-"));
  process.on("exit", () => fs.rmSync(dir, { recursive: true }));
  const outfile = path.join(dir, "stamp.mjs");
  buildSync({ entryPoints: [`${repo}/js/plugin/stamp.ts`], outfile, bundle: true, format: "esm", platform: "node" });
  if (withWasm) fs.copyFileSync(`${repo}/dist/stamp.wasm`, path.join(dir, "stamp.wasm"));
  return import(pathToFileURL(outfile));
}

export const { stamp } = await loadStamper();

/** The reference parsers are installed with the benchmarks, beside the sources that both read. */
export const requireReference = createRequire(`${repo}/bench/`);

/** Returns the code after stamping, which the stamper must not refuse. */
export function stamped(code, file, callSites = true) {
  const result = stamp(code, file, { callSites });
  assert.equal(result?.warning, undefined, file);
  return result?.code ?? code;
}

/** Returns a function from an offset in `code` to "line:column". */
export function placesIn(code) {
  return (offset) => {
    const lines = code.slice(code.startsWith("\uFEFF") ? 1 : 0, offset).split("\n");
    return `${lines.length}:${lines.at(-1).length + 1}`;
  };
}

/** Yields each sample, and then seeded copies with up to three pieces written over them. ROUNDS asks for more. */
export function* mutations(samples, pieces, rounds) {
  const random = seeded(1);
  yield* samples;
  for (let round = 0; round < (process.env.ROUNDS ?? rounds); round++) {
    let code = samples[round % samples.length];
    for (let edits = 1 + random(3); edits > 0; edits--) {
      const at = random(code.length + 1);
      code = code.slice(0, at) + pieces[random(pieces.length)] + code.slice(at + random(3));
    }
    yield code.toWellFormed();
  }
}
