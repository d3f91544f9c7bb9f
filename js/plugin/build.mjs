import { build } from "esbuild";

const builtPicker = {
  name: "built-picker",
  setup: (bundler) =>
    bundler.onResolve({ filter: /\/picker\/index\.ts$/ }, () => ({ path: "../picker/index.js", external: true })),
};

export default async function ({ version }) {
  const page = { bundle: true, outdir: "dist/page", target: "es2022", format: "esm" };
  await Promise.all([
    // CommonJS loads from either kind of config file, and is what loaders must be.
    build({
      bundle: true,
      entryPoints: ["vite", "next", "webpack", "loader", "cli"].map((name) => `js/plugin/${name}.ts`),
      outdir: "dist",
      platform: "node",
      target: "node20.19",
      format: "cjs",
      outExtension: { ".js": ".cjs" },
      define: { "import.meta.url": "moduleUrl", APONTA_VERSION: JSON.stringify(version) },
      banner: { js: '"use strict";\nconst moduleUrl = require("node:url").pathToFileURL(__filename).href;' },
    }),
    // The app's own bundler takes these up, and the picker's chunks as they are needed.
    build({
      ...page,
      entryPoints: ["vite", "vite-updates", "next", "solid", "svelte"].map((name) => `js/plugin/page/${name}.ts`),
      external: ["solid-js", "svelte"],
      platform: "neutral",
      plugins: [builtPicker],
    }),
    build({ ...page, entryPoints: ["js/plugin/page/early.ts"], format: "iife", minify: true }),
    // This one holds the whole picker: Rspack compiles lazily, so each chunk would rebuild the app when first used.
    build({ ...page, entryPoints: ["js/plugin/page/webpack.ts"], minify: true, legalComments: "none" }),
  ]);
}
