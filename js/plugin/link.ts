// Keeps a dev server registered with its project's daemon, through an `aponta attach` child.
import { spawn, spawnSync } from "node:child_process";
import type { Socket } from "node:net";
import { createInterface } from "node:readline";
import type { Attached, Origins } from "../wire.gen.ts";
import type { App } from "./app.ts";
import { findBinary } from "./binary.ts";
import { attachEnv } from "./environment.ts";
import { announce, inLang, t, warn } from "./terminal.ts";

export interface Link {
  /** Lets pages from these origins show the panel too. */
  allow(origins: string[]): void;
  close(): void;
}

/** Calls `onPanel` with the panel's URL each time the daemon is reached. */
export function link(app: App, onPanel: (url: string) => void): Link {
  if (app.options.daemon === "external") {
    announce(t("plugin.external", app.options.port!));
    onPanel(externalPanel(app));
    return { allow() {}, close() {} };
  }

  let announced = false;
  const child = attach(app, ({ panel, found, error, notice }) => {
    if (notice) warn(inLang(notice));
    if (error) warn(inLang(error));
    if (!panel) return;
    if (!announced) announce(found ? inLang(found) : "");
    announced = true;
    onPanel(panel);
  });

  const known = new Set<string>();
  function allow(origins: string[]) {
    if (origins.every((origin) => known.has(origin))) return;
    for (const origin of origins) known.add(origin);
    child.stdin.write(`${JSON.stringify({ origins: [...known] } satisfies Origins)}\n`);
  }
  allow((app.options.origins ?? []).map((origin) => new URL(origin).origin));
  return { allow, close: () => void child.stdin.end() };
}

/**
 * Links a dev server whose bundle must hold the panel's URL before it is built, and returns that URL.
 * This blocks while the daemon starts.
 */
export function linkNow(app: App): Link & { panel?: string } {
  const panel = app.options.daemon === "external" ? externalPanel(app) : attachOnce(app).panel;
  return { ...link(app, (url) => url === panel || warn(t("plugin.moved"))), panel };
}

const externalPanel = (app: App) => `http://127.0.0.1:${app.options.port}/panel`;

function attachArgs({ root, dir, options }: App): string[] {
  return ["attach", "--root", root, "--dir", dir, ...(options.port ? ["--port", String(options.port)] : [])];
}

function attachOnce(app: App): Attached {
  const settings = { encoding: "utf8", env: attachEnv(), timeout: 20_000, windowsHide: true } as const;
  const { stdout } = spawnSync(findBinary(), [...attachArgs(app), "--once"], settings);
  return parse(stdout?.split("\n")[0] ?? "");
}

function parse(line: string): Attached {
  try {
    return JSON.parse(line);
  } catch {
    return {};
  }
}

function attach(app: App, onLine: (line: Attached) => void) {
  const binary = findBinary();
  const child = spawn(binary, attachArgs(app), { env: attachEnv(), windowsHide: true });
  let complaint = "";
  createInterface({ input: child.stdout }).on("line", (line) => onLine(parse(line)));
  child.stderr.on("data", (chunk) => (complaint = String(chunk).trim()));
  child.stdin.on("error", () => {}); // "close" reports the end of the child.
  child.on("error", (error) => warn(t("plugin.cannotRun", binary, error.message)));
  // Ctrl+C ends the child by a signal, and needs no warning.
  child.on("close", (code) => code && code > 0 && warn(t("plugin.linkEnded", complaint || code)));

  child.unref();
  // Under Bun a child's input has no unref.
  for (const pipe of [child.stdin, child.stdout, child.stderr]) (pipe as Partial<Socket>).unref?.();
  return child;
}
