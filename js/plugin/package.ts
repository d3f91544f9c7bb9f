// Facts about installed packages, this one included.
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { t } from "./terminal.ts";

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

/** Compares major and minor numbers. */
export function atLeast(found: string, wanted: string): boolean {
  const [major = 0, minor = 0] = found.split(".").map(Number);
  const [wantedMajor = 0, wantedMinor = 0] = wanted.split(".").map(Number);
  return major > wantedMajor || (major === wantedMajor && minor >= wantedMinor);
}

export function requireVersion(name: string, found: string | undefined, oldest: string): void {
  if (found && !atLeast(found, oldest)) throw new Error(t("plugin.oldFramework", name, found, oldest));
}
