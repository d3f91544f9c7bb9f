// `aponta init` and `aponta doctor`, run through the package's own command.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { commandOf, createApp, editFile, installAponta, readFiles, startVite } from "../harness/app.mjs";
import { launchBrowser } from "../harness/browser.mjs";
import { startClaude } from "../harness/claude.mjs";
import { createSandbox, until, writeFiles } from "../harness/sandbox.mjs";
import { edited, refused } from "./setup-configs.mjs";

const noAgents = { PATH: `${path.dirname(process.execPath)}:/usr/bin:/bin` };
const manifest = (dev) => JSON.stringify({ scripts: { dev }, devDependencies: { aponta: "*" } });

/** A project with aponta installed. `run` resolves to all that a command printed, once it has exited with `code`. */
function setUp(t, files) {
  const box = createSandbox(t);
  const root = box.project(files, { name: "meu projeto é" });
  installAponta(root);
  return { box, root, ...commandsIn(box, root) };
}

function commandsIn(box, root) {
  return {
    read: (name) => fs.readFileSync(path.join(root, name), "utf8"),
    async run(code, args, { dir = ".", env = noAgents, input } = {}) {
      const options = { cwd: path.join(root, dir), env, input };
      const result = await box.run(process.execPath, [commandOf(root, "aponta"), ...args], options);
      assert.equal(result.code, code, result.out + result.err);
      return result.out + result.err;
    },
  };
}

