import { rmSync } from "node:fs";
import { build } from "esbuild";

const shared = { bundle: true, minify: true, target: "es2022", legalComments: "none" };

export default async function buildPicker() {
  rmSync("dist/picker", { recursive: true, force: true });
  await Promise.all([
    build({ ...shared, entryPoints: ["js/picker/index.ts"], format: "esm", splitting: true, outdir: "dist/picker" }),
    build({
      ...shared,
      entryPoints: ["js/picker/script.ts"],
      format: "iife",
      outfile: "internal/server/assets/picker.js",
    }),
  ]);
}
