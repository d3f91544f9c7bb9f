// Facts about installed packages, this one included.
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";

declare const APONTA_VERSION: string;

export const version = APONTA_VERSION;
export const packageDir = path.resolve(fileURLToPath(import.meta.url), "../..");

/** The path of a built file. */
export const built = (name: string) => path.join(packageDir, "dist", name);

/** The version of a package as the app in `dir` would load it. */
export function installedVersion(dir: string, name: string): string | undefined {
  try {
    return createRequire(path.join(dir, "package.json"))(`${name}/package.json`).version;
  } catch {
    return undefined;
  }
}
