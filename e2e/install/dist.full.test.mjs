// The packages that scripts/dist.mjs writes, installed from a registry on loopback.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { test } from "node:test";
import { commandOf, startServer } from "../harness/app.mjs";
import { createSandbox, repo, until } from "../harness/sandbox.mjs";

const release = path.join(repo, "release");
const host = `aponta-${process.platform}-${process.arch}`;
assert.ok(fs.existsSync(path.join(release, host)), "Run `make dist` or `node scripts/dist.mjs --host` first.");
const names = fs.readdirSync(release).filter((name) => !name.endsWith(".tgz"));
const manifestOf = (name) => JSON.parse(fs.readFileSync(path.join(release, name, "package.json"), "utf8"));
const { version } = manifestOf("aponta");
const tarballOf = (name) => path.join(release, `${name}-${version}.tgz`);

/** Serves release/. `downloads` names the tarballs that were fetched. */
async function startRegistry(box) {
  const downloads = [];
  const server = createServer((request, response) => {
    const [, name, file] = request.url.split("/");
    if (!names.includes(name)) return response.writeHead(404).end("{}");
    const tarball = fs.readFileSync(tarballOf(name));
    if (file) return (downloads.push(name), response.end(tarball));
    const integrity = `sha512-${createHash("sha512").update(tarball).digest("base64")}`;
    const dist = { integrity, tarball: `${url}/${name}/-/${path.basename(tarballOf(name))}` };
    const versions = { [version]: { ...manifestOf(name), dist } };
    response.writeHead(200, { "content-type": "application/json" });
    response.end(JSON.stringify({ name, "dist-tags": { latest: version }, versions }));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  box.defer(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  return { url, downloads };
}

async function install(t, manager, ...args) {
  const box = createSandbox(t);
  const registry = await startRegistry(box);
  const root = box.project({
    ".gitignore": "node_modules\n",
    "package.json": JSON.stringify({ type: "module", scripts: { dev: "vite" } }),
    "index.html": '<script type="module" src="/main.jsx"></script>',
    "main.jsx": "/** @jsxRuntime classic */\nexport const title = <h1>Hello</h1>;\n",
  });
  const env = { npm_config_registry: registry.url, npm_config_audit: "false", npm_config_update_notifier: "false" };
  async function run(code, ...command) {
    const result = await box.run(manager, command, { cwd: root, env });
    assert.equal(result.code, code, result.out + result.err);
    return result.out + result.err;
  }
  await run(0, "add", "-D", "aponta", ...args);
  const separator = manager === "npm" ? ["--no", "--"] : [];
  return { box, root, registry, aponta: (code, ...command) => run(code, "exec", ...separator, "aponta", ...command) };
}

function sizeOf(dir) {
  const files = fs.readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.reduce((sum, file) => sum + fs.statSync(path.join(file.parentPath, file.name)).size, 0);
}

test("every package passes publint, runs no script, and fits in 20 MB with the main one", async (t) => {
  const box = createSandbox(t);
  for (const name of names) {
    const { code, out, err } = await box.run("publint", ["--strict", tarballOf(name)]);
    assert.equal(code, 0, out + err);
    assert.deepEqual([manifestOf(name).scripts, manifestOf(name).dependencies], [undefined, undefined]);
    if (name === "aponta") continue;
    const size = sizeOf(path.join(release, name)) + sizeOf(path.join(release, "aponta"));
    t.diagnostic(`${name} and aponta: ${(size / 1e6).toFixed(1)} MB`);
    assert.ok(size <= 20e6);
    assert.equal(manifestOf("aponta").optionalDependencies[name], version);
  }
  assert.equal(Object.keys(manifestOf("aponta").optionalDependencies).length, 6);
  assert.ok(!fs.existsSync(path.join(release, "aponta/dist/bin")));
});

for (const manager of ["npm", "pnpm"]) {
  test(`${manager} fetches one binary, and init leads to a stamped page and a daemon`, async (t) => {
    const { box, root, registry, aponta } = await install(t, manager);
    assert.deepEqual(registry.downloads.toSorted(), ["aponta", host]);
    assert.equal((await aponta(0, "--version")).trim(), version);
    await aponta(0, "init", "--yes");
    assert.match(await aponta(0, "init"), /Nothing to change/);

    const vite = commandOf(path.join(repo, "examples/vite-react"), "vite");
    const { url } = await startServer(box, root, [vite]);
    assert.match(await (await fetch(new URL("main.jsx", url))).text(), /main\.jsx:2:22/);
    await until("the dev server's link", async () => /✓ A dev server is connected/.test(await aponta(1, "doctor")));
  });
}

test("a missing binary is explained", async (t) => {
  const { aponta } = await install(t, "npm", "--omit=optional");
  assert.match(await aponta(1, "doctor"), /binary for .* is not installed.*--omit=optional/);
});
