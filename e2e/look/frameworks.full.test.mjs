// In each framework, a look finds what a line made, and sees an edit as soon as it is saved.
import assert from "node:assert/strict";
import test from "node:test";
import { rows } from "../edits/rows.mjs";
import { sharedBrowser, startRow, visit } from "../frameworks/suite.mjs";
import { editFile } from "../harness/app.mjs";
import { createSandbox } from "../harness/sandbox.mjs";
import { letAgentLook } from "./app.mjs";

const browser = sharedBrowser();

/** The file that uses a component, the line of that use, and the file that defines it. */
const places = {
  Vue: ["src/App.vue", 2, "src/Tag.vue"],
  Svelte: ["src/App.svelte", 2, "src/Tag.svelte"],
  Astro: ["src/pages/index.astro", 4, "src/Tag.astro"],
  "Next's server components": ["app/page.jsx", 2, "app/Tag.jsx"],
};

for (const [name, [file, line, component]] of Object.entries(places)) {
  test(name, async (t) => {
    const { box, root, origin } = await startRow(createSandbox(t), rows[name]);
    const page = await visit(t, browser(), origin);
    await page.getByText("Second").waitFor();
    await letAgentLook(box, root, page);
    const look = (target) => box.aponta(root, ["look", target]).then(({ out, err }) => out + err);
    assert.match(await look("b"), RegExp(`<b> "First" .* ${component}:\\d`));
    editFile(root, file, "First", "Primeiro");
    assert.match(await look("b"), /"Primeiro"/);
    assert.match(await look(`${file}:${line}`), /"Primeiro"/);
  });
}
