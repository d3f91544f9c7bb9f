// A real daemon whose store is damaged, that is frozen, or that loses its files, its program or its project.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { createApp, outputOf, startVite } from "../harness/app.mjs";
import { daemonOf } from "../harness/daemon.mjs";
import { binary, createSandbox, repo, until } from "../harness/sandbox.mjs";

const PAGE = 4096;
const { version } = JSON.parse(fs.readFileSync(path.join(repo, "package.json"), "utf8"));

/** A project whose daemon runs, with one request waiting. */
async function running(t) {
  const box = createSandbox(t);
  const root = box.project({ "package.json": "{}" });
  await box.aponta(root, ["send", "make it green"]);
  return { box, root, daemon: daemonOf(box, root) };
}

function commandLine(pid) {
  try {
    return fs.readFileSync(`/proc/${pid}/cmdline`, "utf8");
  } catch {
    return "";
  }
}

const isAlive = (pid) => commandLine(pid) !== "";
const daemonPids = (root) =>
  fs
    .readdirSync("/proc")
    .filter((pid) => commandLine(pid).includes(`\0daemon\0--root\0${root}\0`))
    .map(Number);
const textsOf = async (box, root) => (await box.list(root, "requests")).map(({ text }) => text);

function freeze(box, pid) {
  const frozen = commandLine(pid);
  process.kill(pid, "SIGSTOP");
  box.defer(() => commandLine(pid) === frozen && process.kill(pid, "SIGKILL"));
}

async function crash(pid) {
  process.kill(pid, "SIGKILL");
  await until("the daemon to die", () => !isAlive(pid));
}

/** Starts what a dev server's plugin starts, and waits until it has reached the daemon. */
async function attach(box, root, program = binary) {
  const child = box.start(program, ["attach", "--root", root]);
  await until("the link", () => child.out.includes('"panel"'));
  return child;
}

/** Starts `aponta mcp`, and returns a function that calls one of its tools. */
function startMcp(box, root) {
  const server = box.start(binary, ["mcp"], { cwd: root });
  const write = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const clientInfo = { name: "test", version: "1" };
  write({ id: 0, method: "initialize", params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo } });
  write({ method: "notifications/initialized" });
  let calls = 0;
  return async (name, input = {}) => {
    const id = ++calls;
    write({ id, method: "tools/call", params: { name, arguments: input } });
    const answers = () =>
      server.out
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line));
    const { result } = await until(`the answer to ${name}`, () => answers().find((answer) => answer.id === id));
    return result.content[0].text;
  };
}

/** Writes a copy of the binary that has another version. */
function writeOtherVersion(file) {
  const other = version.replaceAll(/\d/g, "9");
  const bytes = fs.readFileSync(binary, "latin1").replaceAll(`${version}\0`, `${other}\0`);
  fs.writeFileSync(file, bytes, { encoding: "latin1", mode: 0o755 });
  return other;
}

describe("a damaged store", () => {
  const damages = {
    "cut to nothing": () => Buffer.alloc(0),
    "cut after its headers": (bytes) => bytes.subarray(0, 2 * PAGE + 100),
    "zeroed whole": (bytes) => bytes.fill(0),
    "zeroed at its head": (bytes) => bytes.fill(0, 0, PAGE),
    "zeroed after its headers": (bytes) => bytes.fill(0, 2 * PAGE),
  };
  for (const [name, spoil] of Object.entries(damages)) {
    test(`${name}, it is kept with its blobs and snapshots, and the user is told`, async (t) => {
      const { box, root, daemon } = await running(t);
      await box.aponta(root, ["stop"]);
      const database = path.join(daemon.dir, "requests.db");
      const damaged = spoil(fs.readFileSync(database));
      fs.writeFileSync(database, damaged);
      // Both are old enough for the next daemon to prune.
      const old = ["blobs/0123", "snapshots/displaced/1/App.tsx"];
      for (const file of old.map((relative) => path.join(daemon.dir, relative))) {
        fs.mkdirSync(path.dirname(file), { recursive: true });
        fs.writeFileSync(file, "kept");
        for (const entry of [file, path.dirname(file)]) fs.utimesSync(entry, 0, 0);
      }

      const first = await box.aponta(root, ["requests", "--json"]);
      assert.deepEqual([first.code, first.out], [0, "[]\n"], first.err);
      const [, kept] = /was damaged.* is kept in (\S+) until/.exec(first.err);
      assert.equal((await box.aponta(root, ["send", "again"])).err, "");
      await box.aponta(root, ["stop"]);
      assert.deepEqual(await textsOf(box, root), ["again"]);
      assert.deepEqual(fs.readFileSync(path.join(kept, "requests.db")), damaged);
      for (const file of old) assert.equal(fs.readFileSync(path.join(kept, file), "utf8"), "kept");
      assert.ok((await box.aponta(root, ["doctor"])).out.includes(`set aside in ${kept}`));
    });

    test(`${name} under a running daemon, the next request goes to a new store`, { timeout: 60_000 }, async (t) => {
      const { box, root, daemon } = await running(t);
      await until("the daemon's last write", async () => (await box.list(root, "requests"))[0].why);
      const database = path.join(daemon.dir, "requests.db");
      const damaged = spoil(fs.readFileSync(database));
      fs.writeFileSync(database, damaged, { flag: "r+" });
      fs.truncateSync(database, damaged.length);

      const { code, err } = await box.aponta(root, ["send", "again"]);
      assert.equal(code, 0, err);
      assert.match(err, /was damaged/);
      await box.aponta(root, ["stop"]);
      assert.deepEqual(await textsOf(box, root), ["again"]);
    });
  }

  test("the dev server's terminal says so, though a command started the daemon", async (t) => {
    const box = createSandbox(t);
    const root = createApp(box);
    await box.list(root, "requests");
    const daemon = daemonOf(box, root);
    await crash(daemon.pid);
    fs.truncateSync(path.join(daemon.dir, "requests.db"), 3 * PAGE);
    await box.list(root, "requests");
    const { child } = await startVite(box, root);
    await until("the notice", () => /\[aponta\] The request history was damaged/.test(outputOf(child)));
  });
});

