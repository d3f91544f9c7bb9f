// One app under one dev server: its options, its project root and the binary that serves it.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { realpathSync } from "node:fs";
import path from "node:path";
import { binaryEnv, findBinary } from "./binary.ts";
import { checkOptions, type Options } from "./options.ts";
import { withSlashes } from "./source.ts";
import { reasonOf, setKeys, t, warn } from "./terminal.ts";

export interface App {
  dir: string;
  root: string;
  options: Options;
  /** Tells this project's stamps from another's in the same page. */
  id: string;
}

/** Runs a plugin's set-up. No failure of ours may stop the dev server, so it becomes one warning. */
export function orTurnOff<T>(setUp: () => T): T | undefined {
  try {
    return setUp();
  } catch (error) {
    warn(t("plugin.off", reasonOf(error)));
    return undefined;
  }
}

/** Test runners load the dev config, and stamps would end up in their snapshots. */
export function underTestRunner(): boolean {
  return Boolean(process.env.VITEST || process.env.JEST_WORKER_ID || process.env.RSTEST);
}

export function openApp(folder: string, given: unknown): App {
  const options = checkOptions(given);
  setKeys(options);
  const dir = realpathSync(folder);
  const root = findRoot(dir, options);
  // Two containers can have the same root, but their daemons cannot have the same port.
  const port = options.daemon === "external" ? options.port : "";
  return { dir, options, root, id: createHash("sha1").update(`${root}:${port}`).digest("hex").slice(0, 6) };
}

function findRoot(dir: string, options: Options): string {
  const root = options.root && path.resolve(dir, options.root);
  if (options.daemon !== "external") return askRoot(findBinary(), dir, root);

  if (!options.port) throw new Error(t("plugin.externalNeedsPort"));
  if (root) return realpathSync(root);
  try {
    return askRoot(findBinary(), dir);
  } catch (cause) {
    throw new Error(t("plugin.externalNeedsRoot", reasonOf(cause)), { cause });
  }
}

/** What the page is told. It holds no secret. */
export function pickerConfig(app: App, panel: string | undefined) {
  const { lang, shortcut, modifier, button } = app.options;
  // Vue and Preact record absolute paths, and Svelte paths from the working folder.
  const folders = { root: withSlashes(app.root), cwd: withSlashes(process.cwd()) };
  return { id: app.id, panel, lang, shortcut, modifier, button, ...folders };
}

function askRoot(binary: string, dir: string, root?: string): string {
  const args = ["root", "--dir", dir, ...(root ? ["--root", root] : [])];
  const result = spawnSync(binary, args, { encoding: "utf8", env: binaryEnv(), timeout: 20_000, windowsHide: true });
  if (result.error) throw new Error(t("plugin.cannotRun", binary, result.error.message));
  if (result.status !== 0) throw new Error(result.stderr.trim().replace(/^aponta: /, ""));
  return result.stdout.replace(/\r?\n$/, "");
}
