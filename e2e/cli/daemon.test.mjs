// The daemon's life, through the real binary. What the commands print is in cmd/aponta/testdata.
import assert from "node:assert/strict";
import fs from "node:fs";
import { connect } from "node:net";
import { once } from "node:events";
import path from "node:path";
import test from "node:test";
import { startClaude } from "../harness/claude.mjs";
import { daemonOf } from "../harness/daemon.mjs";
import { binary, createSandbox, until } from "../harness/sandbox.mjs";

const files = { "package.json": "{}", "src/App.tsx": "<main>\n  <b>red</b>\n</main>\n" };

test("commands that start together share one detached, private daemon", async (t) => {
  const box = createSandbox(t);
  const root = box.project(files);
  const env = { CLAUDE_CODE_MESSAGING_TOKEN: "dummy-token", CLAUDECODE: "1" };
  const sent = await Promise.all(
    [1, 2, 3, 4, 5, 6].map((n) => box.aponta(path.join(root, "src"), ["send", `${n}`], { env })),
  );
  const ids = (await box.list(root, "requests")).map(({ id }) => `${id}\n`);
  assert.deepEqual(ids.sort(), sent.map(({ out }) => out).sort());

  const daemon = daemonOf(box, root);
  assert.doesNotMatch(fs.readFileSync(`/proc/${daemon.pid}/environ`, "utf8"), /dummy-token|CLAUDECODE/);
  for (const name of [".", ...fs.readdirSync(daemon.dir, { recursive: true })]) {
    assert.equal(fs.statSync(path.join(daemon.dir, name)).mode & 0o077, 0, name);
  }
  // Any address but the one that was bound shows whether the bind is wider.
  await assert.rejects(once(connect(daemon.port, "127.0.0.2"), "connect"), { code: "ECONNREFUSED" });
  await once(connect(daemon.port, "127.0.0.1").end(), "connect");

  const other = box.project(files, { name: "other" });
  assert.deepEqual(await box.list(other, "requests"), []);
});

test("a dev server revives a crashed daemon, but not a stopped one", async (t) => {
  const box = createSandbox(t);
  const root = box.project(files);
  const attach = box.start(binary, ["attach"], { cwd: root });
  attach.stdin.write('{"origins":["http://localhost:5173","http://[::1]:5173"]}\n');
  const registered = (other) =>
    until("the origins to be registered", async () => {
      const daemon = daemonOf(box, root);
      const { origins } = await daemon.call("status");
      return daemon.pid !== other?.pid && origins.join() === "http://127.0.0.1:5173,http://localhost:5173" && daemon;
    });
  const first = await registered();
  assert.doesNotMatch(
    fs.readFileSync(`/proc/${first.pid}/status`, "utf8"),
    new RegExp(`^PPid:\\s+${attach.pid}$`, "m"),
  );
  process.kill(first.pid, "SIGKILL");
  const second = await registered(first);
  assert.equal(second.port, first.port);

  assert.equal((await box.aponta(root, ["stop"])).code, 0);
  // Far longer than a revival takes.
  await assert.rejects(
    until("a daemon", () => daemonOf(box, root), 1500),
    /Timed out/,
  );
  await box.list(root, "requests");
  await registered(second);
  attach.stdin.end();
  assert.deepEqual(await attach.closed, [0, null]);
});

test("a kill at any moment of a real turn neither repeats nor loses the request", async (t) => {
  const box = createSandbox(t);
  const root = box.project(files);
  const app = path.join(root, "src/App.tsx");
  const { model } = await startClaude(box, root);
  const gates = [0, 1, 2].map(() => Promise.withResolvers());
  model.on("make it green", [
    { read: app, after: gates[0].promise },
    { edit: app, from: "red", to: "green", after: gates[1].promise },
    { say: "Green.", after: gates[2].promise },
  ]);
  const waiting = box.aponta(path.join(root, "src"), ["send", "--wait", "--at", "App.tsx:2:3", "-"], {
    input: "\uFEFFmake it green\r\nplease\r\n",
  });
  let killed;
  for (const [step, gate] of gates.entries()) {
    await until(`step ${step}`, () => model.calls.length > step);
    killed = await until("a daemon", () => daemonOf(box, root).pid !== killed && daemonOf(box, root).pid);
    process.kill(killed, "SIGKILL");
    gate.resolve();
  }
  const { code, out } = await waiting;
  assert.deepEqual([code, out.split("\n")[1]], [0, "Green."]);
  assert.equal(model.turns("make it green\nplease\n").length, 1);
  assert.match(model.calls[0].prompt, /src\/App\.tsx:2:3/);
  assert.equal((await box.aponta(root, ["undo"])).code, 0);
  assert.equal(fs.readFileSync(app, "utf8"), files["src/App.tsx"]);
});
