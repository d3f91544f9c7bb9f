// The loader that Turbopack, webpack and Rspack share.
import { existsSync } from "node:fs";
import path from "node:path";
import type { LoaderOptions } from "./loader-rule.ts";
import { built } from "./package.ts";
import { isAsSaved, stampSource, withSlashes } from "./source.ts";
import { setLang, t, warn } from "./terminal.ts";

interface Context {
  resourcePath: string;
  resourceQuery?: string;
  getOptions(): LoaderOptions;
  callback(error: null, code: string | Buffer, map?: unknown): void;
}

// A leading BOM, or bytes that are not UTF-8, must reach the bundler as they are in a file that we leave alone.
export const raw = true;

export default function loader(this: Context, bytes: Buffer, earlierMap?: unknown): void {
  const options = this.getOptions();
  if (options.append) return this.callback(null, `${bytes}\n${requireFrom(this.resourcePath, options.append)}\n`);

  setLang(options.lang);
  const asData = /[?&](raw|url|inline)\b/.test(this.resourceQuery ?? "");
  const code = bytes.toString();
  const stamped = asData ? undefined : stampSource(code, this.resourcePath, options);
  if (!stamped) return this.callback(null, bytes, earlierMap);
  if (!isAsSaved(this.resourcePath, code)) {
    // Turbopack gives a made-up name to what a loader makes of an SVG or MDX file, which needs no warning.
    if (existsSync(this.resourcePath)) warn(t("plugin.changedBefore", this.resourcePath));
    return this.callback(null, bytes, earlierMap);
  }
  // Turbopack reads a map's sources from the file's folder, and webpack wants them in full.
  const source = options.turbopack ? path.basename(this.resourcePath) : this.resourcePath;
  this.callback(null, stamped.code, { ...stamped.map, sources: [source] });
}

/** Turbopack resolves no absolute path, and under pnpm the file may not see our package by name. */
function requireFrom(file: string, name: string): string {
  const relative = withSlashes(path.relative(path.dirname(file), built(name)));
  return `require(${JSON.stringify(`./${relative}`)});`;
}
