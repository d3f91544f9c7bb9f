// What `aponta init` writes, read by the real tools.
import assert from "node:assert/strict";
import { test } from "node:test";
import { commandOf, createApp, outputOf, startServer } from "../harness/app.mjs";
import { startOpencode } from "../harness/opencode.mjs";
import { createSandbox, until, writeFiles } from "../harness/sandbox.mjs";

async function init(box, root, ...args) {
  const { code, out, err } = await box.run(process.execPath, [commandOf(root, "aponta"), "init", "--yes", ...args], {
    cwd: root,
  });
  assert.equal(code, 0, out + err);
}

const webpack = 'module.exports = { mode: "development", entry: "./main.js" };\n';
const apps = {
  "Next.js, with no config": ["next", "next", "dev", { "app/page.jsx": "export default () => null;\n" }],
  "Astro, with no config": ["astro", "astro", "dev", { "src/pages/index.astro": "<p>Hello</p>\n" }],
  Nuxt: ["nuxt", "nuxt", "dev", { "nuxt.config.ts": "export default defineNuxtConfig({ telemetry: false })\n" }],
  webpack: ["webpack", "webpack-cli", "serve", { "webpack.config.js": webpack, "main.js": "" }],
  "Rsbuild, with no config": ["webpack", "@rsbuild/core", "dev", { "src/index.js": "" }, "rsbuild"],
};

for (const [name, [modules, tool, verb, files, command = tool]] of Object.entries(apps)) {
  test(`after init, the plugin runs in ${name}`, async (t) => {
    const box = createSandbox(t);
    const manifest = JSON.stringify({ scripts: { dev: `${command.replace("-cli", "")} ${verb}` } });
    const settings = {
      example: false,
      modules: `e2e/frameworks/${modules}`,
      files: { ...files, "package.json": manifest },
    };
    const root = createApp(box, settings);
    await init(box, root);
    const args = [commandOf(root, tool, command), verb, ...(tool === "next" ? ["--webpack"] : [])];
    const { url, child } = await startServer(box, root, args);
    await until(
      () => `the plugin's line in:\n${outputOf(child)}`,
      // Under Nuxt the plugin learns of the server from its first request.
      () => fetch(url).then(() => outputOf(child).includes("[aponta] Alt+click")),
    );
  });
}

test("after init, opencode takes a request and Gemini CLI connects", async (t) => {
  const box = createSandbox(t);
  const root = createApp(box);
  await init(box, root, "--mcp", "gemini");

  const { model } = await startOpencode(box, root, { plugin: false });
  await until("a reachable opencode", async () => (await box.list(root, "agents")).some(({ problem }) => !problem));
  assert.equal((await box.aponta(root, ["send", "--wait", "hello there"])).code, 0);
  assert.equal(model.turns("hello there").length, 1);

  const settings = { security: { folderTrust: { enabled: false } }, privacy: { usageStatisticsEnabled: false } };
  writeFiles(box.home, { ".gemini/settings.json": JSON.stringify(settings) });
  const { out, err } = await box.run("gemini", ["mcp", "list"], { cwd: root });
  assert.match(out + err, /aponta.* - Connected/);
});
