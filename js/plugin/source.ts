// Decides which files are the app's own source, and stamps them.
import { readFileSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { stamp } from "./stamp.ts";
import { lang, t, warn } from "./terminal.ts";

export interface Stamping {
  root: string;
  project?: string;
  callSites: boolean;
}

export const withSlashes = (file: string) => file.replaceAll(path.sep, "/");

/** The path as a stamp gives it, or undefined for a file outside the root. */
export function pathFromRoot(root: string, file: string): string | undefined {
  const relative = path.relative(root, file);
  if (path.isAbsolute(relative) || relative.startsWith(`..${path.sep}`)) return undefined;
  return withSlashes(relative);
}

/** Returns the stamped code and its map, or undefined to leave the file as it is. */
export function stampSource(code: string, file: string, { root, project, callSites }: Stamping) {
  if (!code.includes("<")) return undefined;
  const name = sourceName(root, file);
  if (!name) return undefined;
  const result = stamp(code, name, { project, callSites, lang });
  if (!result || !("warning" in result)) return result;
  warn(t("plugin.notStamped", name, result.warning), name);
  return undefined;
}

/** Generated text has other lines than the file that it is named after, if there is one at all. */
export function isAsSaved(file: string, code: string): boolean {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return false;
  const saved = readFileSync(file, "utf8");
  // A bundler may have dropped the BOM.
  return saved === code || saved === `\uFEFF${code}`;
}

const installed = /(^|[\\/])node_modules[\\/]/;

/** The path from the root, for a file that is the app's own. */
export function sourceName(root: string, file: string): string | undefined {
  if (!path.isAbsolute(file)) return undefined;
  const plain = pathFromRoot(root, file);
  if (plain && !installed.test(plain)) return plain;

  // A bundler that keeps symbolic links shows a workspace package under node_modules.
  const real = realPath(file);
  // The root too may be spelled another way: through a substituted drive, or in another case.
  const name = real && pathFromRoot(realPath(root) ?? root, real);
  if (!real || installed.test(name ?? real)) return undefined;
  if (!name && /\.([jt]sx|vue|astro)$/.test(real)) warn(t("plugin.outsideRoot", real, root), "outside");
  return name;
}

/** Virtual modules have no real path. */
function realPath(file: string): string | undefined {
  try {
    return realpathSync.native(file);
  } catch {
    return undefined;
  }
}
