// Finds the Go binary, or says why it is not there.
import { existsSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { packageDir, version } from "./package.ts";
import { t } from "./terminal.ts";

const system = `${process.platform}-${process.arch}`;
const fileName = process.platform === "win32" ? "aponta.exe" : "aponta";
const prebuilt = ["linux", "darwin", "win32"].flatMap((platform) => [`${platform}-x64`, `${platform}-arm64`]);
const builtHere = path.join(packageDir, "dist/bin");

export function findBinary(): string {
  const override = process.env.APONTA_BINARY;
  if (override && !existsSync(override)) throw new Error(t("plugin.overrideMissing", override));
  if (override) return path.resolve(override);

  const own = path.join(builtHere, system, fileName);
  if (existsSync(own)) return own;

  const installed = platformPackage(system);
  if (!installed) throw new Error(whyMissing());
  if (installed.version !== version) {
    throw new Error(t("plugin.binaryVersion", `aponta-${system}`, installed.version, version));
  }
  return path.join(installed.dir, "bin", fileName);
}

/** The binary needs the package and Node for the parts of `init` that are JavaScript. */
export function binaryEnv(): NodeJS.ProcessEnv {
  return { ...process.env, APONTA_PACKAGE: packageDir, APONTA_NODE: process.execPath };
}

function platformPackage(name: string): { dir: string; version: string } | undefined {
  const load = createRequire(import.meta.url);
  try {
    const manifest = load.resolve(`aponta-${name}/package.json`);
    return { dir: path.dirname(manifest), version: load(manifest).version };
  } catch {
    return undefined;
  }
}

function whyMissing(): string {
  if (!prebuilt.includes(system)) return t("plugin.binaryUnsupported", system);
  const others = [...(existsSync(builtHere) ? readdirSync(builtHere) : []), ...prebuilt.filter(platformPackage)];
  const foreign = others.find((name) => name !== system);
  return foreign ? t("plugin.binaryForeign", system, foreign) : t("plugin.binaryMissing", system);
}
