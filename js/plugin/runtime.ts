// Whether an app's JSX is React's. Call sites are recorded only then: other compilers change what they
// emit for a wrapped element.
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { installedVersion } from "./package.ts";

const reactSources = ["react", "@emotion/react"];

/** `importSource` is the bundler's own setting for JSX, if it has one. */
export function jsxIsReact(dir: string, importSource?: string): boolean {
  const sources = [importSource ?? "react", ...configuredSources(dir)];
  return sources.every((source) => reactSources.includes(source)) && installedVersion(dir, "react") !== undefined;
}

/** For bundlers whose config does not show which compiler takes the JSX. */
export function dependsOnOtherJsx(dir: string): boolean {
  return readAll(dir, /^package\.json$/).some((text) => /"(solid-js|preact|vue)"\s*:/.test(text));
}

function configuredSources(dir: string): string[] {
  const setting = /^(?:(?!\/\/|\/\*).)*"jsxImportSource"\s*:\s*"([^"]+)"/m;
  return readAll(dir, /^[jt]sconfig(\.[\w-]+)?\.json$/).flatMap((text) => setting.exec(text)?.[1] ?? []);
}

function readAll(dir: string, names: RegExp): string[] {
  return readdirSync(dir)
    .filter((name) => names.test(name))
    .map((name) => readFileSync(path.join(dir, name), "utf8"));
}
