import { rmSync } from "node:fs";
import { build } from "esbuild";
import { oneCore } from "../one-core.mjs";

const shared = { bundle: true, minify: true, target: "es2022", charset: "utf8", legalComments: "none" };
const entry = "js/picker/index.ts";
const lazyModules = [
  "readers/(react|library|next|vue|svelte|preact|files)",
  "capture/(log|picture/index)",
  "selection/index",
  "notes/index",
  "look/index",
  "settings/index",
  "session",
  "notice",
  "projects",
];
const lazy = new RegExp(`(${lazyModules.join("|").replaceAll("/", "[\\\\/]")})\\.ts$`);

export default async function buildPicker() {
  rmSync("dist/picker", { recursive: true, force: true });
  await Promise.all([
    build({
      ...shared,
      entryPoints: [entry],
      format: "esm",
      splitting: true,
      outdir: "dist/picker",
      plugins: [oneCore(entry, lazy)],
    }),
    // A classic script is read in the page's encoding, which may not be UTF-8.
    build({
      ...shared,
      entryPoints: ["js/picker/script.ts"],
      charset: "ascii",
      outfile: "internal/server/assets/picker.js",
    }),
  ]);
}
