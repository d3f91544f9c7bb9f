// What only opencode 2 does, on its real TUI.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { cancelDuringRetry, typeIntoOurTurn } from "./turns.mjs";
import { explained, openProject, typePrompt } from "./user.mjs";
import { gate } from "../harness/model.mjs";
import { startOpencode2 } from "../harness/opencode2.mjs";
import { until } from "../harness/sandbox.mjs";

const files = {
  "deep.html": "<main>\n      red\n</main>\n",
  "crlf.txt": "\ufeffum\r\ndois\r\ntrês\r\n",
  "old.txt": "one\ntwo\n",
};

/** opencode tells the model of each change of mode. */
const ranAsPlan = ({ body }) =>
  JSON.stringify(body.messages)
    .match(/You are (in|NO LONGER in) Plan mode/gi)
    ?.at(-1) === "You are in Plan mode";

/** A message that was sent has a line with no border between it and the input. */
const aboveTheInput = /and mine too[^]*^(?! *┃).*\n[^]*┃ {2}Build ·/m;

async function switchMode(terminal, label) {
  terminal.press("BTab");
  await terminal.shows(`${label} · `);
}

const inBackground = (prompt) => ({
  tool: "subagent",
  input: { agent: "general", description: "Helps", prompt, background: true },
});

test("in an open terminal", async (t) => {
  const { box, root, cli, file } = openProject(t, files);
  const { model, terminal } = await startOpencode2(box, root);
  const sent = async (words) => cli.request(await cli.send(words, "--wait"));

  await t.test("a request waits while the home screen has a draft that a new conversation would lose", async () => {
    await cli.lists(1);
    terminal.type("\x1b[200~one\ntwo\nthree\nfour\x1b[201~");
    await terminal.shows("[Pasted");
    const id = await cli.send("not over my paste");
    assert.equal((await cli.mentions(id, /Send or clear that draft/)).state, "waiting");
    assert.equal((await box.aponta(root, ["cancel", id])).code, 0);
    terminal.press("C-c");
    await terminal.hides("[Pasted");
  });

  await t.test("on the home screen, Plan and the draft are kept", async () => {
    const [home] = await cli.lists(1);
    terminal.type("half a thought");
    await switchMode(terminal, "Plan");
    await sent("only plan it");
    assert.ok(ranAsPlan(model.turns("only plan it")[0]));
    await terminal.shows(/only plan it[^]*half a thought[^]*Plan ·/);
    assert.equal((await cli.lists(1))[0].id, home.id);
    await typePrompt(terminal, ", finished");
    await until("the whole draft", () => model.turns("half a thought, finished").length);
    await cli.lists(1);
  });

  await t.test("a mode that is picked and not yet used is the one that runs, even under a dialog", async () => {
    await switchMode(terminal, "Build");
    const earlier = model.calls.length;
    model.on("now build it", [{ write: file("built.txt"), content: "x" }]);
    assert.deepEqual(explained(await sent("now build it")), { "built.txt": true });
    assert.ok(!ranAsPlan(model.calls[earlier]));
    assert.match(model.calls[earlier].prompt, /now build it/, "the change of mode ran as a turn of its own");

    await switchMode(terminal, "Plan");
    terminal.press("C-x", "m");
    await terminal.shows("Select model");
    model.on("plan again", [{ edit: file("deep.html"), from: "red", to: "grey" }]);
    await sent("plan again");
    assert.ok(ranAsPlan(model.turns("plan again")[0]));
    assert.equal(fs.readFileSync(file("deep.html"), "utf8"), files["deep.html"]);
    terminal.press("Escape");
    await terminal.hides("Select model");
    await switchMode(terminal, "Build");
  });

  await t.test("a request waits while the terminal is too narrow to show the mode", async (t) => {
    t.after(() => terminal.resize(160));
    terminal.resize(40);
    await terminal.shows(/┃ +First Model *\n/);
    const id = await cli.send("once it is wide");
    assert.equal((await cli.mentions(id, /widen the window/)).state, "waiting");
    terminal.resize(160);
    await cli.reaches("done", id);
  });

  await t.test("edits explain their changes", async () => {
    model.on("edit them all", [
      { edit: file("crlf.txt"), from: "not there", to: "fails" },
      { edit: "crlf.txt", from: "dois\ntrês", to: "2\n3" },
      { write: file("new/added.txt"), content: "new\n" },
    ]);
    assert.deepEqual(explained(await sent("edit them all")), { "crlf.txt": true, "new/added.txt": true });
  });

  await t.test("a subagent in the background keeps the request open, and its prompt and edits count", async () => {
    const idle = gate();
    model.on("hand it over", [inBackground("recolour the page"), { say: "It is on its way." }]);
    model.on("recolour the page", [
      { shell: "true", after: idle },
      { edit: file("deep.html"), from: "red", to: "teal" },
    ]);
    const id = await cli.send("hand it over");
    assert.equal((await cli.mentions(id, /on its way/)).state, "working");
    idle.open();
    await cli.reaches("needs-you", id);
    await terminal.shows("Permission required");
    terminal.press("Enter");
    assert.deepEqual(explained(await cli.reaches("done", id)), { "deep.html": true });
  });

  await t.test("cancel stops a subagent in the background", async () => {
    model.on("hand over a long one", [inBackground("never finish"), { say: "It has begun." }]);
    model.on("never finish", [{ say: "Never said.", after: gate() }]);
    const id = await cli.send("hand over a long one");
    await cli.mentions(id, /has begun/);
    // The news of the subagent's end wakes the conversation, which must be stopped too.
    model.on("cancelled", [{ say: "Never said.", after: gate() }]);
    assert.equal((await box.aponta(root, ["cancel", id])).code, 0);
    await cli.reaches("cancelled", id);
    await cli.lists(1);
  });

  await t.test("a question needs the user, and a declined permission is not success", async () => {
    const questions = [
      { question: "Which colour?", header: "Colour", options: [{ label: "Red", description: "red" }] },
    ];
    model.on("ask me twice", [{ tool: "question", input: { questions } }, { shell: "touch declined" }]);
    const id = await cli.send("ask me twice");
    await cli.mentions(id, /asking you a question/);
    await terminal.shows("Which colour?");
    terminal.press("Enter");
    await cli.mentions(id, /asking for your permission/);
    await terminal.shows("Permission required");
    terminal.press("Escape");
    await cli.reaches("cancelled", id);
  });

  await t.test("a retried error shows, and a cancel during the wait is not success", () =>
    cancelDuringRetry({ box, root, cli, model }),
  );

  await t.test("words that the user types into our turn put its changes in doubt", () =>
    typeIntoOurTurn({ root, cli, model, terminal }, aboveTheInput),
  );

  await t.test("a model and variant that are picked and not yet used are kept; its patches explain", async () => {
    terminal.press("C-x", "m");
    await terminal.shows("Select model");
    terminal.type("Second");
    await terminal.hides("● First Model");
    terminal.press("Enter");
    await terminal.shows("Select variant");
    terminal.press("Down", "Enter");
    await terminal.shows(/Second Model scripted · high/);
    const patchText = [
      "*** Begin Patch",
      "*** Update File: deep.html\n@@\n-      teal\n+      plum",
      "*** Update File: old.txt\n*** Move to: moved.txt\n@@\n one\n-two\n+três",
      "*** Delete File: shared.txt\n*** Add File: more.txt\n+  more",
      "*** End Patch",
    ].join("\n");
    model.on("patch them all", [{ tool: "patch", input: { patchText } }]);
    const request = await sent("patch them all");
    const { body } = model.turns("patch them all")[0];
    assert.deepEqual([body.model, body.reasoning_effort], ["gpt-2nd", "high"]);
    const names = ["deep.html", "more.txt", "moved.txt", "old.txt", "shared.txt"];
    assert.deepEqual(explained(request), Object.fromEntries(names.map((name) => [name, true])));
  });
});

