// What only Codex does, on its real TUI.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { cliFor, explained, typePrompt } from "./user.mjs";
import { createLegacyThread, startCodex } from "../harness/codex.mjs";
import { gate } from "../harness/model.mjs";
import { createSandbox, until } from "../harness/sandbox.mjs";

function open(t) {
  const box = createSandbox(t);
  const root = box.project({ "card.txt": "a red button\n", "old.txt": "one\ntwo\n", "gone.txt": "bye\n" });
  // Longer than a socket's address may be, and not where Codex lives by default.
  const home = path.join(box.dir, `codex [é] ${"long".repeat(25)}`);
  box.env.CODEX_HOME = home;
  return { box, root, home, cli: cliFor(box, root), start: (...args) => startCodex(box, root, { home, args }) };
}

function rollouts(home) {
  const names = fs.globSync("sessions/*/*/*/*.jsonl", { cwd: home }).sort();
  return names.map((name) => JSON.parse(fs.readFileSync(path.join(home, name), "utf8").split("\n")[0]).payload);
}

async function everyKindOfPatch({ box, root, cli }, model) {
  model.on("patch them all", [
    { patch: "*** Update File: card.txt\n@@\n-no such line\n+fails" },
    { patch: "*** Update File: old.txt\n*** Move to: new.txt\n@@\n one\n-two\n+três" },
    { patch: "*** Delete File: gone.txt\n*** Add File: sub/added.txt\n+hello" },
    { shell: "echo by a command >> card.txt", ask: false },
    { say: "All patched." },
  ]);
  const request = await cli.request(await cli.send("patch them all", "--wait"));
  const files = { "card.txt": true, "gone.txt": true, "new.txt": true, "old.txt": true, "sub/added.txt": true };
  assert.deepEqual([request.said, explained(request)], ["All patched.", files]);
  await cli.lists(1);
  await box.aponta(root, ["undo"]);
  assert.equal(fs.readFileSync(path.join(root, "old.txt"), "utf8"), "one\ntwo\n");
}

async function slash(terminal, command) {
  terminal.type(command);
  await terminal.shows(`› ${command}`);
  terminal.press("Enter");
}

async function newThread(terminal) {
  await slash(terminal, "/new");
  await terminal.shows("Where should the new conversation run?");
  terminal.press("Enter");
}