describe("a frozen daemon", { concurrency: true }, () => {
  test("commands and long waits time out, and a send that did so never runs", async (t) => {
    const { box, root, daemon } = await running(t);
    await box.aponta(root, ["cancel"]);
    const callTool = startMcp(box, root);
    const toolWait = callTool("wait_for_request", { seconds: 500 });
    await until("the MCP client", async () => / mcp .* idle /.test((await box.aponta(root, ["agents"])).out));
    freeze(box, daemon.pid);
    const commands = [["requests"], ["send", "too late"], ["doctor"], ["serve", "--origin", "http://localhost:1"]];
    const results = await Promise.all(commands.map((args) => box.aponta(root, args)));
    const nextStep = new RegExp(`process ${daemon.pid}\\) has not answered .* Run \`aponta stop\``);
    for (const { code, out, err } of results) {
      assert.equal(code, 1);
      assert.match(out + err, nextStep);
    }
    assert.match(await toolWait, nextStep);
    process.kill(daemon.pid, "SIGCONT");
    assert.deepEqual(await textsOf(box, root), ["make it green"]);
  });

  test("a wait outlasts the time-out while the daemon is well, and ends when it freezes", async (t) => {
    const { box, root, daemon } = await running(t);
    const callTool = startMcp(box, root);
    assert.match(await callTool("wait_for_request"), /make it green/);
    const waiting = box.start(binary, ["send", "--wait", "and blue"], { cwd: root });
    await until("its id", () => waiting.out);
    // The first client is busy, so nothing reaches this one.
    assert.match(await startMcp(box, root)("wait_for_request", { seconds: 8 }), /No request yet/);
    assert.equal(waiting.exitCode, null, waiting.err);
    freeze(box, daemon.pid);
    assert.deepEqual(await waiting.closed, [1, null]);
    assert.match(waiting.err, /Run `aponta stop`/);
  });

  test("stop ends it, a dev server leaves it stopped, and its requests are kept", async (t) => {
    const { box, root, daemon } = await running(t);
    const link = await attach(box, root);
    freeze(box, daemon.pid);
    const { code, err } = await box.aponta(root, ["stop"]);
    assert.deepEqual([code, err], [0, "The daemon did not answer, so its process was ended.\n"]);
    // Far longer than a revival takes.
    const revived = () => daemonPids(root).some((pid) => pid !== daemon.pid);
    await assert.rejects(until("a daemon", revived, 2000), /Timed out/);
    assert.equal(isAlive(daemon.pid), false);
    assert.deepEqual(await textsOf(box, root), ["make it green"]);
    await until("the dev server to rejoin", () => link.out.match(/"panel"/g).length === 2);
  });

  test("stop spares a stranger with the recorded pid", async (t) => {
    const { box, root, daemon } = await running(t);
    const other = box.project({}, { name: "other" });
    await box.list(other, "requests");
    const stranger = daemonOf(box, other).pid;
    freeze(box, daemon.pid);
    fs.writeFileSync(path.join(daemon.dir, "daemon.json"), JSON.stringify({ ...daemon, pid: stranger }));
    const frozen = await box.aponta(root, ["stop"]);
    assert.equal(frozen.code, 1);
    assert.match(frozen.err, /could not be identified/);
    await crash(daemon.pid);
    assert.equal((await box.aponta(root, ["stop"])).err, "The daemon is not running.\n");
    assert.ok(isAlive(stranger));
  });

  test("with its state folder lost as well, no second one starts, and stop ends it", async (t) => {
    const { box, root, daemon } = await running(t);
    freeze(box, daemon.pid);
    fs.rmSync(daemon.dir, { recursive: true });
    const { code, err } = await box.aponta(root, ["requests"]);
    assert.equal(code, 1);
    assert.match(err, /Run `aponta stop`/);
    assert.equal(daemonOf(box, root), undefined);
    assert.equal((await box.aponta(root, ["stop"])).code, 0);
    await until("the daemon to die", () => !isAlive(daemon.pid));
    assert.deepEqual(await textsOf(box, root), []);
  });
});

