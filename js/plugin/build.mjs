import { build } from "esbuild";

export default async function ({ version }) {
  const shared = { bundle: true, logLevel: "warning" };
  await Promise.all([
    // CommonJS loads from either kind of config file, and is what loaders must be.
    build({
      ...shared,
      entryPoints: ["vite", "next", "webpack", "loader", "cli"].map((name) => `js/plugin/${name}.ts`),
      outdir: "dist",
      platform: "node",
      target: "node20.19",
      format: "cjs",
      outExtension: { ".js": ".cjs" },
      define: { "import.meta.url": "moduleUrl", APONTA_VERSION: JSON.stringify(version) },
      banner: { js: '"use strict";\nconst moduleUrl = require("node:url").pathToFileURL(__filename).href;' },
    }),
    // The app's own bundler takes these up, and the picker with them.
    build({
      ...shared,
      entryPoints: ["js/plugin/page/*.ts"],
      outdir: "dist/page",
      platform: "neutral",
      target: "es2022",
      format: "esm",
      plugins: [
        {
          name: "built-picker",
          setup: (bundler) =>
            bundler.onResolve({ filter: /\/picker\/index\.ts$/ }, () => ({
              path: "../picker/index.js",
              external: true,
            })),
        },
      ],
    }),
  ]);
}
