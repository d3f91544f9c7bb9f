// What only Claude Code does, on its real TUI.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { cliFor, explained, typePrompt } from "./user.mjs";
import {
  anthropic,
  claudeEnv,
  scriptCourier,
  startClaude,
  subscriberEnv,
  usageLimit,
  useUnknownProtocol,
} from "../harness/claude.mjs";
import { gate, startModel } from "../harness/model.mjs";
import { createSandbox, until, writeFiles } from "../harness/sandbox.mjs";

async function open(t, { files, userSettings, ...options } = {}) {
  const box = createSandbox(t);
  const root = box.project({ "card.txt": "a red button\n", ...files });
  const model = await startModel(box, anthropic);
  // A courier gets these from the daemon, which gets them from the command that starts it.
  Object.assign(box.env, claudeEnv(model));
  const saveSettings = (settings) => writeFiles(box.home, { ".claude/settings.json": JSON.stringify(settings) });
  if (userSettings) saveSettings(userSettings);
  const claude = await startClaude(box, root, { model, ...options });
  return { ...claude, box, root, saveSettings, cli: cliFor(box, root), card: path.join(root, "card.txt") };
}

test("one conversation", async (t) => {
  const files = { "crlf.txt": "\ufeffum\r\ndois\r\ntrês\r\n", "list.txt": "keep\n\tdrop\nx x x\n" };
  const { box, root, cli, card, model, terminal, entry } = await open(t, {
    files,
    settings: { showTurnDuration: false },
  });

  await t.test("each kind of edit explains its file's change", async () => {
    const [crlf, list, added] = ["crlf.txt", "list.txt", "new/added.txt"].map((name) => path.join(root, name));
    model.on("edit them all", [
      { read: crlf },
      { edit: crlf, from: "dois\ntrês", to: "2\n3\n4" },
      { read: list },
      { edit: list, from: "\tdrop", to: "" },
      { edit: list, from: "not there", to: "fails" },
      { tool: "Edit", input: { file_path: list, old_string: "x", new_string: "y", replace_all: true } },
      { write: added, content: "new\n" },
    ]);
    const request = await cli.request(await cli.send("edit them all", "--wait"));
    assert.equal(fs.readFileSync(list, "utf8"), "keep\ny y y\n");
    assert.deepEqual(explained(request), { "crlf.txt": true, "list.txt": true, "new/added.txt": true });
  });

  await t.test("the request lasts until a background subagent is done, and its edits count", async () => {
    const subagent = gate();
    const input = { description: "Recolour", prompt: "recolour the card", subagent_type: "general-purpose" };
    model.on("hand it over", [{ tool: "Agent", input }, { say: "Handed over." }]);
    model.on("recolour the card", [{ read: card }, { edit: card, from: "red", to: "teal", after: subagent }]);
    model.on("<task-notification>", [{ say: "The subagent made it teal." }]);
    const id = await cli.send("hand it over");
    await cli.mentions(id, /Handed over/);
    assert.equal((await cli.mentions(id, /"kind":"reading"/)).state, "working");
    subagent.open();
    const request = await cli.reaches("done", id);
    assert.deepEqual([request.said, explained(request)], ["The subagent made it teal.", { "card.txt": true }]);
  });

  await t.test("words that the user types into our turn put its changes in doubt", async () => {
    const typed = gate();
    model.on("share the turn", [{ read: card }, { edit: card, from: "teal", to: "pink", after: typed }]);
    const id = await cli.send("share the turn");
    await cli.mentions(id, /"kind":"reading"/);
    await typePrompt(terminal, "and one more thing");
    await terminal.shows(/queued/i);
    typed.open();
    assert.ok((await cli.reaches("done", id)).changes.doubt);
  });

  await t.test("a declined permission prompt cancels the request", async () => {
    model.on("ask first", [{ shell: "node -e 0" }]);
    const id = await cli.send("ask first");
    assert.match((await cli.reaches("needs-you", id)).why.en, /permission/);
    await terminal.shows("Do you want to proceed?");
    terminal.press("Escape");
    await cli.reaches("cancelled", id);
  });

  await t.test("after /clear it is the same conversation, and the next request is followed", async () => {
    const [before] = await cli.lists(1);
    const { sessionId } = entry();
    await typePrompt(terminal, "/clear");
    await until("a new session", () => entry().sessionId !== sessionId);
    assert.equal((await cli.lists(1))[0].id, before.id);
    model.on("after the clear", [{ say: "A fresh start." }]);
    assert.equal((await cli.request(await cli.send("after the clear", "--wait"))).said, "A fresh start.");
  });

  await t.test("a headless run is not listed", async () => {
    const finish = gate();
    model.on("headless work", [{ say: "Done.", after: finish }]);
    const run = box.run("claude", ["-p"], { cwd: root, input: "headless work" });
    await until("the headless run", () => model.turns("headless work").length);
    assert.equal((await box.list(root, "agents")).length, 1);
    finish.open();
    await run;
  });
});

