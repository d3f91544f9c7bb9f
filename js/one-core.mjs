import { readFileSync } from "node:fs";
import path from "node:path";

/**
 * esbuild makes one chunk for each set of importers, which would cut the start-up code into several files that compress
 * badly. If every `lazy` module imports all of it, it stays in one.
 */
export const oneCore = (entry, lazy) => ({
  name: "one-core",
  setup(bundler) {
    bundler.onLoad({ filter: lazy }, (file) => ({
      contents: `${readFileSync(file.path, "utf8")}\nimport ${JSON.stringify(path.resolve(entry))};`,
      loader: path.extname(file.path).slice(1),
    }));
  },
});
