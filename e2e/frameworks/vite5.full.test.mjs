// Vite 5, which has no environments: its first minor version and its last. Vite 4 is refused.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { mounted, reactConfig, spa, viteConfig } from "./rows.mjs";
import { createRow, fixture, get, reportsBuildErrors, stampsIn, testRows } from "./suite.mjs";
import { commandOf, editFile, outputOf, startVite } from "../harness/app.mjs";
import { createSandbox, until } from "../harness/sandbox.mjs";

const files = { ...spa, ...reactConfig(), ".env": "KEY=1", ".aponta/7f3a/report.md": "Report", "notes.md": "Notes" };

async function refusesReports({ origin, root }) {
  assert.equal((await fetch(`${origin}/notes.md`)).status, 200);
  for (const file of ["/.env", "/.aponta/7f3a/report.md", `/@fs${root}/.aponta/7f3a/report.md?raw`]) {
    assert.equal((await fetch(origin + file)).status, 403, file);
  }
}

async function survivesRestart(app) {
  const { box, root, child } = app;
  editFile(root, "vite.config.js", "aponta()", 'aponta({ lang: "pt" })');
  await until("the new start-up line", () => outputOf(child).includes("Alt+clique"));
  const links = async () => (await box.run("ps", ["-eww", "-o", "args"])).out.split(`attach --root ${root}`).length - 1;
  await until("the old link to end", async () => (await links()) === 1);
  await refusesReports(app);
}

const react = {
  files,
  warns: /Card\.jsx|Alt\+clique/,
  async more(app) {
    await refusesReports(app);
    await reportsBuildErrors(app);
    await survivesRestart(app);
  },
};

testRows([
  { name: "Vite 5.0, React 18", modules: "vite5", ...react },
  { name: "Vite 5.4, React 18", modules: "oldest", command: ["vite5"], ...react },
  {
    name: "Vite 5.0, Vue",
    modules: "vite5",
    extension: "vue",
    gives: ["chain", "keys", "props"],
    files: {
      ...fixture("vue"),
      ...viteConfig('framework from "@vitejs/plugin-vue"'),
      ...mounted('import { createApp } from "vue"; import Shop from "./Shop.vue"; createApp(Shop).mount("#root");'),
    },
  },
  {
    name: "Vite 5.0, Svelte",
    modules: "vite5",
    extension: "svelte",
    gives: ["chain", "sites", "keys"],
    files: {
      ...fixture("svelte"),
      ...viteConfig('{ svelte as framework } from "@sveltejs/vite-plugin-svelte"'),
      ...mounted('import { mount } from "svelte"; import Shop from "./Shop.svelte"; mount(Shop, { target: root });'),
    },
  },
]);

test("the plugin, init and doctor refuse Vite 4 in the same words, and its dev server starts", async (t) => {
  const box = createSandbox(t);
  const manifest = JSON.stringify({ type: "module", scripts: { dev: "vite" } });
  const root = createRow(box, { modules: "vite5", files: { ...files, "package.json": manifest } });
  fs.renameSync(path.join(root, "node_modules/vite4"), path.join(root, "node_modules/vite"));
  const refusal = "Vite 4.5.14 is not supported. Upgrade it to 5 or later.";

  const { url, child } = await startVite(box, root);
  const card = await get(`${url}src/Card.jsx`);
  assert.match(card, /Edition 0/);
  assert.deepEqual(stampsIn(card), []);
  assert.deepEqual(outputOf(child).match(/\[aponta\].*/g), [`[aponta] Turned off for this run. ${refusal}`]);

  const aponta = (...args) => box.run(process.execPath, [commandOf(root, "aponta"), ...args], { cwd: root });
  const init = await aponta("init", "--yes");
  assert.deepEqual([init.code, init.out.includes(refusal)], [3, true], init.out);
  const doctor = await aponta("doctor");
  assert.ok(doctor.out.includes(`✗ vite.config.js: ${refusal}`), doctor.out);
  assert.doesNotMatch(doctor.out, /✓ Vite/);
});
