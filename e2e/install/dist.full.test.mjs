// The tarballs that scripts/dist.mjs writes, and what scripts/publish.mjs makes of them on a registry on loopback.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { allSystems, partOf, readManifest } from "../../scripts/packages.mjs";
import { commandOf, startServer } from "../harness/app.mjs";
import { createSandbox, repo, until } from "../harness/sandbox.mjs";
import { startRegistry } from "./registry.mjs";
import { host, release, releaseForAll, version } from "./release.mjs";

function sizeOf(dir) {
  const files = fs.readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.reduce((sum, file) => sum + fs.statSync(path.join(file.parentPath, file.name)).size, 0);
}

test("nothing in a release depends on a name or runs a script, and a system's tarball fits in 20 MB", async (t) => {
  const box = createSandbox(t);
  const manifests = fs.readdirSync(path.join(release, "parts")).map((name) => readManifest(partOf(release, name)));
  const tarballs = fs.globSync("**/*.tgz", { cwd: release });
  assert.ok(tarballs.includes(`aponta-${version}-${host}.tgz`), String(tarballs));
  for (const name of tarballs) {
    const { code, out, err } = await box.run("publint", ["--strict", path.join(release, name)]);
    assert.equal(code, 0, out + err);
    const unpacked = fs.mkdtempSync(path.join(box.dir, "unpacked-"));
    execFileSync("tar", ["-xzf", path.join(release, name), "-C", unpacked, "--strip-components=1"]);
    manifests.push(readManifest(unpacked));
    t.diagnostic(`${name}: ${(sizeOf(unpacked) / 1e6).toFixed(1)} MB`);
    assert.ok(name.includes("mixed") || sizeOf(unpacked) <= 20e6);
  }
  const risky = manifests.flatMap(Object.keys).filter((key) => /dependencies|scripts/i.test(key));
  assert.deepEqual(risky, []);
});

test("the registry's form", async (t) => {
  const box = createSandbox(t);
  const registry = await startRegistry(box);
  const folder = releaseForAll(box);
  const binaries = allSystems.map((system) => `aponta-${system}`);

  async function publishes(code, said, to = registry) {
    const result = await box.run(process.execPath, [path.join(repo, "scripts/publish.mjs"), folder], { env: to.env });
    assert.equal(result.code, code, result.out + result.err);
    assert.match(result.out + result.err, said);
  }

  await t.test("is not published where someone else has a binary's name and version", async () => {
    const other = await startRegistry(box);
    other.add({ name: binaries[0], version }, () => Buffer.from("not ours"));
    await publishes(1, /has another aponta-linux-x64@/, other);
    assert.deepEqual(other.published, []);
  });

  await t.test("stops at a name that is refused, goes on from there, and ends with the main package", async () => {
    registry.taken.add(binaries[1]);
    await publishes(1, /may not publish[^]*main package was not published/);
    assert.deepEqual(registry.published, [binaries[0]]);
    registry.taken.clear();
    await publishes(0, /is published already/);
    assert.deepEqual(registry.published, [...binaries, "aponta"]);
  });

  for (const manager of ["npm", "pnpm"]) {
    await t.test(`${manager} fetches one binary, and init leads to a stamped page and a daemon`, async (t) => {
      registry.downloads.length = 0;
      const { box, root, aponta } = await install(t, registry, manager);
      assert.deepEqual(registry.downloads.toSorted(), ["aponta", `aponta-${host}`]);
      assert.equal((await aponta(0, "--version")).trim(), version);
      await aponta(0, "init", "--yes");

      const vite = commandOf(path.join(repo, "examples/vite-react"), "vite");
      const { url } = await startServer(box, root, [vite]);
      assert.match(await (await fetch(new URL("main.jsx", url))).text(), /main\.jsx:2:22/);
      await until("the dev server's link", async () => /✓ A dev server is connected/.test(await aponta(1, "doctor")));
    });
  }

  await t.test("a missing binary is explained", async (t) => {
    const { aponta } = await install(t, registry, "npm", "--omit=optional");
    assert.match(await aponta(1, "doctor"), /binary for .* is not installed.*--omit=optional/);
  });
});

async function install(t, { env }, manager, ...args) {
  const box = createSandbox(t);
  const root = box.project({
    ".gitignore": "node_modules\n",
    "package.json": JSON.stringify({ type: "module", scripts: { dev: "vite" } }),
    "index.html": '<script type="module" src="/main.jsx"></script>',
    "main.jsx": "/** @jsxRuntime classic */\nexport const title = <h1>Hello</h1>;\n",
  });
  async function run(code, ...command) {
    const result = await box.run(manager, command, { cwd: root, env });
    assert.equal(result.code, code, result.out + result.err);
    return result.out + result.err;
  }
  await run(0, "add", "-D", "aponta", ...args);
  const separator = manager === "npm" ? ["--no", "--"] : [];
  return { box, root, aponta: (code, ...command) => run(code, "exec", ...separator, "aponta", ...command) };
}