describe("lost files", () => {
  test("a lost or spoilt daemon.json is written again, for commands and for stop", async (t) => {
    const { box, root, daemon } = await running(t);
    const address = path.join(daemon.dir, "daemon.json");
    fs.rmSync(address);
    assert.deepEqual(await textsOf(box, root), ["make it green"]);
    assert.equal(daemonOf(box, root).pid, daemon.pid);
    fs.writeFileSync(address, "{");
    assert.deepEqual(await box.aponta(root, ["stop"]), { code: 0, out: "", err: "" });
    await until("no daemon", () => daemonPids(root).length === 0);
  });

  for (const lost of [".", "daemon.lock", "requests.db"]) {
    test(`after "${lost}" of the state folder is lost, one new daemon serves the dev server`, async (t) => {
      const { box, root, daemon } = await running(t);
      await attach(box, root);
      fs.renameSync(path.join(daemon.dir, lost), path.join(box.dir, "lost"));
      await until("a new daemon with the dev server", async () => {
        await box.list(root, "requests");
        const next = daemonOf(box, root);
        return next.pid !== daemon.pid && (await next.call("status")).devServers === 1;
      });
      await until("one daemon", () => daemonPids(root).join() === `${daemonOf(box, root).pid}`, 10_000);
    });
  }

  test("a daemon whose project is gone leaves, though a request waits and a dev server is attached", async (t) => {
    const { box, root, daemon } = await running(t);
    const link = await attach(box, root);
    fs.renameSync(root, `${root}-moved`);
    await until("the daemon to leave", () => !isAlive(daemon.pid), 10_000);
    await until("the reason", () => link.out.includes(`${root}, is gone`));
    fs.renameSync(`${root}-moved`, root);
    await until("the dev server to rejoin", () => link.out.match(/"panel"/g).length === 2);
    assert.deepEqual(await textsOf(box, root), ["make it green"]);
  });
});

describe("an upgrade under a running dev server", () => {
  test("a crash then starts no daemon, and the terminal says to restart", async (t) => {
    const box = createSandbox(t);
    const root = createApp(box);
    const { child } = await startVite(box, root);
    await until("the link", () => outputOf(child).includes("Alt+click"));
    const installed = path.join(root, "node_modules/aponta", path.relative(repo, binary));
    const [next, runs] = [path.join(box.dir, "next"), path.join(box.dir, "runs")];
    writeOtherVersion(next);
    // As npm does it: the old file is moved away, and then deleted.
    fs.renameSync(installed, `${installed}.old`);
    fs.rmSync(`${installed}.old`);
    fs.writeFileSync(installed, `#!/bin/sh\necho "$*" >> ${runs}\nexec ${next} "$@"\n`, { mode: 0o755 });

    await crash(daemonOf(box, root).pid);
    await until("the remedy", () => /upgraded.* Restart the dev server/.test(outputOf(child)), 20_000);
    const isLink = (pid) => commandLine(pid).includes(`\0attach\0--root\0${root}\0`);
    await until("the link to end", () => !fs.readdirSync("/proc").some(isLink));
    assert.equal(fs.readFileSync(runs, "utf8").trim().split("\n").length, 1);
    assert.deepEqual(daemonPids(root), []);
  });

  test("the outdated link leaves the new version's daemon alone", async (t) => {
    const box = createSandbox(t);
    const root = box.project({ "package.json": "{}" });
    const program = path.join(box.dir, "aponta");
    writeOtherVersion(program);
    const link = await attach(box, root, program);
    fs.rmSync(program);
    fs.copyFileSync(binary, program);
    await box.aponta(root, ["stop"]);
    await box.aponta(root, ["send", "make it green"]);
    const { pid } = daemonOf(box, root);
    await until("the link to end", () => link.exitCode === 0, 20_000);
    assert.match(link.out, /Restart the dev server/);
    assert.deepEqual(daemonPids(root), [pid]);
  });
});