test("what a hook writes at the end of the turn is the agent's", async (t) => {
  const hooks = { Stop: [{ hooks: [{ type: "command", command: "echo stopped > hook.txt" }] }] };
  const { cli } = await open(t, { settings: { hooks } });
  assert.deepEqual(explained(await cli.request(await cli.send("just answer", "--wait"))), { "hook.txt": true });
});

test("the request lasts until a workflow is done, and its edits count", async (t) => {
  const { cli, card, model } = await open(t, { settings: { permissions: { allow: ["Workflow"] } } });
  const worker = gate();
  const script = `export const meta = { name: "paint", description: "Paints" };\nawait agent("recolour the card");`;
  model.on("use a workflow", [{ tool: "Workflow", input: { script } }, { say: "Launched." }]);
  model.on("recolour the card", [{ read: card }, { edit: card, from: "red", to: "teal", after: worker }]);
  model.on("<task-notification>", [{ say: "The workflow made it teal." }]);
  const id = await cli.send("use a workflow");
  await cli.mentions(id, /Launched/);
  assert.equal((await cli.mentions(id, /"kind":"reading"/)).state, "working");
  worker.open();
  const request = await cli.reaches("done", id);
  assert.deepEqual([request.said, explained(request)], ["The workflow made it teal.", { "card.txt": true }]);
});

test("a request stays open through a usage limit, and is followed when Claude Code resumes it", async (t) => {
  const { box, root, cli, card, model } = await open(t, { env: subscriberEnv });
  model.on("hit the limit", [usageLimit(5)]);
  model.on("usage limit has reset", [{ read: card }, { edit: card, from: "red", to: "blue" }, { say: "Resumed." }]);
  const id = await cli.send("hit the limit");
  assert.equal((await cli.mentions(id, /will continue this request/)).state, "working");
  assert.equal((await box.aponta(root, ["stop"])).code, 0);
  assert.equal((await cli.request(id)).state, "working");

  // Claude Code adds up to a minute and a half of its own.
  await until("Claude Code to resume", () => model.turns("usage limit has reset").length, 180_000);
  const request = await cli.reaches("done", id);
  assert.deepEqual([request.said, explained(request)], ["Resumed.", { "card.txt": true }]);
  assert.equal(model.turns("hit the limit").length, 1);
});

test("calling off the wait for a usage limit fails the request", async (t) => {
  const { cli, model, terminal } = await open(t, { env: subscriberEnv });
  model.on("hit the limit", [usageLimit(3600)]);
  const id = await cli.send("hit the limit");
  await cli.mentions(id, /will continue this request/);
  // A local command is not a prompt, and leaves the wait alone.
  await typePrompt(terminal, "/effort low");
  await terminal.shows(/effort level to low/i);
  assert.equal((await cli.request(id)).state, "working");
  await terminal.shows("esc to cancel");
  terminal.press("Escape");
  assert.match((await cli.reaches("failed", id)).why.en, /hit your .*limit/);
});

test("a wait for a usage limit that is chosen from the menu keeps the request open", async (t) => {
  const { cli, model, terminal } = await open(t, {
    env: subscriberEnv,
    userSettings: { autoContinueAtUsageLimit: false },
  });
  model.on("hit the limit", [usageLimit(3600)]);
  const id = await cli.send("hit the limit");
  await cli.reaches("needs-you", id);
  await terminal.shows("Wait here, then continue automatically");
  terminal.press(/(\d)\. Wait here/.exec(terminal.screen())[1]);
  assert.equal((await cli.mentions(id, /will continue this request/)).state, "working");
});

test("a conversation with no status is idle or busy as its transcript says", async (t) => {
  const box = createSandbox(t);
  const root = box.project();
  const cli = cliFor(box, root);
  const configDir = path.join(box.dir, "unseen");
  const { model, terminal, entry } = await startClaude(box, root, { configDir });
  // The terminal always gives a status, so aponta is shown a copy of its entry without one.
  writeFiles(box.home, {
    [`.claude/sessions/${terminal.pid}.json`]: JSON.stringify({ ...entry(), status: undefined }),
  });
  fs.symlinkSync(path.join(configDir, "projects"), path.join(box.home, ".claude/projects"));
  await cli.lists(1, "idle");

  const finish = gate();
  model.on("my own task", [{ say: "Own task done.", after: finish }]);
  await typePrompt(terminal, "my own task");
  await cli.lists(1, "busy");
  const id = await cli.send("after your task");
  finish.open();
  assert.equal((await cli.reaches("done", id)).said, "Done.");
});

test("a conversation sent to the background is followed there, and then takes requests by name", async (t) => {
  const { box, root, cli, card, model, terminal } = await open(t);
  box.defer(() => box.run("claude", ["daemon", "stop", "--any"]));
  const [before] = await cli.lists(1);
  const moved = gate();
  model.on("go on unseen", [
    { write: path.join(root, "early.txt"), content: "early\n" },
    { write: path.join(root, "late.txt"), content: "late\n", after: moved },
    { say: "Done unseen." },
  ]);
  const id = await cli.send("go on unseen");
  await until("the second call", () => model.calls.length === 2);
  terminal.press("Left");
  await terminal.shows("Backgrounding");
  terminal.press("Left");
  await until("the same call from the background", () => model.calls.length === 3);
  moved.open();
  const request = await cli.reaches("done", id);
  assert.deepEqual([request.said, explained(request)], ["Done unseen.", { "early.txt": true, "late.txt": true }]);

  const [after] = await cli.lists(1);
  assert.ok(after.unsure && after.id !== before.id);
  model.on("once more", [{ read: card }, { edit: card, from: "red", to: "blue" }]);
  const next = await cli.request(await cli.send("once more", "--wait", "--to", after.id));
  assert.deepEqual(explained(next), { "card.txt": true });
});

