// The diff on a card.
import assert from "node:assert/strict";
import { test } from "node:test";
import { playTurn } from "../harness/mcp.mjs";
import { click, pickIn, setStage, shows } from "../harness/panel-stage.mjs";
import { cardOf, send } from "../harness/panel.mjs";
import { createSandbox, writeFiles } from "../harness/sandbox.mjs";

test("a diff shows bidirectional controls, and only what is shown is fetched", async (t) => {
  const box = createSandbox(t);
  const { root, visit } = await setStage(box);
  const { page, panel } = await visit(t);
  const fetched = [];
  page.on("request", (request) => request.url().endsWith("/api/diff") && fetched.push(request.postDataJSON().path));
  const files = { "logo.png": "\0picture", "notes.txt": `if (admin \u202E) {\n${"more\n".repeat(1500)}` };
  async function sendFromPanel() {
    await pickIn(page, page.getByRole("button", { name: "Choose Pro" }));
    await shows(panel, "scripted");
    await send(page, "Add them");
  }
  await playTurn(box, root, () => writeFiles(root, files), sendFromPanel);

  const card = cardOf(panel, "done");
  await click(card.locator('button[title="logo.png"]'));
  await click(card.locator('button[title="notes.txt"]'));
  assert.equal(await card.locator(".diff code").first().innerText(), "if (admin <U+202E>) {");
  const rows = await card.locator(".diff [data-sign]").count();
  await shows(card.locator(".diff .note"), String(1501 - rows));
  assert.deepEqual(fetched, ["notes.txt"]);
});
