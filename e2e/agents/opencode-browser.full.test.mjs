// From a pick in the browser to Codex and opencode, which both take its picture as an attachment.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { cliFor } from "./user.mjs";
import { commandOf } from "../harness/app.mjs";
import { startCodex } from "../harness/codex.mjs";
import { startOpencode } from "../harness/opencode.mjs";
import { pickIn, setStage } from "../harness/panel-stage.mjs";
import { cardOf, send } from "../harness/panel.mjs";
import { createSandbox, writeFiles } from "../harness/sandbox.mjs";

test("a pick reaches the model with its picture", async (t) => {
  const box = createSandbox(t);
  const { root, visit } = await setStage(box);
  const cli = cliFor(box, root);
  const { page } = await visit(t);

  async function ask({ model, terminal }, words) {
    await cli.lists(1);
    await pickIn(page, page.locator("h1"));
    await cardOf(await send(page, words), "done")
      .getByText(words)
      .waitFor();
    assert.match(JSON.stringify(model.turns(words)[0].body), /"data:image\/\w+;base64,/);
    terminal.kill();
    await cli.lists(0);
  }

  await t.test("Codex", async () => ask(await startCodex(box, root), "look at this"));

  await t.test("opencode, in a subfolder, after init has added to a config as Windows saves it", async () => {
    writeFiles(root, { ".opencode/tui.jsonc": '\ufeff{\r\n  // ação\r\n  "theme": "opencode",\r\n}\r\n' });
    const { code, err } = await box.run("node", [commandOf(root, "aponta"), "init", "--yes"], { cwd: root });
    assert.equal(code, 0, err);
    await ask(await startOpencode(box, path.join(root, "src"), { plugin: false }), "and at this");
  });
});
