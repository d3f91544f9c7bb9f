// The main job from real installs, which prepare.mjs makes.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { sharedBrowser, stampsIn, visit } from "../frameworks/suite.mjs";
import { outputOf, startVite } from "../harness/app.mjs";
import { startClaude } from "../harness/claude.mjs";
import { send } from "../harness/panel.mjs";
import { pick } from "../harness/picker.mjs";
import { artifacts, createSandbox } from "../harness/sandbox.mjs";

const browser = sharedBrowser();

function installedApp(box, name) {
  const source = path.join(artifacts, "install", name);
  assert.ok(fs.existsSync(source), "Run `node e2e/install/prepare.mjs` first, outside the seal.");
  const root = box.project({ ".gitignore": "node_modules\n" });
  fs.cpSync(source, root, { recursive: true, verbatimSymlinks: true });
  return root;
}

for (const name of ["tarball", "git"]) {
  test(`installed from ${name}, a click reaches Claude Code`, async (t) => {
    const box = createSandbox(t);
    const root = installedApp(box, name);
    const { model } = await startClaude(box, root);
    const card = path.join(root, "src/components/Card.tsx");
    model.on("say buy", [{ read: card }, { edit: card, from: "Choose", to: "Buy" }, { say: "Changed." }]);

    const page = await visit(t, browser(), (await startVite(box, root)).url);
    await pick(page, page.getByText("Choose Pro"));
    await send(page, "say buy");
    await page.getByText("Buy Pro").waitFor();
    assert.match(model.turns("say buy")[0].prompt, /<Button> written at src\/components\/Card\.tsx:20:7/);

    const { out } = await box.run("npx", ["--no", "aponta", "requests", "--json"], { cwd: root });
    assert.equal(JSON.parse(out).length, 1);
  });
}

for (const name of ["git-no-go", "git-no-scripts"]) {
  test(`installed from ${name}, it warns once and does nothing`, async (t) => {
    const box = createSandbox(t);
    const root = installedApp(box, name);
    const { url, child } = await startVite(box, root);
    const page = await visit(t, browser(), url);
    await page.getByText("Choose Pro").waitFor();
    assert.deepEqual(stampsIn(await page.content()), []);
    assert.deepEqual(page.logged, []);
    assert.match(
      outputOf(child)
        .match(/\[aponta\].*/g)
        .join("\n"),
      /^.*without being built.*$/,
    );
  });
}