test("in Codex's daemon", async (t) => {
  const s = open(t);
  const { box, root, home, cli } = s;
  // A waiting request keeps aponta looking for Codex while its daemon starts.
  const early = await cli.send("first of all");
  const { model, terminal, runCodex } = await s.start();

  await t.test("a fresh thread takes a request, and stays the user's own", async () => {
    await cli.reaches("done", early);
    assert.equal(rollouts(home)[0].originator, "codex-tui");
    // The thread that wrote the title is loaded too.
    await until("the title", async () => (await cli.lists(1))[0].name === "Scripted title");
  });

  await t.test("each kind of patch, and a command's edit, count as the agent's", () => everyKindOfPatch(s, model));

  await t.test("a command shows while it runs", async () => {
    const begin = gate();
    model.on("wait for the flag", [{ shell: "until [ -e flag ]; do sleep 0.05; done", ask: false, after: begin }]);
    const id = await cli.send("wait for the flag");
    await cli.reaches("working", id);
    begin.open();
    assert.equal((await cli.mentions(id, /"kind":"running","detail":"until/)).state, "working");
    fs.writeFileSync(path.join(root, "flag"), "");
    await cli.reaches("done", id);
  });

  await t.test("an approval prompt survives our leaving and coming back, and Esc there cancels", async () => {
    model.on("ask me first", [{ shell: "touch approved" }]);
    const id = await cli.send("ask me first");
    await cli.reaches("needs-you", id);
    await box.aponta(root, ["stop"]);
    await cli.lists(1, "needs-you");
    await cli.reaches("needs-you", id);
    await terminal.shows("May I?");
    terminal.press("Escape");
    await cli.reaches("cancelled", id);
    assert.equal(fs.existsSync(path.join(root, "approved")), false);
  });

  await t.test("a queue that Esc paused runs ours, once", async () => {
    await cli.send("after the pause", "--wait");
    assert.equal(model.turns("after the pause").length, 1);
  });

  await t.test("words that the user types into our turn put its changes in doubt", async () => {
    const finish = gate();
    model.on("share this turn", [
      { write: path.join(root, "shared.txt"), content: "x" },
      { say: "Half.", after: finish },
    ]);
    const id = await cli.send("share this turn");
    await cli.mentions(id, /shared.txt/);
    await until("the model's second call", () => model.calls.at(-1).step === 1);
    await typePrompt(terminal, "and mine too");
    await terminal.shows(/and mine too[^]*Ask Codex to do anything/);
    finish.open();
    assert.ok((await cli.reaches("done", id)).changes.doubt);
  });

  await t.test("after /new and /resume, only the thread on screen is listed", async () => {
    const [first] = await cli.lists(1);
    await newThread(terminal);
    await until("the new thread", async () => (await cli.lists(1))[0].id !== first.id);
    await cli.send("in the new thread", "--wait");
    await terminal.shows("in the new thread");

    await slash(terminal, `/resume ${rollouts(home)[0].id}`);
    await terminal.shows("and mine too");
    await until("the first thread", async () => (await cli.lists(1))[0].id === first.id);
    await cli.send("back in the first", "--wait");
    await terminal.shows("back in the first");
  });

  await t.test("a crash of Codex's daemon fails the turn, and the next request runs", async () => {
    model.on("lose the daemon", [{ say: "Never said.", after: gate() }]);
    const id = await cli.send("lose the daemon");
    await until("the model's call", () => model.turns("lose the daemon").length);
    await cli.reaches("working", id);
    process.kill(JSON.parse(fs.readFileSync(path.join(home, "app-server-daemon/daemon.pid"))).pid, "SIGKILL");
    await terminal.shows("Reconnecting");
    assert.equal((await runCodex("app-server", "daemon", "start")).code, 0);
    assert.match((await cli.reaches("failed", id)).why.en, /daemon stopped/);
    await cli.send("after the crash", "--wait");
    await terminal.shows("after the crash");
    assert.equal(model.turns("lose the daemon").length, 1);
  });

  await t.test("a thread that outlasts its terminal is not listed, and gets nothing", async () => {
    const [{ id }] = await cli.lists(1);
    await slash(terminal, "/quit");
    await cli.lists(0);
    assert.ok(fs.readdirSync(path.join(home, "thread-writer-locks")).some((name) => name.includes(id.slice(-8))));
    assert.notEqual((await box.aponta(root, ["send", "--to", id, "to nobody"])).code, 0);
  });
});

const spawnStep = (message) => ({ tool: "spawn_agent", namespace: "multi_agent_v1", input: { message } });

/** Sends a request whose turn ends while its sub-agent waits for `finish` to write `name`. */
async function handOver({ root, cli, spawn = spawnStep }, model, name, ...flags) {
  const finish = gate();
  model.on(`hand over ${name}`, [spawn(`make ${name}`), { say: "Handed over." }]);
  model.on(`make ${name}`, [
    { write: path.join(root, name), content: "patched\n", after: finish },
    { shell: `touch shell-${name}`, ask: false },
    { say: "The sub-agent's own words." },
  ]);
  const id = await cli.send(`hand over ${name}`, ...flags);
  assert.equal((await cli.mentions(id, /sub-agents are still working/)).state, "working");
  return { id, finish };
}

async function followsASubagent(s, model, name, ...flags) {
  const { id, finish } = await handOver(s, model, name, ...flags);
  finish.open();
  const { said, changes } = await s.cli.reaches("done", id);
  assert.deepEqual([said, changes.doubt], ["Handed over.", undefined]);
  assert.deepEqual(explained({ changes }), { [name]: true, [`shell-${name}`]: true });
}

test("sub-agents", async (t) => {
  const s = open(t);
  const { model, terminal } = await s.start();

  await t.test("the request lasts until they are done, and their edits count", () =>
    followsASubagent(s, model, "first.txt"),
  );

  await t.test("cancel stops them", async () => {
    const { id } = await handOver(s, model, "never.txt");
    await until("the sub-agent's call", () => model.turns("make never.txt").length);
    assert.equal((await s.box.aponta(s.root, ["cancel", id])).code, 0);
    await s.cli.reaches("cancelled", id);
  });

  await t.test("their permission prompt shows", async () => {
    model.on("let it ask", [spawnStep("ask the user"), { say: "Handed over." }]);
    model.on("ask the user", [{ shell: "touch asked.txt" }]);
    const id = await s.cli.send("let it ask");
    await s.cli.reaches("needs-you", id);
    await terminal.shows("Would you like to run the following command?");
    terminal.press("y");
    assert.equal((await s.cli.reaches("done", id)).changes.files[0].path, "asked.txt");
  });
});

test("a forked sub-agent of the second set of tools is followed", async (t) => {
  const s = open(t);
  const { model, terminal } = await s.start("--no-daemon", "--enable", "multi_agent_v2");
  await typePrompt(terminal, "a first message");
  await s.cli.lists(1);
  const spawn = (message) => ({
    tool: "spawn_agent",
    namespace: "collaboration",
    input: { message, task_name: "make" },
  });
  await followsASubagent({ ...s, spawn }, model, "forked.txt");
});

test("what a hook writes at the end of the turn is the agent's", async (t) => {
  const { box, root, home, cli } = open(t);
  const hooks = { Stop: [{ hooks: [{ type: "command", command: "sleep 0.2; echo stopped > hook.txt" }] }] };
  await startCodex(box, root, { home, hooks });
  await cli.lists(1);
  assert.deepEqual(explained(await cli.request(await cli.send("just answer", "--wait"))), { "hook.txt": true });
});

for (const [where, args] of Object.entries({ "in the daemon": [], "outside it": ["--no-daemon"] })) {
  test(`a thread in the Legacy history mode, ${where}`, async (t) => {
    const s = open(t);
    const { model } = await s.start(...args, "resume", await createLegacyThread(s.box, s.root, s.home));
    const [listed] = await s.cli.lists(1);
    assert.equal(listed.lastPrompt, "long ago");
    model.on("make it blue", [{ edit: path.join(s.root, "card.txt"), from: "red", to: "blue" }, { say: "Now blue." }]);
    const request = await s.cli.request(await s.cli.send("make it blue", "--wait", "--to", listed.id));
    assert.deepEqual([request.said, explained(request)], ["Now blue.", { "card.txt": true }]);
    await followsASubagent(s, model, "legacy.txt", "--to", listed.id);
  });
}

test("outside Codex's daemon", async (t) => {
  const s = open(t);
  const { box, root, home, cli } = s;
  const { model, terminal } = await s.start("--no-daemon");

  await t.test("a fresh thread cannot be reached, and the list says why", async () => {
    await until("the note", async () => {
      const { out, err } = await box.aponta(root, ["agents"]);
      return /only after its first message/.test(out + err);
    });
    await cli.lists(0);
  });

  await t.test("a busy thread is listed as busy", async () => {
    const finish = gate();
    model.on("my own task", [{ say: "Own task done.", after: finish }]);
    await typePrompt(terminal, "my own task");
    await cli.lists(1, "busy");
    finish.open();
    assert.ok(!(await cli.lists(1))[0].canCancel);
  });

  await t.test("codex queue delivers, and the rollout tells the rest", () => everyKindOfPatch(s, model));

  await t.test("any text arrives, and Esc cancels", async () => {
    const words = `--help "double" 'single' C:\\new $HOME %PATH% & ação\nsecond line`;
    model.on(words, [{ say: "Never said.", after: gate() }]);
    const id = await cli.send(words);
    await cli.reaches("working", id);
    await until("the model's call", () => model.turns(words).length === 1);
    assert.equal((await cli.agents())[0].lastPrompt, words.split("\n")[0]);
    assert.match((await box.aponta(root, ["cancel", id])).err, /terminal/);
    terminal.press("Escape");
    await cli.reaches("cancelled", id);
  });

  await t.test("a request waits with us while Esc has the queue paused", async () => {
    const id = await cli.send("never to run", "--to", (await box.list(root, "agents"))[0].id);
    assert.equal((await cli.mentions(id, /paused its queue/)).state, "waiting");
    await box.aponta(root, ["cancel", id]);
    await typePrompt(terminal, "carry on");
    await cli.lists(1);
  });

  await t.test("after /new, the thread that was left is not listed", async () => {
    const [first] = await cli.lists(1);
    await newThread(terminal);
    await cli.lists(0);
    await typePrompt(terminal, "a second thread");
    assert.notEqual((await cli.lists(1))[0].id, first.id);
  });

  await t.test("a message that the terminal never took is withdrawn, and does not run on a resume", async () => {
    // Stopped, the terminal cannot take the message before it dies.
    process.kill(-terminal.pid, "SIGSTOP");
    const left = await cli.send("left in the queue");
    await until("the queue", () =>
      fs
        .globSync("queue_*.sqlite*", { cwd: home })
        .some((name) => fs.readFileSync(path.join(home, name)).includes(`aponta-${left}`)),
    );
    terminal.kill();
    assert.match((await cli.reaches("failed", left)).why.en, /did not run/);

    const resumed = await s.start("resume", rollouts(home)[1].id);
    await cli.send("after the resume", "--wait");
    await resumed.terminal.shows("after the resume");
    assert.equal(model.turns("left in the queue").length, 0);
  });
});
