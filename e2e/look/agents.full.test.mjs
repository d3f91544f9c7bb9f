// After `init --look`, each real agent edits, looks, sees what it broke and where, and corrects itself.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { commandOf } from "../harness/app.mjs";
import { startClaude } from "../harness/claude.mjs";
import { startCodex } from "../harness/codex.mjs";
import { startCopilot } from "../harness/copilot.mjs";
import { startKilo, startOpencode } from "../harness/opencode.mjs";
import { startOpencode2 } from "../harness/opencode2.mjs";
import { pickIn, shows } from "../harness/panel-stage.mjs";
import { cardOf, panelOf, send } from "../harness/panel.mjs";
import { laterAgent } from "../harness/plugins.mjs";
import { createSandbox, until } from "../harness/sandbox.mjs";
import { serveDesk } from "./app.mjs";

const claudeSettings = { enabledMcpjsonServers: ["aponta"], permissions: { allow: ["mcp__aponta__look"] } };

const calling = (tool, namespace) => (input) => ({ tool, namespace, input });

// opencode 2 gives the model its MCP tools only as functions for a script.
const scripting = (input) => ({
  tool: "execute",
  input: { code: `return tools.aponta.look(${JSON.stringify(input)})` },
});

// Claude Code and Codex are started below the root, where a path from the root would not find the server.
const agents = {
  claude: [
    (box, root) => startClaude(box, path.join(root, "src"), { settings: claudeSettings }),
    calling("mcp__aponta__look"),
  ],
  codex: [(box, root) => startCodex(box, path.join(root, "src"), { trusted: root }), calling("look", "mcp__aponta")],
  opencode: [startOpencode, calling("aponta_look")],
  "opencode 2": [startOpencode2, scripting],
  kilo: [startKilo, calling("aponta_look")],
  copilot: [startCopilot, calling("aponta-look")],
};

for (const [title, [start, look]] of Object.entries(agents)) {
  const [name] = title.split(" ");
  test(title, async (t) => {
    const box = createSandbox(t);
    const { root, visit } = await serveDesk(box);
    const env = { PATH: `${box.env.PATH}:${path.dirname(laterAgent("kilo"))}` };
    const init = await box.run(process.execPath, [commandOf(root, "aponta"), "init", "--look", "--yes"], {
      cwd: root,
      env,
    });
    assert.match(init.out, /allow mcp__aponta__look/, init.err);
    assert.equal(init.out.match(/Wrote \.mcp\.json/g).length, 1);
    // Kilo reads opencode's settings too, which would hide a fault in its own.
    if (name === "kilo") fs.rmSync(path.join(root, "opencode.json"));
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
      look({}),
      { edit: file, from: faint, to: mended },
      look({ picture: true }),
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
    const pictureCame = last.split("iVBORw0KGgo").length > heard(3).split("iVBORw0KGgo").length;
    assert.equal(pictureCame, name !== "copilot", "all but Copilot CLI pass a tool's picture on to this model");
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
