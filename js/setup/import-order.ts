// Where an import of a package goes, as import/order and simple-import-sort would have it: after Node's modules and
// before the app's own, and in alphabetical order if the file keeps one.
import { isBuiltin } from "node:module";

export interface Import {
  module: string;
  /** It binds no name, and is there for its effect. */
  forEffect: boolean;
  typeOnly: boolean;
  blankLineBefore: boolean;
}

export interface Position {
  /** The import to stand next to. */
  index: number;
  side: "before" | "after";
  blankLine: boolean;
}

type Kind = "effect" | "builtin" | "package" | "own";

/** `imports` must not be empty. */
export function positionOf(module: string, imports: Import[]): Position {
  const kinds = kindsOf(imports);
  const groups = packageGroups(imports, kinds);
  const group = groups.find((indexes) => indexes.some((index) => !imports[index]!.typeOnly)) ?? groups[0];
  return group ? withinGroup(module, group, imports) : inNewGroup(imports, kinds);
}

function kindsOf(imports: Import[]): Kind[] {
  const kinds: Kind[] = [];
  for (const { module, forEffect } of imports) {
    // simple-import-sort lists "path" among the packages, and only "node:path" before them.
    const amongPackages = kinds.at(-1) === "package" && !module.startsWith("node:");
    if (forEffect) kinds.push("effect");
    else if (isBuiltin(module) && !amongPackages) kinds.push("builtin");
    else kinds.push(/^@?\w/.test(module) ? "package" : "own");
  }
  return kinds;
}

/** The runs of packages that no blank line parts. */
function packageGroups(imports: Import[], kinds: Kind[]): number[][] {
  const groups: number[][] = [];
  for (const [index, { blankLineBefore }] of imports.entries()) {
    if (kinds[index] !== "package") continue;
    if (blankLineBefore || kinds[index - 1] !== "package") groups.push([]);
    groups.at(-1)!.push(index);
  }
  return groups;
}

function withinGroup(module: string, group: number[], imports: Import[]): Position {
  const names = group.map((index) => sortKey(imports[index]!.module));
  const sorted = names.every((name, at) => at === 0 || names[at - 1]! <= name);
  const earlier = sorted ? names.filter((name) => name < sortKey(module)).length : names.length;
  if (earlier === 0) return { index: group[0]!, side: "before", blankLine: false };
  return { index: group[earlier - 1]!, side: "after", blankLine: false };
}

/** Both rules put "vite/client" before "vite-plugin-x". */
const sortKey = (module: string) => module.toLowerCase().replaceAll("/", " ");

function inNewGroup(imports: Import[], kinds: Kind[]): Position {
  const runTogether = imports.some((each, at) => at > 0 && kinds[at] !== kinds[at - 1] && !each.blankLineBefore);
  const firstOwn = kinds.indexOf("own");
  if (firstOwn === 0) return { index: 0, side: "before", blankLine: !runTogether };
  return { index: (firstOwn < 0 ? imports.length : firstOwn) - 1, side: "after", blankLine: !runTogether };
}
