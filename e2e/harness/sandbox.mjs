// A throw-away home and project for one test, and the processes that run in them.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";

if (process.env.APONTA_SEALED !== "1") {
  throw new Error("These tests start real coding agents. Run them through scripts/seal, as `make test` does.");
}

export const repo = fileURLToPath(new URL("../..", import.meta.url));
export const artifacts = path.join(repo, "e2e/.artifacts");
export const binary = path.join(repo, `dist/bin/${process.platform}-${process.arch}/aponta`);

/** Resolves to the first truthy result of `check`. An error that it throws counts as "not yet". */
export async function until(what, check, timeout = 60_000) {
  const deadline = Date.now() + timeout;
  for (let last; ; await pause(40)) {
    try {
      const result = await check();
      if (result) return result;
    } catch (error) {
      last = error;
    }
    if (Date.now() > deadline) {
      throw new Error(`Timed out waiting for ${typeof what === "function" ? await what() : what}`, { cause: last });
    }
  }
}

/** Writes `{ "relative/path": text }` under `dir`. */
export function writeFiles(dir, files) {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
    fs.writeFileSync(path.join(dir, name), content);
  }
}

/** `t` is anything with an `after(fn)` method, such as a node:test context. */
export function createSandbox(t) {
  const dir = fs.realpathSync(fs.mkdtempSync(path.join(tmpdir(), "box-")));
  const home = path.join(dir, "home");
  fs.mkdirSync(home);
  const { PATH, LANG, TERM, SHELL } = process.env;
  const env = { HOME: home, PATH: `${path.join(repo, "e2e/node_modules/.bin")}:${PATH}`, LANG, TERM, SHELL };
  const cleanups = [];
  t.after(async () => {
    for (const cleanup of cleanups.reverse()) await cleanup();
  });

  const box = {
    dir,
    home,
    env,
    /** Registers a clean-up; they run last to first. */
    defer: (cleanup) => void cleanups.push(cleanup),

    /** Makes a project folder, a git work tree unless `git` is false. Its daemon ends with the test. */
    project(files = {}, { name = "project", git = true } = {}) {
      const root = path.join(dir, name);
      fs.mkdirSync(root, { recursive: true });
      writeFiles(root, files);
      if (git) execFileSync("git", ["init", "-q"], { cwd: root, env });
      box.defer(() => box.aponta(root, ["stop"]).catch(() => {}));
      return root;
    },

    /** Starts a process group that ends with the test. The child's `out` and `err` grow as it prints. */
    start(command, args, { cwd = dir, env: extra } = {}) {
      const child = spawn(command, args, { cwd, env: { ...env, ...extra }, detached: true });
      Object.assign(child, { out: "", err: "", closed: once(child, "close") });
      child.stdout.setEncoding("utf8").on("data", (chunk) => (child.out += chunk));
      child.stderr.setEncoding("utf8").on("data", (chunk) => (child.err += chunk));
      child.stop = async (signal = "SIGKILL") => {
        if (!child.pid || child.exitCode !== null || child.signalCode) return;
        const exited = once(child, "exit");
        process.kill(-child.pid, signal);
        await exited;
      };
      box.defer(() => child.stop());
      return child;
    },

    /** Runs a command to its end and resolves to `{ code, out, err }`. */
    async run(command, args, { input = "", ...options } = {}) {
      const child = box.start(command, args, options);
      child.stdin.on("error", () => {}).end(input);
      const [code] = await child.closed;
      return { code, out: child.out, err: child.err };
    },

    aponta: (cwd, args, options) => box.run(binary, args, { cwd, ...options }),

    /** The parsed output of `aponta <command> --json`. */
    async list(cwd, command) {
      const { code, out, err } = await box.aponta(cwd, [command, "--json"]);
      if (code !== 0) throw new Error(`aponta ${command}: ${err}`);
      return JSON.parse(out);
    },

    /** Waits until the request with this id, or else the latest, is in `state`, and resolves to it. */
    async reaches(cwd, state, id) {
      let seen;
      return until(
        () => `state ${state}; the request is ${JSON.stringify(seen)}`,
        async () => {
          seen = (await box.list(cwd, "requests")).findLast((request) => !id || request.id === id);
          return seen?.state === state && seen;
        },
      );
    },
  };
  return box;
}
