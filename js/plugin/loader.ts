// The loader that Turbopack, webpack and Rspack share.
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import type { LoaderOptions } from "./loader-rule.ts";
import { built } from "./package.ts";
import { stampSource, withSlashes } from "./source.ts";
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
  const stamped = asData ? undefined : stampSource(bytes.toString(), this.resourcePath, options);
  if (!stamped || !isAsSaved(this.resourcePath, bytes)) return this.callback(null, bytes, earlierMap);
  // Turbopack reads a map's sources from the file's folder, and webpack wants them in full.
  const source = options.turbopack ? path.basename(this.resourcePath) : this.resourcePath;
  this.callback(null, stamped.code, { ...stamped.map, sources: [source] });
}

/** Another loader's output has other lines than the file, and under Turbopack may have a made-up name. */
function isAsSaved(file: string, bytes: Buffer): boolean {
  if (!existsSync(file)) return false;
  const saved = readFileSync(file);
  // A bundler may have dropped the BOM.
  if (saved.equals(bytes) || saved.toString() === `\uFEFF${bytes}`) return true;
  warn(t("plugin.changedBefore", file));
  return false;
}

/** Turbopack resolves no absolute path, and under pnpm the file may not see our package by name. */
function requireFrom(file: string, name: string): string {
  const relative = withSlashes(path.relative(path.dirname(file), built(name)));
  return `require(${JSON.stringify(`./${relative}`)});`;
}
