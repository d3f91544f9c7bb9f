// The loader that Turbopack, webpack and Rspack share.
import path from "node:path";
import type { LoaderOptions } from "./loader-rule.ts";
import { built } from "./package.ts";
import { stampSource } from "./source.ts";
import { setLang } from "./terminal.ts";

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
  if (!stamped) return this.callback(null, bytes, earlierMap);
  this.callback(null, stamped.code, { ...stamped.map, sources: [this.resourcePath] });
}

/** Turbopack resolves no absolute path, and under pnpm the file may not see our package by name. */
function requireFrom(file: string, name: string): string {
  const relative = path.relative(path.dirname(file), built(name)).replaceAll(path.sep, "/");
  return `require(${JSON.stringify(`./${relative}`)});`;
}
