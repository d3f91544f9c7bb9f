// Loads js/plugin/stamp.ts as the package does: bundled, beside stamp.wasm.
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { buildSync } from "esbuild";

export const repo = fileURLToPath(new URL("..", import.meta.url));

export const bundleDir = fs.mkdtempSync(path.join(tmpdir(), "stamp-"));
process.on("exit", () => fs.rmSync(bundleDir, { recursive: true }));
const outfile = path.join(bundleDir, "stamp.mjs");
buildSync({ entryPoints: [`${repo}/js/plugin/stamp.ts`], outfile, bundle: true, format: "esm", platform: "node" });
fs.copyFileSync(`${repo}/dist/stamp.wasm`, path.join(bundleDir, "stamp.wasm"));

export const { stamp, STAMPED_EXTENSIONS } = await import(pathToFileURL(outfile));