test("after the terminal is killed", async (t) => {
  const { box, root, cli, file } = openProject(t, files);

  /** Sends a request from the home screen, and kills the terminal before the model's first step. */
  async function orphan(words, [first, ...rest], args) {
    const { model, terminal } = await startOpencode2(box, root, { args });
    const killed = gate();
    model.on(words, [{ ...first, after: killed }, ...rest]);
    const id = await cli.send(words);
    await cli.reaches("working", id);
    await until("the model's call", () => model.turns(words).length);
    terminal.kill();
    await cli.lists(0);
    return { id, goOn: killed.open };
  }

  await t.test("a new daemon follows the turn to its end, and undo takes its later edit", async () => {
    const { id, goOn } = await orphan("go on alone", [{ edit: file("deep.html"), from: "red", to: "blue" }]);
    assert.equal((await box.aponta(root, ["stop"])).code, 0);
    await cli.mentions(id, /terminal has closed/);
    goOn();
    assert.deepEqual(explained(await cli.reaches("done", id)), { "deep.html": true });
    assert.equal((await box.aponta(root, ["undo"])).code, 0);
    assert.equal(fs.readFileSync(file("deep.html"), "utf8"), files["deep.html"]);
  });

  await t.test("a prompt that nobody sees says how to answer it, and the turn can be cancelled", async () => {
    const { id, goOn } = await orphan("ask nobody", [{ shell: "touch asked" }]);
    goOn();
    assert.equal((await cli.mentions(id, /opencode --session ses_/)).state, "needs-you");
    assert.equal((await box.aponta(root, ["cancel", id])).code, 0);
    await cli.reaches("cancelled", id);
    assert.equal(fs.existsSync(file("asked")), false);
  });

  await t.test("a private server's turn ends with its terminal", async () => {
    const { id } = await orphan("die with it", [{ say: "Never said." }], ["--standalone"]);
    assert.match((await cli.reaches("failed", id)).why.en, /closed before the turn ended/);
  });
});
