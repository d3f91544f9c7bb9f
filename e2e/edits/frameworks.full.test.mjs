// A text is retyped, and seen in the page, in each framework.
import assert from "node:assert/strict";
import test from "node:test";
import { sharedBrowser, startRow, visit } from "../frameworks/suite.mjs";
import { checked, readFile, retype } from "../harness/edits.mjs";
import { createSandbox, until } from "../harness/sandbox.mjs";
import { rows } from "./rows.mjs";

const browser = sharedBrowser();

for (const [name, row] of Object.entries(rows)) {
  test(name, async (t) => {
    const { box, root, origin } = await startRow(createSandbox(t), row);
    const page = await visit(t, browser(), origin);
    for (const [words, file, typed, shown = typed] of row.edits) {
      const before = readFile(root, file);
      await retype(page, page.getByText(words), typed);
      await until(`${file} to change`, () => readFile(root, file) !== before);
      assert.equal((await checked(box, root, "shown")).direct.place.file, file);
      await page.getByText(shown, { exact: true }).waitFor();
    }
  });
}
