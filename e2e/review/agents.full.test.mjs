// Ten notes over three routes reach each real agent as one turn, which one Undo takes back.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { startClaude } from "../harness/claude.mjs";
import { startCodex } from "../harness/codex.mjs";
import { readFile } from "../harness/edits.mjs";
import { startOpencode } from "../harness/opencode.mjs";
import { shows } from "../harness/panel-stage.mjs";
import { createSandbox, until } from "../harness/sandbox.mjs";
import { files, note, panelIn, press, sentRowOf, serveShop } from "./app.mjs";

const NOTES = {
  Home: [
    ["h1", "Home.jsx:13:7"],
    [".motto", "Home.jsx:14:7"],
    ["section h2", "Home.jsx:4:7"],
    ["section button", "Home.jsx:5:7"],
  ],
  Orders: [
    ["h1", "Orders.jsx:8:7"],
    ["em", "Orders.jsx:9:7"],
    ["li", "Orders.jsx:11:33"],
  ],
  Settings: [
    ["h1", "Settings.jsx:8:7"],
    ["h3", "Settings.jsx:13:14"],
    ["b", "Settings.jsx:13:30"],
  ],
};

// Claude Code is given the pictures' paths, and the other two the pictures themselves.
const agents = { "Claude Code": [startClaude, 0], Codex: [startCodex, 10], opencode: [startOpencode, 10] };

for (const [name, [start, attached]] of Object.entries(agents)) {
  test(name, async (t) => {
    const box = createSandbox(t);
    const { root, visit } = await serveShop(box);
    const { model } = await start(box, root);
    const page = await visit({ after: box.defer });
    const places = [];
    for (const [route, notes] of Object.entries(NOTES)) {
      await page.getByRole("link", { name: route }).click();
      for (const [selector, place] of notes) {
        await note(page, page.locator(`main ${selector}`).first(), `wish ${places.push(place)}`);
      }
    }
    const edit = (file, from, to) => [{ read: path.join(root, file) }, { edit: path.join(root, file), from, to }];
    model.on("wish 10", [
      ...edit("src/Home.jsx", "      <h1>Tea shop</h1>", "      <h1>Leaf House</h1>"),
      ...edit("src/Settings.jsx", "      <h1>Your settings</h1>", "      <h1>Preferences</h1>"),
      { say: "I did 1 and 8." },
    ]);
    await shows(panelIn(page).locator(".review .target"), name);
    await press(page, "Send 10 notes");
    await box.reaches(root, "done");

    const [turn, ...others] = model.turns("wish 1");
    assert.equal(others.length, 0);
    places.forEach((place, at) =>
      assert.match(turn.prompt, RegExp(`Note ${at + 1}: wish ${at + 1}\\s+.*at src/${place}`)),
    );
    assert.equal(JSON.stringify(turn.body).split("data:image/png").length - 1, attached);
    await sentRowOf(page, 8).getByText("After").waitFor();
    await sentRowOf(page, 9).getByText("Unchanged").waitFor();

    await press(page, "Undo");
    await until("the undo", () => Object.entries(files).every(([file, words]) => readFile(root, file) === words));
  });
}
