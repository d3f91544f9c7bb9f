// How a plugin asks for the loader.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Lang } from "../wire.gen.ts";
import type { App } from "./app.ts";
import { built, version } from "./package.ts";
import { dependsOnOtherJsx, jsxIsReact } from "./runtime.ts";
import type { Stamping } from "./source.ts";

/** Disk caches are keyed on these and not on the loader's code. So they name the build, and never a port. */
export interface LoaderOptions extends Stamping {
  build: string;
  lang?: Lang;
  turbopack?: boolean;
  /** Instead of stamping, make the file load this built module. */
  append?: string;
}

export interface LoaderUse {
  loader: string;
  options: LoaderOptions;
}

export function stampingLoader({ dir, root, id, options: { lang } }: App): LoaderUse {
  const callSites = jsxIsReact(dir) && !dependsOnOtherJsx(dir);
  const options = { root, project: id, callSites, build: buildId(), ...(lang && { lang }) };
  return { loader: built("loader.cjs"), options };
}

/** Loaders run last to first, so this belongs at the end of a config's rules. */
export function stampingRule(use: LoaderUse) {
  return { test: /\.([jt]sx|m?js)$/, exclude: /[\\/]node_modules[\\/]/, enforce: "pre", use: [use] };
}

/** Differs whenever stamps may: two git installs can share a version number. */
function buildId(): string {
  const hash = createHash("sha1")
    .update(readFileSync(built("loader.cjs")))
    .update(readFileSync(built("stamp.wasm")));
  return `${version}+${hash.digest("hex").slice(0, 12)}`;
}
