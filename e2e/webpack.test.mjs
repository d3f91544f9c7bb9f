import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { rsbuildRow, rspackRow, webpackRow } from "./frameworks/rows.mjs";
import { createRow, testRows } from "./frameworks/suite.mjs";
import { commandOf, editFile, readFiles } from "./harness/app.mjs";
import { createSandbox } from "./harness/sandbox.mjs";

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
