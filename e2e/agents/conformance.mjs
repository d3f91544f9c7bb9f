// What must hold for every agent that we push to, checked on its real TUI through the CLI.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gate } from "../harness/model.mjs";
import { createSandbox, until } from "../harness/sandbox.mjs";

/** The CLI, as run in the project at `root`. */
export function cliFor(box, root) {
  const cli = {
    /** Sends `words` and resolves to the request's id. */
    async send(words, ...flags) {
      const { code, out, err } = await box.aponta(root, ["send", ...flags, "-"], { input: words });
      assert.equal(code, 0, err);
      return out.split("\n")[0].trim();
    },
    reaches: (state, id) => box.reaches(root, state, id),
    agents: () => box.list(root, "agents"),
    request: async (id) => (await box.list(root, "requests")).find((request) => request.id === id),
    /** Waits until the request, as JSON, matches `pattern`. */
    async mentions(id, pattern) {
      let seen;
      const matches = async () => pattern.test(JSON.stringify((seen = await cli.request(id)))) && seen;
      return until(() => `${pattern} in ${JSON.stringify(seen)}`, matches);
    },
    /** Waits until exactly `count` conversations are listed, all reachable and in `status`. */
    async lists(count, status = "idle") {
      let seen;
      return until(
        () => `${count} ${status} conversations; there are ${JSON.stringify(seen)}`,
        async () => {
          seen = await box.list(root, "agents");
          return seen.length === count && seen.every((one) => one.status === status && !one.problem) && seen;
        },
      );
    },
  };
  return cli;
}

/** For each file that a request changed, whether the agent's reported edits explain it. */
export const explained = ({ changes }) => Object.fromEntries(changes.files.map((file) => [file.path, file.explained]));

/** Types a prompt as the user would. */
export async function typePrompt(terminal, words) {
  terminal.type(words);
  await terminal.shows(words);
  terminal.press("Enter");
}

const cases = {
  async "a request sent before any conversation is open waits for one"(s) {
    const id = await s.cli.send("the early bird");
    assert.equal((await s.cli.request(id)).state, "waiting");
    Object.assign(s, await s.driver.start(s.box, s.root, {}));
    await s.cli.reaches("done", id);
    assert.equal(s.model.turns("the early bird").length, 1);

    const [listed] = await s.cli.lists(1);
    assert.deepEqual([listed.agent, listed.cwd], [s.driver.agent, s.root]);
    s.first = listed.id;
  },

  async "idle: the agent edits, and its steps, last words and change come back"({ box, root, cli, model, terminal }) {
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
    assert.deepEqual(
      changes.files.map((file) => [file.path, file.explained]),
      [["made.txt", false]],
    );
    await cli.reaches("done", next);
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

  async "two conversations: neither is chosen unasked, and --to reaches the named one"(s) {
    [{ id: s.first }] = await s.cli.lists(1);
    const { terminal } = await s.driver.start(s.box, s.root, { model: s.model });
    const second = (await s.cli.lists(2)).find(({ id }) => id !== s.first);
    const unaddressed = await s.box.aponta(s.root, ["send", "to whom it may concern"]);

    await s.cli.send("for the second one", "--wait", "--to", second.id);
    await s.cli.send("for the first one", "--wait", "--to", s.first);
    await Promise.all([terminal.shows("for the second one"), s.terminal.shows("for the first one")]);
    assert.doesNotMatch(terminal.screen(), /for the first one/);
    assert.doesNotMatch(s.terminal.screen(), /for the second one/);
    assert.equal(s.model.turns("to whom it may concern").length, 0);
    if (unaddressed.code === 0) await s.box.aponta(s.root, ["cancel", unaddressed.out.split("\n")[0].trim()]);
  },

  async "a terminal killed mid-turn ends its request, and none moves elsewhere"({ cli, model, terminal, first }) {
    model.on("die half way", [{ say: "Never said.", after: gate() }]);
    const id = await cli.send("die half way", "--to", first);
    await cli.reaches("working", id);
    await until("the model's call", () => model.turns("die half way").length);
    const behind = await cli.send("queued for the dead one", "--to", first);
    terminal.kill();
    assert.ok((await cli.reaches("failed", id)).why.en);

    await cli.lists(1);
    await cli.send("for the survivor", "--wait");
    assert.equal((await cli.request(behind)).state, "waiting");
    assert.deepEqual([model.turns("die half way").length, model.turns("queued for the dead one").length], [1, 0]);
  },
};

/**
 * Registers the suite for one agent. The cases share a conversation, so the first failure ends the run.
 *
 * The driver has: `agent`, the name that `aponta agents` prints; `start(box, cwd, { model })`, which resolves to
 * `{ model, terminal }`; `permissionPrompt`, the text of the prompt for a shell command; `approve(terminal)` and
 * `interrupt(terminal)`, which press the user's keys; and `canCancel`. With `mainFlow`, only the first two cases run.
 */
export function conformance(driver, title = driver.agent) {
  test(`${title} conforms`, async (t) => {
    const box = createSandbox(t);
    const root = box.project({ "card.txt": "a red button\n" });
    const shared = { driver, box, root, cli: cliFor(box, root) };
    for (const [name, run] of Object.entries(cases).slice(0, driver.mainFlow ? 2 : undefined)) {
      let passed = false;
      await t.test(name, { timeout: 240_000 }, async () => {
        await run(shared);
        passed = true;
      });
      if (!passed) return t.diagnostic(shared.terminal?.screen() ?? "No terminal was open.");
    }
  });
}
