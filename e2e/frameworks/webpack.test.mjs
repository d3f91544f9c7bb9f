import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { rsbuildRow, rspackRow, webpackRow } from "./rows.mjs";
import { createRow, get, stampsIn, startRow, testRows } from "./suite.mjs";
import { commandOf, editFile, outputOf, readFiles } from "../harness/app.mjs";
import { createSandbox, until } from "../harness/sandbox.mjs";

testRows([webpackRow, rspackRow, rsbuildRow]);

test("a build that runs once is the same with and without the plugin, in either mode", async (t) => {
  const box = createSandbox(t);
  const root = createRow(box, rspackRow);
  async function build(mode) {
    const args = [commandOf(root, "@rspack/cli"), "build", "--mode", mode];
    const { code, out, err } = await box.run(process.execPath, args, { cwd: root });
    assert.equal(code, 0, out + err);
    return readFiles(path.join(root, "dist"));
  }
  const withPlugin = [await build("production"), await build("development")];
  editFile(root, "rspack.config.cjs", ", new ApontaPlugin()", "");
  assert.deepEqual(withPlugin, [await build("production"), await build("development")]);
  assert.match(String(withPlugin[0]["main.js"]), /Edition 0/);
});

test("a file whose lines an earlier loader shifted gets a warning and no stamps", async (t) => {
  const box = createSandbox(t);
  const files = { ...rspackRow.files, "banner.cjs": "module.exports = (code) => `\\n${code}`;" };
  const root = createRow(box, { ...rspackRow, files });
  editFile(root, "src/Card.jsx", "./Button.jsx", "./Button.jsx?shifted");
  const shifts = `{ apply: ({ hooks, options }) => hooks.watchRun.tap("shift", () => void options.module.rules.push(
    { resourceQuery: /shifted/, enforce: "pre", loader: require.resolve("./banner.cjs") })) }`;
  editFile(root, "rspack.config.cjs", "new ApontaPlugin()", `new ApontaPlugin(), ${shifts}`);
  fs.utimesSync(path.join(root, "src/Button.jsx"), 0, 0);

  const { origin, child } = await startRow(box, rspackRow, root);
  const stamps = stampsIn(await get(`${origin}/main.js`));
  assert.ok(stamps.includes("src/Card.jsx:5:5"), String(stamps));
  assert.ok(!stamps.some((stamp) => stamp.includes("Button")), String(stamps));
  await until("the warning", () => outputOf(child).includes("Button.jsx was changed before aponta saw it"));
});
