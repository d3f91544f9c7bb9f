import { readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { build } from "esbuild";

const shared = { bundle: true, minify: true, target: "es2022", charset: "utf8", legalComments: "none" };
const entry = path.resolve("js/picker/index.ts");

// esbuild makes one chunk for each set of importers, which would cut the start-up code into ten files that compress
// badly. If every lazy module imports all of it, it stays in one.
const oneCore = {
  name: "one-core",
  setup(bundler) {
    const lazy = /(readers[\\/](react|next|vue|svelte|preact|files)|capture[\\/](index|log|picture)|notice)\.ts$/;
    bundler.onLoad({ filter: lazy }, (file) => ({
      contents: `${readFileSync(file.path, "utf8")}\nimport ${JSON.stringify(entry)};`,
      loader: "ts",
    }));
  },
};

export default async function buildPicker() {
  rmSync("dist/picker", { recursive: true, force: true });
  await Promise.all([
    build({
      ...shared,
      entryPoints: [entry],
      format: "esm",
      splitting: true,
      outdir: "dist/picker",
      plugins: [oneCore],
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