test("init only adds to a config, however it is written and saved", async (t) => {
  const savedAs = { plain: (text) => text, windows: (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}` };
  const [before, after] = [{}, {}];
  for (const [name, [file, marked]] of Object.entries(edited)) {
    for (const [how, save] of Object.entries(savedAs)) {
      before[`${name}/${how}/package.json`] = manifest("some-runner");
      before[`${name}/${how}/${file}`] = save(marked.replace(/«[^»]*»/g, ""));
      after[`${name}/${how}/${file}`] = save(marked.replace(/[«»]/g, ""));
    }
  }
  const { run, read } = setUp(t, before);
  await run(0, ["init", "--yes"]);
  for (const [file, want] of Object.entries(after)) await t.test(file, () => assert.equal(read(file), want));
  assert.match(await run(0, ["init"]), /Nothing to change/);
});

test("init leaves alone a config that it cannot edit safely, and gives the two lines", async (t) => {
  const files = Object.entries(refused).flatMap(([name, [file, text]]) => [
    [`${name}/package.json`, manifest("some-runner")],
    [`${name}/${file}`, text],
  ]);
  const { root, run } = setUp(t, Object.fromEntries(files));
  const before = readFiles(root);
  const paragraphs = (await run(3, ["init", "--yes"])).split("\n\n");
  assert.deepEqual(readFiles(root), before);
  for (const [name, [file, , reason]] of Object.entries(refused)) {
    const said = paragraphs.find((paragraph) => paragraph.startsWith(`${name}/${file} was left alone`));
    assert.match(said, reason);
    assert.match(said, /two lines:\n {2}.*"aponta\/\w+".*\n {2}.*aponta\w*\(/i);
  }
});

test("init shows its changes and writes only when told to", async (t) => {
  const config = "export default { plugins: [] };\n";
  const { root, run, read } = setUp(t, { "package.json": manifest("vite"), "vite.config.js": config, "src/a.js": "" });
  assert.match(await run(0, ["init", "--dry-run", "--yes"]), /^\+export default { plugins: \[aponta\(\)\] };$/m);
  assert.match(await run(1, ["init"], { input: "n\n" }), /Nothing was changed/);
  assert.match(await run(1, ["init"], { input: "" }), /pass --yes/);
  assert.match(await run(1, ["init", "--yes", "--mcp", "emacs"]), /gemini, cursor, vscode/);
  fs.chmodSync(path.join(root, "vite.config.js"), 0o444);
  assert.match(await run(3, ["init", "--yes"]), /read-only/);
  assert.equal(read("vite.config.js"), config);

  fs.chmodSync(path.join(root, "vite.config.js"), 0o600);
  assert.match(
    await run(0, ["init"], { dir: "src", input: "s\r\n", env: { ...noAgents, LANG: "pt_BR.UTF-8" } }),
    /gravado/,
  );
  assert.match(read("vite.config.js"), /aponta\(\)/);
  assert.equal(fs.statSync(path.join(root, "vite.config.js")).mode & 0o777, 0o600);
});

test("init finds a workspace's apps, and the config that each dev script uses", async (t) => {
  const empty = "export default {};\n";
  const { root, run, read } = setUp(t, {
    "package.json": JSON.stringify({ scripts: { dev: "turbo dev" } }),
    "vite.config.js": empty,
    "apps/site/package.json": `\uFEFF${manifest("next dev")}`,
    "apps/site/vite.config.js": empty,
    "apps/admin/package.json": manifest("NODE_ENV=development webpack serve --config config/dev.js"),
    "apps/admin/config/dev.js": empty,
    "apps/admin/webpack.config.js": empty,
    "apps/hoisted/package.json": JSON.stringify({ scripts: { dev: "vite" } }),
    "apps/hoisted/vite.config.js": empty,
    "packages/ui/package.json": "{}",
    "packages/ui/vite.config.js": empty,
  });
  await run(0, ["init", "--yes"], { dir: "apps/site" });
  assert.equal(
    read("apps/site/next.config.mjs"),
    'import { withAponta } from "aponta/next";\n\nexport default withAponta({});\n',
  );
  assert.equal(read("apps/admin/config/dev.js"), empty);
  assert.match(await run(0, ["init", "--yes"]), /not installed for apps\/hoisted\./);
  const changed = Object.entries(readFiles(root)).filter(
    ([name, text]) => !name.startsWith(".git") && text.includes("aponta/"),
  );
  assert.deepEqual(changed.map(([name]) => name).sort(), ["apps/admin/config/dev.js", "apps/site/next.config.mjs"]);
});

test("init asks which of a workspace's apps to set up, and doctor accepts the choice", async (t) => {
  const app = (name) => JSON.stringify({ name, scripts: { dev: "vite" } });
  const { root, run } = setUp(t, {
    "package.json": manifest("pnpm --filter shop dev"),
    "apps/admin/package.json": app("admin"),
    "apps/docs/package.json": app("@acme/docs"),
    "apps/shop/package.json": app("shop"),
  });
  const planned = async (...args) => (await run(0, ["init", "--dry-run", ...args])).match(/(?<=goes in apps\/)\w+/g);
  assert.deepEqual(await planned(), ["shop"]);
  assert.deepEqual(await planned("--app", "@acme/docs", "--app", "./apps/admin/"), ["docs", "admin"]);
  assert.match(await run(1, ["init", "--yes", "--app", "blog"]), /no app at blog.*apps\/shop/);
  assert.match(await run(1, ["init"], { input: "" }), /pass --yes/);

  const said = await run(0, ["init"], { input: "4\n3, 2\ny\n" });
  assert.match(said, / 1 {2}apps\/shop\/vite\.config\.mjs \(Vite\)[^]*\[1\] Answer with numbers from 1 to 3/);
  assert.deepEqual(fs.globSync("apps/*/vite.config.mjs", { cwd: root }).map(path.dirname).sort(), [
    "apps/admin",
    "apps/docs",
  ]);
  assert.match(
    await run(1, ["doctor"]),
    /^- Vite: the plugin is not in apps\/shop.*\n✓ Vite: the plugin is in apps\/admin/m,
  );
});

test("init and doctor claim no config that the dev script may not read", async (t) => {
  const config = "export default { plugins: [] };\n";
  const { root, run, read } = setUp(t, {
    "package.json": manifest("cd $APP && vite"),
    "client/vite.config.ts": config,
    "vite.config.js": config,
  });
  assert.match(await run(3, ["init", "--yes"]), /does not show which config[^]*aponta\(\)/);
  assert.equal(read("vite.config.js"), config);

  writeFiles(root, { "package.json": manifest("node server.js") });
  assert.match(await run(0, ["init", "--yes"]), /check that your dev server reads it/);
  assert.match(await run(1, ["doctor"]), /^- Vite: the plugin is in vite\.config\.js.*\n- Cannot tell which version/m);

  writeFiles(root, { "package.json": manifest("cd client && vite") });
  assert.match(await run(1, ["doctor"]), /^✗ Vite: the plugin is not in client\/vite\.config\.ts/m);
  await run(0, ["init", "--yes"]);
  assert.match(await run(1, ["doctor"]), /^✓ Vite: the plugin is in client\/vite\.config\.ts/m);
});

test("init and doctor name each version that the plugins refuse", async (t) => {
  const tools = {
    "a/next": ["next dev", "15.4.9", "a/next.config.mjs: Next.js 15.4.9 is not supported. Upgrade it to 15.5"],
    "b/webpack": ["webpack serve", "4.47.0", "b/webpack.config.js: webpack 4.47.0 is not supported. Upgrade it to 5"],
    "c/astro/node_modules/vite": ["astro dev", "4.5.0", "c/astro.config.mjs: Vite 4.5.0 is not supported"],
  };
  const files = { "b/webpack.config.js": "module.exports = {};\n", "c/node_modules/astro/package.json": "{}" };
  for (const [place, [script, version]] of Object.entries(tools)) {
    files[`${place[0]}/package.json`] = manifest(script);
    files[`${place.replace("/", "/node_modules/")}/package.json`] = JSON.stringify({
      name: path.basename(place),
      version,
    });
  }
  const { root, run } = setUp(t, files);
  const before = readFiles(root);
  const [init, doctor] = [await run(3, ["init", "--yes"]), await run(1, ["doctor"])];
  for (const [, , refusal] of Object.values(tools)) {
    assert.ok(init.includes(refusal), init);
    assert.ok(doctor.includes(`✗ ${refusal}`), doctor);
  }
  assert.deepEqual(readFiles(root), before);

  const { engines } = JSON.parse(fs.readFileSync(path.join(root, "node_modules/aponta/package.json"), "utf8"));
  const oldNode = "--import=data:text/javascript,Object.defineProperty(process.versions,'node',{value:'18.20.8'})";
  const said = await run(3, ["init", "--yes"], { env: { ...noAgents, NODE_OPTIONS: oldNode } });
  assert.ok(said.includes(`Node 18.20.8 is not supported. Upgrade it to ${engines.node.slice(2)} or later.`), said);
});

test("init writes no import that the app could not resolve, and nothing outside the project", async (t) => {
  const { box, root } = setUp(t, {});
  const files = { "package.json": manifest("vite"), "vite.config.js": "export default {};\n", "pnpm-lock.yaml": "" };
  const other = box.project(files, { name: "other" });
  const { run } = commandsIn(box, root);
  assert.match(await run(3, ["init", "--yes"], { dir: "../other" }), /pnpm add -D .*\.tgz/);
  assert.match(await run(3, ["init", "--yes"]), /Found no app/);
  writeFiles(root, { "package.json": manifest("vite") });
  fs.symlinkSync(path.join(other, "vite.config.js"), path.join(root, "vite.config.js"));
  assert.match(await run(3, ["init", "--yes"]), /outside the project/);
  assert.equal(fs.readFileSync(path.join(other, "vite.config.js"), "utf8"), files["vite.config.js"]);
});

test("init installs the opencode plugin, and only offers MCP", async (t) => {
  const before = '\uFEFF{\r\n  // mine\r\n  "mcpServers": {\r\n    "other": {} // kept\r\n  },\r\n}';
  const { box, run, read } = setUp(t, {
    "package.json": manifest("vite"),
    ".gemini/settings.json": before,
    ".vscode/mcp.json": "[",
  });
  const said = await run(0, ["init", "--yes"], { env: box.env });
  assert.match(said, /Claude Code is installed[^]*Codex is installed[^]*Restart opencode[^]*--mcp gemini/);
  assert.equal(read(".opencode/plugins/aponta/tui.js"), read("node_modules/aponta/dist/opencode.js"));
  assert.deepEqual(JSON.parse(read(".opencode/tui.json")), { plugin: ["./plugins/aponta/tui.js"] });
  assert.equal(read(".gemini/settings.json"), before);

  await run(0, ["init"], { input: "y\nn\n\n" });
  const server = '{ "command": "node", "args": ["node_modules/aponta/bin/aponta.js", "mcp"] }';
  assert.equal(read(".gemini/settings.json"), before.replace("{} // kept", `{}, // kept\r\n    "aponta": ${server}`));

  assert.match(await run(3, ["init", "--yes", "--mcp", "gemini,cursor,vscode"]), /mcp\.json was left alone.*"servers"/);
  assert.deepEqual(JSON.parse(read(".cursor/mcp.json")).mcpServers.aponta.args.slice(1), [
    "mcp",
    "--root",
    "${workspaceFolder}",
  ]);
  assert.equal(read(".vscode/mcp.json"), "[");
});

test("doctor names each broken link, from a bare app to one that works", async (t) => {
  const box = createSandbox(t);
  const config = 'import react from "@vitejs/plugin-react";\nexport default { plugins: [react()] };\n';
  const root = createApp(box, { files: { "vite.config.ts": config } });
  const { run } = commandsIn(box, root);
  const doctor = (code, env = box.env) => run(code, ["doctor"], { env });
  const broken = async () => (await doctor(1)).match(/^✗.*/gm).join("\n");

  assert.match(await doctor(1, noAgents), /✗ Found none of claude/);
  assert.match(
    await broken(),
    /^✗ Vite.*aponta init.*\n✗ No dev server.*\n✗ opencode.*aponta init.*\n✗ No conversation.*$/,
  );
  await run(0, ["init", "--yes"], { env: box.env });
  const { url, child } = await startVite(box, root);
  await until("the plugin's line", () => child.out.includes("[aponta]"));
  assert.match(await broken(), /^✗ No page.*\n✗ No conversation.*$/);

  const page = await (await launchBrowser(box)).newPage();
  await page.goto(url);
  await page
    .locator("[data-aponta-loc]")
    .last()
    .click({ modifiers: ["Alt"] });
  await startClaude(box, root);
  const healthy = await until("a clean bill of health", () => doctor(0));
  assert.match(healthy, /✓ Claude Code is open[^]*✓ Undo is on/);

  editFile(root, "node_modules/aponta/package.json", '"version": "', '"version": "99');
  assert.match(await broken(), /^✗ .* has aponta 99/);
});