test("100 queued requests outlast the inbox's burst limit: all are confirmed, in order", async (t) => {
  const { box, root, cli, model } = await open(t);
  const queued = gate();
  const texts = Array.from({ length: 100 }, (_, i) => `request ${i} of many`);
  model.on(texts[0], [{ say: "Done.", after: queued }]);
  const ids = [];
  for (const words of texts) ids.push(await cli.send(words));
  queued.open();

  // Watching the model costs nothing, so the turns come as fast as they can.
  for (const words of texts) await until(words, () => model.turns(words).length);
  await cli.reaches("done", ids.at(-1));
  const unfinished = (await box.list(root, "requests")).filter(({ state }) => state !== "done");
  assert.deepEqual(unfinished, []);
  assert.deepEqual(
    model.calls.map(({ prompt }) => prompt.match(/request \d+ of many/)?.[0]),
    texts,
  );
});

test("a held message needs the user, and runs once when they let it through", async (t) => {
  const { cli, model, saveSettings } = await open(t, { userSettings: { crossSessionInbound: "hold" } });
  const id = await cli.send("hold on to this");
  assert.match((await cli.reaches("needs-you", id)).why.en, /held in your terminal/);
  assert.equal(model.calls.length, 0);
  saveSettings({ crossSessionInbound: "accept" });
  await cli.reaches("done", id);
  assert.deepEqual([model.calls.length, model.turns("hold on to this").length], [1, 1]);
});

test("a refused message is not confirmed, names the setting, and is not tried again", async (t) => {
  const { box, root, cli, model } = await open(t, { userSettings: { crossSessionInbound: "refuse" } });
  const id = await cli.send("turn this away");
  assert.match((await cli.reaches("unconfirmed", id)).why.en, /"refuse" in .*settings\.json/);
  await box.aponta(root, ["stop"]);
  assert.equal((await cli.request(id)).state, "unconfirmed");
  assert.equal(model.calls.length, 0);
});

test("CLAUDE_CONFIG_DIR reaches a daemon that was started without it", async (t) => {
  const box = createSandbox(t);
  const root = box.project();
  const env = { CLAUDE_CONFIG_DIR: path.join(box.dir, "work [account]") };
  const { model } = await startClaude(box, root, { configDir: env.CLAUDE_CONFIG_DIR });
  assert.deepEqual(await box.list(root, "agents"), []);
  assert.equal((await box.aponta(root, ["send", "--wait", "find me"], { env })).code, 0);
  assert.equal(model.turns("find me").length, 1);
});

test("an unknown inbox protocol is reached by a courier", async (t) => {
  const claude = await open(t);
  const { cli, card, model } = claude;
  const errands = () => model.turns("Call SendMessage once");

  await t.test("it has one tool and carries one fixed sentence that points at the report", async () => {
    await useUnknownProtocol(claude);
    model.on("report.md", [{ read: card }, { edit: card, from: "red", to: "gold" }]);
    scriptCourier(model);
    const id = await cli.send('paint it "gold" & C:\\new', "--wait");
    assert.deepEqual(explained(await cli.request(id)), { "card.txt": true });
    assert.equal((await cli.agents())[0].lastPrompt, 'paint it "gold" & C:\\new');

    const [{ body, prompt }, ...more] = errands();
    const tools = body.tools.map(({ name }) => name).filter((name) => name !== "DeferredToolPlaceholder");
    assert.deepEqual([tools, more], [["SendMessage"], []]);
    assert.doesNotMatch(JSON.stringify(body), /paint it/);
    assert.match(fs.readFileSync(prompt.match(/read (\S+report\.md)/)[1], "utf8"), /paint it "gold" & C:\\new/);
  });

  await t.test("a courier whose model fails leaves the request failed, with the error", async () => {
    await useUnknownProtocol(claude);
    model.on("Call SendMessage once", [{ error: 400 }]);
    assert.match((await cli.reaches("failed", await cli.send("lost in the post"))).why.en, /scripted failure/);
  });
});

for (const [setting, state] of [
  ["hold", "needs-you"],
  ["refuse", "unconfirmed"],
]) {
  test(`a courier does not get round crossSessionInbound: ${setting}`, async (t) => {
    const claude = await open(t, { userSettings: { crossSessionInbound: setting } });
    await useUnknownProtocol(claude);
    scriptCourier(claude.model);
    await claude.cli.reaches(state, await claude.cli.send("stop at the door"));
    assert.deepEqual(
      claude.model.calls.map(({ prompt }) => prompt.split(",")[0]),
      ["Call SendMessage once"],
    );
  });
}
