// The versions that an app would load, and whether the plugins refuse one.
import { createRequire } from "node:module";
import path from "node:path";
import { type Refusal, refusalOf, type Tool } from "../plugin/supported.ts";

/** As in internal/setup/versions.go. */
interface Query {
  configDir: string;
  root: string;
  /** The bundler's package, after those through which the app loads it. */
  packages: string[] | null;
}

interface Versions {
  aponta?: string;
  bundler?: string;
  refusal?: Refusal;
}

const tools: Record<string, Tool> = { vite: "Vite", next: "Next.js", webpack: "webpack" };

export function findVersions(queries: Query[]): Versions[] {
  return queries.map(({ configDir, root, packages }) => {
    const tool = tools[packages?.at(-1) ?? ""];
    const found = tool && versionOf(root, packages!);
    const aponta = versionOf(configDir, ["aponta"]);
    return { aponta, bundler: found && `${tool} ${found}`, refusal: refusalOf(tool, found) };
  });
}

/** Each package is looked for from the one before it. */
function versionOf(dir: string, packages: string[]): string | undefined {
  try {
    let file = path.join(dir, "package.json");
    for (const name of packages) file = createRequire(file).resolve(`${name}/package.json`);
    const { name, version } = createRequire(file)(file);
    // A package that stands in for another has numbers of its own.
    return name === packages.at(-1) ? version : undefined;
  } catch {
    return undefined;
  }
}
