// The package as installed: its command, its search for the binary, and its exports.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { installAponta } from "../harness/app.mjs";
import { createSandbox, repo, until, writeFiles } from "../harness/sandbox.mjs";

const { version } = JSON.parse(fs.readFileSync(path.join(repo, "package.json"), "utf8"));
const system = `${process.platform}-${process.arch}`;

function installed(t) {
  const box = createSandbox(t);
  const root = box.project({ "package.json": "{}" });
  installAponta(root);
  const own = path.join(root, "node_modules/aponta");
  const command = path.join(own, "bin/aponta.js");
  return {
    box,
    root,
    own,
    command,
    node: (args, options) => box.run(process.execPath, args, { cwd: root, ...options }),
  };
}

/** An environment in which a shell script runs as the binary. */
function scripted(root, script) {
  const file = path.join(root, "binary");
  fs.writeFileSync(file, `#!/bin/sh\n${script}`, { mode: 0o755 });
  return { APONTA_BINARY: file };
}

test("the command passes on arguments, input, output and the exit code", async (t) => {
  const { root, own, command, node } = installed(t);
  const env = scripted(root, 'echo "$1|$(cat)|$APONTA_PACKAGE|$APONTA_NODE"; echo problem >&2; exit 7');
  assert.deepEqual(await node([command, `"a" & $b`], { env, input: "typed" }), {
    code: 7,
    out: `"a" & $b|typed|${own}|${process.execPath}\n`,
    err: "problem\n",
  });
});

test("the command passes signals both ways", async (t) => {
  const { box, root, command } = installed(t);
  for (const [trap, ending] of [
    ['trap "exit 9" TERM', [9, null]],
    [":", [null, "SIGTERM"]],
  ]) {
    const env = scripted(root, `${trap}; echo started; while :; do sleep 0.05; done`);
    const child = box.start(process.execPath, [command], { env });
    await until("the script to start", () => child.out);
    child.kill("SIGTERM");
    assert.deepEqual(await child.closed, ending);
  }
});

test("a signal that comes just as the binary starts ends it too", async (t) => {
  const { root, command, node } = installed(t);
  writeFiles(root, {
    "signal.cjs": `const processes = require("node:child_process");
      const { spawn } = processes;
      processes.spawn = (...args) => {
        const child = spawn(...args);
        process.kill(process.pid, "SIGTERM");
        return child;
      };`,
  });
  const env = scripted(root, "sleep 10 <&- >&- 2>&-; echo left running");
  assert.deepEqual(await node(["--require", "./signal.cjs", command], { env }), { code: null, out: "", err: "" });
});

test("the binary is found in its platform's package, and each absence is explained", async (t) => {
  const { root, own, command, node } = installed(t);
  const platform = path.join(root, "node_modules", `aponta-${system}`);
  async function fails(message) {
    const { code, err } = await node([command, "--version"]);
    assert.match(err, message);
    assert.equal(code, 1);
  }

  fs.renameSync(path.join(own, "dist/bin", system), path.join(own, "dist/bin/win32-arm64"));
  await fails(new RegExp(`is for win32-arm64, but this system is ${system}`));

  fs.renameSync(path.join(own, "dist/bin/win32-arm64"), path.join(root, "bin"));
  await fails(/not installed\. Install again without --omit=optional/);

  writeFiles(platform, { "package.json": '{ "version": "0.0.1" }' });
  fs.renameSync(path.join(root, "bin"), path.join(platform, "bin"));
  await fails(/is version 0\.0\.1, but aponta is/);

  writeFiles(platform, { "package.json": JSON.stringify({ version }) });
  assert.ok((await node([command, "--version"])).out.includes(version));
});

const uses = `const config = {};
  new ApontaPlugin().apply({ options: {}, hooks: { watchRun: { tap() {} } } });
  console.log(aponta().name, withAponta(config) === config);`;

const consumers = {
  "use.mjs": `import aponta from "aponta/vite";
    import { withAponta } from "aponta/next";
    import { ApontaPlugin } from "aponta/webpack";
    ${uses}`,
  "use.cjs": `const aponta = require("aponta/vite");
    const { withAponta } = require("aponta/next");
    const { ApontaPlugin } = require("aponta/webpack");
    ${uses}`,
};

test("the exports load from ESM and CommonJS, and warn once when the package is not built", async (t) => {
  const { root, own, command, node } = installed(t);
  writeFiles(root, consumers);
  for (const file of Object.keys(consumers))
    assert.deepEqual(await node([file]), { code: 0, out: "aponta true\n", err: "" });

  fs.rmSync(path.join(own, "dist"), { recursive: true });
  for (const file of Object.keys(consumers)) {
    const { out, err } = await node([file]);
    assert.equal(out, "aponta true\n");
    assert.match(err, /^\[aponta\] .*without being built.*\n$/);
  }
  const { code, err } = await node([command], { env: { LANG: "pt_BR.UTF-8" } });
  assert.match(err, /sem ser compilada/);
  assert.equal(code, 1);
});

test("the types fit a config, and refuse a wrong option", async (t) => {
  const { box, root } = installed(t);
  fs.symlinkSync(path.join(repo, "node_modules/vite"), path.join(root, "node_modules/vite"));
  writeFiles(root, {
    "config.mts": `import aponta, { type Options } from "aponta/vite";
      import { withAponta } from "aponta/next";
      import { ApontaPlugin } from "aponta/webpack";
      import { defineConfig } from "vite";
      const options: Options = { daemon: "external", port: 4700 };
      defineConfig({ plugins: [aponta(options)] });
      withAponta({ basePath: "/shop" }, options).basePath.length;
      // @ts-expect-error
      new ApontaPlugin({ port: "80" });`,
  });
  const args = "--noEmit --strict --skipLibCheck --module nodenext config.mts".split(" ");
  const { code, out } = await box.run(path.join(repo, "node_modules/.bin/tsc"), args, { cwd: root });
  assert.equal(code, 0, out);
});
