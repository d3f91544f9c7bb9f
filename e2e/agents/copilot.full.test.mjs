// What only Copilot CLI does, on its real TUI.
import assert from "node:assert/strict";
import { test } from "node:test";
import { explained, openProject, typePrompt } from "./user.mjs";
import { startCopilot } from "../harness/copilot.mjs";
import { gate } from "../harness/model.mjs";
import { until } from "../harness/sandbox.mjs";

const files = {
  "crlf.txt": "\ufeffum\r\ndois\r\ntrês\r\n",
  "page.html": "<main>\n      red\n</main>\n",
  "old.txt": "old\n",
  "notes.txt": "one\ntwo\n",
};

test("with the extension", async (t) => {
  const { box, root, cli, file } = openProject(t, files);
  const { model, terminal } = await startCopilot(box, root);
  const sent = async (words) => cli.request(await cli.send(words, "--wait"));

  await t.test("edits explain their changes", async () => {
    model.on("edit them all", [
      { edit: file("crlf.txt"), from: "not there", to: "fails" },
      { edit: file("crlf.txt"), from: "dois", to: "2" },
      { write: file("added.txt"), content: "new\n" },
    ]);
    assert.deepEqual(explained(await sent("edit them all")), { "added.txt": true, "crlf.txt": true });
  });

  await t.test("a conversation that a request began is named by the request's words", async () => {
    await until("the name", async () => (await cli.lists(1))[0].name === "edit them all");
  });

  await t.test("a subagent's edits count, and its words are not the answer", async () => {
    const input = {
      description: "Recolours",
      name: "helper",
      agent_type: "general-purpose",
      prompt: "recolour the page",
    };
    model.on("hand it over", [{ tool: "task", input }, { say: "The subagent did it." }]);
    model.on("recolour the page", [{ edit: file("page.html"), from: "red", to: "teal" }]);
    const request = await sent("hand it over");
    assert.deepEqual([request.said, explained(request)], ["The subagent did it.", { "page.html": true }]);
  });

  await t.test("a question needs the user, and a declined permission is not success", async () => {
    const requestedSchema = { properties: { colour: { type: "string", enum: ["Red", "Blue"] } } };
    const question = { tool: "ask_user", input: { message: "Which colour?", requestedSchema } };
    model.on("ask me twice", [question, { shell: "node -e 1" }]);
    const id = await cli.send("ask me twice");
    await cli.mentions(id, /asking you a question/);
    await terminal.shows("Blue");
    terminal.press("Enter");
    await cli.mentions(id, /asking for your permission/);
    await terminal.shows("Do you want to run this command?");
    terminal.press("Escape");
    await cli.reaches("cancelled", id);
  });

  await t.test("a request runs in plan mode while the terminal shows it", async () => {
    const inPlanMode = (words) =>
      model.turns(words)[0].body.tools.some((tool) => tool.function.name === "exit_plan_mode");
    terminal.press("BTab");
    await terminal.shows(/\bplan ·/i);
    await sent("only plan it");
    assert.deepEqual([inPlanMode("hand it over"), inPlanMode("only plan it")], [false, true]);
    await terminal.shows(/only plan it[^]*\bplan ·/i);
  });

  await t.test("/clear is another conversation", async () => {
    const [before] = await cli.lists(1);
    await typePrompt(terminal, "/clear");
    await until("the new conversation", async () => (await cli.lists(1))[0].id !== before.id);
    await sent("in the new one");
    assert.doesNotMatch(JSON.stringify(model.turns("in the new one")[0].body), /edit them all/);
  });

  await t.test("an extension that is reloaded during the turn goes on with it", async () => {
    const finish = gate();
    model.on("reload yourself", [
      { tool: "extensions_reload", input: {} },
      { say: "Reloaded.", after: finish },
    ]);
    const id = await cli.send("reload yourself");
    await terminal.shows("Copilot wants to reload extensions.");
    terminal.press("Enter");
    await until("the last call", () =>
      model.calls.some(({ prompt, step }) => prompt.includes("reload yourself") && step),
    );
    await cli.lists(1, "busy");
    finish.open();
    assert.equal((await cli.reaches("done", id)).said, "Reloaded.");
  });
});

test("a model that edits with patches explains its changes", async (t) => {
  const { box, root, cli } = openProject(t, files);
  const { model } = await startCopilot(box, root, { name: "gpt-5.4" });
  const patch = [
    "*** Begin Patch",
    "*** Update File: page.html\n@@\n-      red\n+      plum",
    "*** Delete File: old.txt\n*** Add File: more.txt\n+  more",
    "*** Update File: notes.txt\n*** Move to: moved é.txt\n@@\n one\n-two\n+3",
    "*** End Patch",
  ].join("\n");
  model.on("patch them all", [{ tool: "apply_patch", input: patch }]);
  const request = await cli.request(await cli.send("patch them all", "--wait"));
  const names = ["more.txt", "moved é.txt", "notes.txt", "old.txt", "page.html"];
  assert.deepEqual(explained(request), Object.fromEntries(names.map((name) => [name, true])));
  assert.ok(request.steps.some(({ kind, detail }) => kind === "editing" && detail === "page.html"));
});

test("a Copilot that has not loaded the extension is listed with the remedy", async (t) => {
  const { box, root, cli } = openProject(t, files);
  const { terminal } = await startCopilot(box, root, { experimental: false });
  assert.equal((await cli.listsProblem(/\/experimental on/)).agent, "copilot");
  await typePrompt(terminal, "/experimental on");
  await cli.lists(1);
  terminal.kill();
  await cli.lists(0);

  const untrusted = await startCopilot(box, root, { trusted: false, ready: "Do you trust" });
  await cli.listsProblem(/trust the folder/);
  untrusted.terminal.press("Enter");
  await cli.lists(1);
});
