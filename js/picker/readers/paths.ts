// Turns the file names that frameworks record into paths from the project root.
import type { Place } from "../../wire.gen.ts";
import { config } from "../config.ts";

const ABSOLUTE = /^([a-z][\w+.-]*:|\/)/i;

/** Joins a folder of the project and a path from it. Anything outside the project, or in a package, has no path. */
export function projectPath(folder: string, file: string): string | undefined {
  file = file.replaceAll("\\", "/");
  if (ABSOLUTE.test(file)) return;
  const parts: string[] = [];
  for (const part of `${folder}/${file}`.split("/")) {
    if (part === "node_modules" || (part === ".." && !parts.pop())) return;
    if (!/^\.{0,2}$/.test(part)) parts.push(part);
  }
  return parts.join("/");
}

/** The path of a file that is named in full. */
export function fromAbsolute(file: unknown): string | undefined {
  const root = `${config.root}/`;
  const name = String(file).replaceAll("\\", "/");
  return name.startsWith(root) ? projectPath("", name.slice(root.length)) : undefined;
}

/** The path of a file that is named in full or from the dev server's working folder. */
export const fromWorkingFolder = (file: string) => fromAbsolute(ABSOLUTE.test(file) ? file : `${config.cwd}/${file}`);

export const fileOnly = (file: string | undefined): Place | undefined =>
  file ? { file, line: 0, column: 0 } : undefined;

/** "src/ui/Card.vue" holds the component Card. */
export const nameFromFile = (file: string) => file.replace(/^.*[\\/]|\.\w+$/g, "");
