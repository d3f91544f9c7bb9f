// After `init --look`, each real agent edits, looks, sees what it broke and where, and corrects itself.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { commandOf } from "../harness/app.mjs";
import { startClaude } from "../harness/claude.mjs";
import { startCodex } from "../harness/codex.mjs";
import { startOpencode } from "../harness/opencode.mjs";
import { pickIn, shows } from "../harness/panel-stage.mjs";
import { cardOf, panelOf, send } from "../harness/panel.mjs";
import { createSandbox, until } from "../harness/sandbox.mjs";
import { serveDesk } from "./app.mjs";
import fs from "node:fs";

const claudeSettings = { enabledMcpjsonServers: ["aponta"], permissions: { allow: ["mcp__aponta__look"] } };

// Claude Code and Codex are started below the root, where a path from the root would not find the server.
const agents = {
  claude: [
    (box, root) => startClaude(box, path.join(root, "src"), { settings: claudeSettings }),
    { tool: "mcp__aponta__look" },
  ],
  codex: [
    (box, root) => startCodex(box, path.join(root, "src"), { trusted: root }),
    { tool: "look", namespace: "mcp__aponta" },
  ],
  opencode: [startOpencode, { tool: "aponta_look" }],
};

for (const [name, [start, lookTool]] of Object.entries(agents)) {
  test(name, async (t) => {
    const box = createSandbox(t);
    const { root, visit } = await serveDesk(box);
    const init = await box.run(process.execPath, [commandOf(root, "aponta"), "init", "--look", "--yes"], { cwd: root });
    assert.match(init.out, /allow mcp__aponta__look/, init.err);
    const { model, terminal } = await start(box, root);
    await until(
      () => `the tool to be listed:\n${terminal.screen()}`,
      () => fs.globSync(path.join(box.home, `.local/state/aponta/*/look-${name}.lock`)).length,
    );

    const file = path.join(root, "src/Desk.jsx");
    const [plain, faint, mended] = ["", ' style={{ color: "#9ad" }}', ' style={{ color: "#136" }}'].map(
      (style) => `      <h1${style}>Help desk</h1>`,
    );
    model.on("make it blue", [
      { read: file },
      { edit: file, from: plain, to: faint },
      { ...lookTool, input: {} },
      { edit: file, from: faint, to: mended },
      { ...lookTool, input: { picture: true } },
      { say: "It is dark blue." },
    ]);
    const page = await visit({ after: box.defer });
    await pickIn(page, page.locator("h1"));
    await send(page, "make it blue");
    await box.reaches(root, "done");

    const heard = (step) => JSON.stringify(model.calls.find((call) => call.step === step).body);
    assert.match(model.turns("make it blue")[0].prompt, /check the user's page with aponta's look tool/);
    assert.doesNotMatch(heard(0), /wait_for_request/);
    assert.match(
      heard(3),
      /Help desk.{0,60}color:#99aadd.{0,200}Desk\.jsx:8.*contrast of 2\.2:1 \(#99aadd on #ffffff\).{0,40}Desk\.jsx:8/,
    );
    // opencode passes a tool's picture on in a message of its own, which the scripted model takes for a new turn.
    const last = JSON.stringify(model.calls.at(-1).body);
    assert.match(last, /color:#113366.*No errors or findings/);
    assert.ok(last.split("iVBORw0KGgo").length > heard(3).split("iVBORw0KGgo").length, "the picture came");
    assert.deepEqual(
      (await box.list(root, "agents")).map(({ agent }) => agent),
      [name],
    );
    await shows(cardOf(await panelOf(page), "done"), "Looked at the page 2 times");
  });
}

test("the message does not mention a tool that the agent lacks", async (t) => {
  const box = createSandbox(t);
  const { root, visit } = await serveDesk(box);
  await box.run(process.execPath, [commandOf(root, "aponta"), "init", "--look", "--yes"], { cwd: root });
  const { model } = await startClaude(box, root, { settings: { disabledMcpjsonServers: ["aponta"] } });
  const page = await visit({ after: box.defer });
  await pickIn(page, page.locator("h1"));
  await send(page, "make it blue");
  await box.reaches(root, "done");
  assert.doesNotMatch(model.turns("make it blue")[0].prompt, /look tool/);
});
