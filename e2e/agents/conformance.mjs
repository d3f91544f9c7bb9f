// What must hold for every agent that we push to, checked on its real TUI through the CLI.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, describe, test } from "node:test";
import { daemonOf } from "../harness/daemon.mjs";
import { gate } from "../harness/model.mjs";
import { until } from "../harness/sandbox.mjs";
import { stagesFor } from "./stage.mjs";
import { cliFor, explained, typePrompt } from "./user.mjs";

async function waitsForAConversation(stage) {
  const { driver, root, cli } = stage;
  const id = await cli.send("the early bird");
  assert.equal((await cli.request(id)).state, "waiting");
  await stage.open();
  await cli.reaches("done", id);
  assert.equal(stage.model.turns("the early bird").length, 1);

  const [listed] = await cli.lists(1);
  assert.deepEqual([listed.agent, listed.cwd], [driver.agent, root]);
}

async function undoes(box, root, file) {
  const { code, err } = await box.aponta(root, ["undo"]);
  assert.deepEqual([code, fs.readFileSync(file, "utf8")], [0, "a red button\n"], err);
}

// Each of these begins with one idle conversation, which may have a history.
const cases = {
  async "idle: the agent edits, and its steps, words and change come back, and undo works"({
    box,
    root,
    cli,
    model,
    terminal,
  }) {
    const file = path.join(root, "card.txt");
    const finish = gate();
    model.on("make it blue", [
      { read: file },
      { edit: file, from: "red", to: "blue" },
      { say: "Now blue.", after: finish },
    ]);
    const waited = box.aponta(root, ["send", "--wait", "make it blue"]);
    const { id } = await cli.reaches("working");
    await cli.mentions(id, /"kind":"editing","detail":"card.txt"/);
    finish.open();
    assert.equal((await waited).code, 0);

    const { state, said, changes } = await cli.request(id);
    assert.deepEqual([state, said], ["done", "Now blue."]);
    assert.equal(fs.readFileSync(file, "utf8"), "a blue button\n");
    assert.deepEqual(changes, {
      files: [{ path: "card.txt", kind: "modified", added: 1, removed: 1, explained: true }],
    });
    assert.equal(model.turns("make it blue").length, 1);
    await terminal.shows("Now blue.");
    await undoes(box, root, file);
  },

  async "any text arrives as text"({ cli, model }) {
    const awkward = `"double" 'single' C:\\new\\table \\" $HOME %PATH% \`id\` & ação 日本語\n\n  second line`;
    for (const words of [`-rf ${awkward}`, "/clear is only a word", "!echo is only a word"]) {
      await cli.send(words, "--wait");
      assert.equal(model.turns(words).length, 1, words);
    }
  },

  async "busy: requests wait with us for the user's own turn, and can be removed"({ cli, box, root, model, terminal }) {
    const finish = gate();
    model.on("my own task", [{ say: "Own task done.", after: finish }]);
    await typePrompt(terminal, "my own task");
    await cli.lists(1, "busy");
    const removed = await cli.send("never mind this");
    const kept = await cli.send("after your task");
    assert.equal((await cli.mentions(kept, /"why"/)).state, "waiting");
    assert.equal((await box.aponta(root, ["cancel", removed])).code, 0);

    finish.open();
    assert.equal((await cli.reaches("done", kept)).said, "Done.");
    await terminal.shows("Own task done.");
    assert.equal((await cli.request(removed)).state, "cancelled");
    assert.deepEqual([model.turns("never mind this").length, model.turns("after your task").length], [0, 1]);
  },

  async "a permission prompt is left to the user"({ driver, root, cli, model, terminal }) {
    const made = path.join(root, "made.txt");
    model.on("run the script", [{ shell: `node -e "fs.writeFileSync('made.txt', 'x')"` }, { say: "It ran." }]);
    const id = await cli.send("run the script");
    await cli.reaches("needs-you", id);
    await terminal.shows(driver.permissionPrompt);
    await cli.lists(1, "needs-you");
    const next = await cli.send("once that is allowed");
    assert.equal((await cli.mentions(next, /"why"/)).state, "waiting");
    assert.equal(fs.existsSync(made), false);

    await driver.approve(terminal);
    const { steps, changes } = await cli.reaches("done", id);
    assert.ok(steps.some(({ kind, detail }) => kind === "running" && detail.includes("made.txt")));
    assert.deepEqual(explained({ changes }), { "made.txt": true });
    await cli.reaches("done", next);
  },

  async "an edit by a shell command is undone"({ driver, box, root, cli, model, terminal }) {
    const file = path.join(root, "card.txt");
    model.on("use the shell", [{ shell: `node -e "fs.writeFileSync('card.txt', 'a teal button')"` }]);
    const id = await cli.send("use the shell");
    await cli.reaches("needs-you", id);
    await terminal.shows(driver.permissionPrompt);
    await driver.approve(terminal);
    await cli.reaches("done", id);
    assert.equal(fs.readFileSync(file, "utf8"), "a teal button");
    await undoes(box, root, file);
  },

  async "a half-typed draft is kept and not sent"({ cli, model, terminal }) {
    terminal.type("half a thou");
    await terminal.shows("half a thou");
    await cli.send("while you type", "--wait");
    assert.equal(model.turns("half a thou").length, 0);
    await typePrompt(terminal, "ght, finished");
    await until("the whole draft", () => model.turns("half a thought, finished").length === 1);
    await cli.lists(1);
  },

  async "an interrupt in the terminal cancels the request, and the next one runs"({ driver, cli, model, terminal }) {
    model.on("take for ever", [{ say: "Never said.", after: gate() }]);
    const id = await cli.send("take for ever");
    await cli.reaches("working", id);
    await until("the model's call", () => model.turns("take for ever").length);
    await driver.interrupt(terminal);
    await cli.reaches("cancelled", id);
    await cli.send("after the interrupt", "--wait");
  },

  async "cancel stops a running turn, or says that it cannot"({ driver, box, root, cli, model }) {
    const finish = gate();
    model.on("stop this one", [{ say: "Not stopped.", after: finish }]);
    const id = await cli.send("stop this one");
    await cli.reaches("working", id);
    const { code, err } = await box.aponta(root, ["cancel"]);
    assert.equal(code === 0, driver.canCancel, err);
    if (driver.canCancel) return void (await cli.reaches("cancelled", id));
    assert.match(err, /terminal/);
    finish.open();
    await cli.reaches("done", id);
  },

  async "an API error fails the request with the real error"({ box, root, cli, model }) {
    model.on("break the model", [{ error: 400 }]);
    const { code, out } = await box.aponta(root, ["send", "--wait", "break the model"]);
    assert.notEqual(code, 0);
    const { state, why, text } = await cli.request(out.split("\n")[0].trim());
    assert.deepEqual([state, text], ["failed", "break the model"]);
    assert.match(why.en, /scripted failure/);
    await cli.send("after the error", "--wait");
  },

  async "a new daemon follows the turn and does not send it again"({ box, root, cli, model }) {
    const finish = gate();
    model.on("outlive the daemon", [{ say: "Still here.", after: finish }]);
    const id = await cli.send("outlive the daemon");
    await cli.reaches("working", id);
    assert.equal((await box.aponta(root, ["stop"])).code, 0);
    finish.open();
    assert.equal((await cli.reaches("done", id)).said, "Still here.");
    assert.equal(model.turns("outlive the daemon").length, 1);
  },

  async "a killed daemon sends nothing twice, and undo still takes the edit"({ box, root, cli, model }) {
    const file = path.join(root, "card.txt");
    const killed = gate();
    model.on("survive the kill", [
      { read: file, after: killed },
      { edit: file, from: "red", to: "pink" },
    ]);
    const id = await cli.send("survive the kill");
    await until("the model's call", () => model.turns("survive the kill").length);
    process.kill(daemonOf(box, root).pid, "SIGKILL");
    killed.open();
    await until("the edit", () => fs.readFileSync(file, "utf8").includes("pink"));

    assert.deepEqual(explained(await cli.reaches("done", id)), { "card.txt": true });
    assert.equal(model.turns("survive the kill").length, 1);
    await undoes(box, root, file);
  },

  async "two projects: each sees and reaches only its own conversation"({ driver, box, cli, model, terminal }) {
    const otherRoot = box.project({}, { name: "other project" });
    const other = await driver.start(box, otherRoot, { model });
    const otherCli = cliFor(box, otherRoot);
    const [[ours], [theirs]] = [await cli.lists(1), await otherCli.lists(1)];
    assert.equal(theirs.cwd, otherRoot);
    assert.notEqual(ours.id, theirs.id);
    assert.notEqual((await box.aponta(otherRoot, ["send", "--to", ours.id, "across projects"])).code, 0);

    await otherCli.send("for the other project", "--wait");
    await other.terminal.shows("for the other project");
    assert.doesNotMatch(terminal.screen(), /for the other project/);
    other.terminal.kill();
  },

  async "two conversations: neither is chosen unasked, and --to reaches the named one"(stage) {
    const { box, root, cli, model, terminal, id: first } = stage;
    const second = await stage.openSecond();
    const unaddressed = await box.aponta(root, ["send", "to whom it may concern"]);

    await cli.send("for the second one", "--wait", "--to", second.id);
    await cli.send("for the first one", "--wait", "--to", first);
    await Promise.all([second.terminal.shows("for the second one"), terminal.shows("for the first one")]);
    assert.doesNotMatch(second.terminal.screen(), /for the first one/);
    assert.doesNotMatch(terminal.screen(), /for the second one/);
    assert.equal(model.turns("to whom it may concern").length, 0);
    if (unaddressed.code === 0) {
      assert.equal((await cli.request(unaddressed.out.split("\n")[0].trim())).state, "waiting");
    }
  },

  async "two conversations are told apart by their last prompts and their starts"(stage) {
    const { cli, terminal, id: first } = stage;
    const second = await stage.openSecond();
    const withPrompt = (id, words) =>
      until(
        async () => `${id} with "${words}" in ${JSON.stringify(await cli.agents())}`,
        async () => (await cli.agents()).find((listed) => listed.id === id && listed.lastPrompt === words),
      );

    await cli.send("sent from the page\nwith a second line", "--wait", "--to", second.id);
    await typePrompt(terminal, "typed in the terminal");
    const older = await withPrompt(first, "typed in the terminal");
    const newer = await withPrompt(second.id, "sent from the page");
    assert.ok(new Date(older.started) < new Date(newer.started), `${older.started} is not before ${newer.started}`);
    assert.ok(Date.now() - new Date(older.started) < 3_600_000, older.started);
  },

  async "a terminal killed mid-turn ends its request, and none moves elsewhere"(stage) {
    const { driver, cli, model, terminal, id: first } = stage;
    await stage.openSecond();
    const finish = gate();
    model.on("die half way", [{ say: "Said to nobody.", after: finish }]);
    const id = await cli.send("die half way", "--to", first);
    await cli.reaches("working", id);
    await until("the model's call", () => model.turns("die half way").length);
    const behind = await cli.send("queued for the dead one", "--to", first);
    terminal.kill();
    if (driver.outlivesTerminal) {
      await cli.mentions(id, /terminal has closed/);
      finish.open();
    }
    const { why, said } = await cli.reaches(driver.outlivesTerminal ? "done" : "failed", id);
    assert.ok(driver.outlivesTerminal ? said === "Said to nobody." : why.en);

    await cli.lists(1);
    await cli.send("for the survivor", "--wait");
    assert.equal((await cli.request(behind)).state, "waiting");
    assert.deepEqual([model.turns("die half way").length, model.turns("queued for the dead one").length], [1, 0]);
  },
};

/**
 * Registers the suite for one agent. Any case runs alone, with `--test-name-pattern`.
 *
 * The driver has: `agent`, the name that `aponta agents` prints; `start(box, cwd, { model })`, which resolves to
 * `{ model, terminal }`; `permissionPrompt`, the text of the prompt for a shell command; `approve(terminal)` and
 * `interrupt(terminal)`, which press the user's keys; `canCancel`; and `outlivesTerminal`, if a turn goes on
 * without its terminal. With `mainFlow`, only the first two cases run.
 */
export function conformance(driver, title = driver.agent) {
  describe(`${title} conforms`, () => {
    const stages = stagesFor(driver);
    after(stages.close);
    const add = (name, check, needs) => test(name, { timeout: 240_000 }, (t) => stages.run(t, check, needs));

    add("a request sent before any conversation is open waits for one", waitsForAConversation, { conversation: false });
    for (const [name, check] of Object.entries(cases).slice(0, driver.mainFlow ? 1 : undefined)) {
      add(name, check, { conversation: true });
    }
  });
}
