// Files' bytes and names reach a terminal as text, and a pipe as they are.
import assert from "node:assert/strict";
import { test } from "node:test";
import { build } from "esbuild";
import { playTurn } from "../harness/mcp.mjs";
import { binary, createSandbox, repo, writeFiles } from "../harness/sandbox.mjs";
import { openTerminal } from "../harness/terminal.mjs";

const NAME = "a\u202Eb\u009B.ts";
const CONTENT = "one\x1B[2K\rtwo \u2066three\r\n";

test("control characters are shown by their codes", async (t) => {
  const box = createSandbox(t);
  const root = box.project({ "package.json": "{}" });
  await playTurn(box, root, () => writeFiles(root, { [NAME]: CONTENT }));
  async function screenOf(args) {
    const terminal = openTerminal(box, ["sh", "-c", `"$0" ${args}; echo ended; read _`, binary], { cwd: root });
    await terminal.shows("ended");
    return terminal.screen();
  }

  const { out: patch } = await box.aponta(root, ["diff"]);
  assert.ok(patch.endsWith(`+++ b/${NAME}\n@@ -0,0 +1 @@\n+${CONTENT}`), patch);
  const diff = await screenOf("diff");
  assert.match(diff, /^\+\+\+ b\/a<U\+202E>b<U\+009B>\.ts *$/m);
  assert.match(diff, /^\+one<U\+001B>\[2K<U\+000D>two <U\+2066>three *$/m);

  assert.match(await screenOf("requests --json"), /a\\u202eb\\u009b\.ts/);
  assert.equal((await box.list(root, "requests"))[0].changes.files[0].path, NAME);
  assert.match(await screenOf("undo --all"), /^a<U\+202E>b<U\+009B>\.ts *$/m);
});

test("a dev server's terminal shows them by their codes too", async (t) => {
  const box = createSandbox(t);
  const contents = `import { warn } from "./js/plugin/terminal.ts"; warn(${JSON.stringify(CONTENT)});`;
  const { outputFiles } = await build({ stdin: { contents, resolveDir: repo }, bundle: true, write: false });
  const { err } = await box.run(process.execPath, [], { input: outputFiles[0].text });
  assert.equal(err, "[aponta] one<U+001B>[2K<U+000D>two <U+2066>three\n\n");
});
