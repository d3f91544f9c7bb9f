// The loader that Turbopack, webpack and Rspack share.
import { statSync } from "node:fs";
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
    if (isSettled(this.resourcePath)) warn(t("plugin.changedBefore", this.resourcePath));
    return this.callback(null, bytes, earlierMap);
  }
  // Turbopack reads a map's sources from the file's folder, and webpack wants them in full.
  const source = options.turbopack ? path.basename(this.resourcePath) : this.resourcePath;
  this.callback(null, stamped.code, { ...stamped.map, sources: [source] });
}

/**
 * Two mismatches need no warning: a file saved again since the bundler read it, which it is about to read anew,
 * and the made-up name that Turbopack gives to what a loader makes of an SVG or MDX file.
 */
function isSettled(file: string): boolean {
  const saved = statSync(file, { throwIfNoEntry: false });
  return saved !== undefined && Date.now() - saved.mtimeMs > 60_000;
}

/** Turbopack resolves no absolute path, and under pnpm the file may not see our package by name. */
function requireFrom(file: string, name: string): string {
  const relative = withSlashes(path.relative(path.dirname(file), built(name)));
  return `require(${JSON.stringify(`./${relative}`)});`;
}
