// From `aponta init` and a pick in the browser to each agent that loads a plugin.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { cliFor } from "./user.mjs";
import { commandOf } from "../harness/app.mjs";
import { startCopilot } from "../harness/copilot.mjs";
import { startKilo } from "../harness/opencode.mjs";
import { startOpencode2 } from "../harness/opencode2.mjs";
import { pickIn, setStage } from "../harness/panel-stage.mjs";
import { cardOf, send } from "../harness/panel.mjs";
import { startPi } from "../harness/pi.mjs";
import { laterAgent } from "../harness/plugins.mjs";
import { createSandbox, writeFiles } from "../harness/sandbox.mjs";

/** What release 0.1.0 left in a project, down to its plugin's first lines. */
const firstRelease = {
  ".opencode/tui.json": '\ufeff{\r\n  "plugin": ["./aponta.js"]\r\n}\r\n',
  ".opencode/aponta.js":
    "/* eslint-disable */\n// Lets aponta reach the opencode conversation on screen. Written by `aponta init`.\n",
};

test("after init, a pick reaches the model with its picture", async (t) => {
  const box = createSandbox(t);
  const { root, visit } = await setStage(box);
  const cli = cliFor(box, root);
  const { page } = await visit(t);
  const env = { PATH: `${path.dirname(laterAgent("pi"))}:${box.env.PATH}` };
  const aponta = (...args) => box.run("node", [commandOf(root, "aponta"), ...args], { cwd: root, env });

  await t.test("doctor notices the plugin of 0.1.0, and init replaces it", async () => {
    writeFiles(root, firstRelease);
    assert.match(
      (await aponta("doctor")).out,
      /opencode: its plugin is from another release[^]*pi: its plugin is missing/,
    );
    const { code, out, err } = await aponta("init", "--yes");
    assert.equal(code, 0, err);
    assert.match(out, /Copilot CLI: .*\/experimental on.*\n {2}Files: \.github\/extensions\/aponta\/extension\.mjs/);
    assert.equal(fs.existsSync(path.join(root, ".opencode/aponta.js")), false);
    assert.equal((await aponta("doctor")).out.match(/^✓ .*its plugin is installed/gm).length, 4);
  });

  const agents = [
    ["opencode 2, in a subfolder", "opencode", startOpencode2, "src"],
    ["Kilo, in a subfolder", "kilo", startKilo, "src"],
    ["pi", "pi", startPi, "."],
    ["Copilot CLI, in a subfolder", "copilot", startCopilot, "src"],
  ];
  for (const [title, agent, start, folder] of agents) {
    await t.test(title, async (t) => {
      const { model, terminal } = await start(box, path.join(root, folder), { plugin: false });
      t.after(async () => {
        terminal.kill();
        await cli.lists(0);
      });
      assert.equal((await cli.lists(1))[0].agent, agent);
      const words = `look at this, ${agent}`;
      await pickIn(page, page.locator("h1"));
      await cardOf(await send(page, words), "done")
        .getByText(words)
        .waitFor();
      assert.match(JSON.stringify(model.turns(words)[0].body), /"data:image\/\w+;base64,/);
    });
  }
});
