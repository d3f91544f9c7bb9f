// A project's own Prettier and ESLint pass after `aponta init`, and with reports present. Its build stays the same.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { commandOf, createApp, readFiles, startVite } from "../harness/app.mjs";
import { launchBrowser, openPage } from "../harness/browser.mjs";
import { startClaude } from "../harness/claude.mjs";
import { send } from "../harness/panel.mjs";
import { pick } from "../harness/picker.mjs";
import { createSandbox } from "../harness/sandbox.mjs";

function setUp(t, files, { example = false, modules } = {}) {
  const box = createSandbox(t);
  const root = createApp(box, { example, files, modules });
  for (const name of ["prettier", "eslint", "eslint-plugin-import", "eslint-plugin-simple-import-sort"]) {
    fs.symlinkSync(path.join(import.meta.dirname, "node_modules", name), path.join(root, "node_modules", name));
  }
  async function passes(name, ...args) {
    const { code, out, err } = await box.run(process.execPath, [commandOf(root, name), ...args], { cwd: root });
    assert.equal(code, 0, out + err);
  }
  return { box, root, passes };
}

const manifest = JSON.stringify({ type: "module", scripts: { dev: "vite" }, devDependencies: { aponta: "*" } });

test("prettier --check passes on all that init writes, and on the reports", async (t) => {
  const files = {
    ".prettierrc":
      '{ "useTabs": true, "singleQuote": true, "semi": false, "proseWrap": "always", "endOfLine": "crlf" }',
    "package.json": JSON.stringify({ type: "module", scripts: { dev: "vite & vite src" } }),
    "vite.config.ts": `import react from "@vitejs/plugin-react";
      export default { plugins: [react({ jsxRuntime: "automatic", exclude: [] })] }`,
    ".cursor/mcp.json": '{ "mcpServers": {} }',
  };
  const { box, root, passes } = setUp(t, files, { example: "vite-react" });
  await passes("prettier", "--write", ".");
  await passes("aponta", "init", "--yes", "--mcp", "gemini,cursor,vscode");

  await startClaude(box, root);
  const page = await openPage(await launchBrowser(box), (await startVite(box, root)).url);
  await pick(page, page.getByText("Choose Pro"));
  await send(page, "make it green");
  const { id } = await box.reaches(root, "done");
  for (const name of [`.aponta/${id}/report.md`, ".opencode/plugins/aponta/tui.js", "src/vite.config.mjs"]) {
    assert.ok(fs.existsSync(path.join(root, name)), name);
  }
  await passes("prettier", "--check", ".");
  await passes("prettier", "--check", "**/*.{md,js,json}");
});

test("init leaves the rest of a config as it is if Prettier would have changed it", async (t) => {
  const { root, passes } = setUp(t, { "package.json": manifest, "vite.config.js": "export default {plugins:[ ]}" });
  await passes("aponta", "init", "--yes");
  assert.match(String(readFiles(root)["vite.config.js"]), /^export default {plugins:\[aponta\(\) \]}$/m);
});

test("Tailwind takes no word of the agents' plugins for a class", async (t) => {
  const files = {
    "package.json": JSON.stringify({ ...JSON.parse(manifest), dependencies: { tailwindcss: "*" } }),
    "vite.config.js": `import tailwind from "@tailwindcss/vite";\nexport default { plugins: [tailwind()] };\n`,
    "index.html": '<link rel="stylesheet" href="./app.css"><p class="flex">Hello</p>',
    // tw-animate-css has this class, and the plugins have the word.
    "app.css": '@import "tailwindcss";\n@utility running { animation-play-state: running; }\n',
    ".ignore": "notes",
    "kilo.json": "{}",
    ".pi/settings.json": "{}",
    ".github/extensions/.keep": "",
  };
  const { root, passes } = setUp(t, files, { modules: "e2e/frameworks/styles" });
  async function build() {
    await passes("vite", "build");
    return readFiles(path.join(root, "dist"));
  }
  const before = await build();
  await passes("aponta", "init", "--yes");
  assert.deepEqual(await build(), before);

  assert.match(String(readFiles(root)[".ignore"]), /^notes\n(\..*js\n){4}$/);
  fs.rmSync(path.join(root, ".ignore"));
  assert.notDeepEqual(await build(), before, "without .ignore, the plugins should have changed the build");
});

const rules = {
  alphabetical: { "import/order": ["error", { "newlines-between": "always", alphabetize: { order: "asc" } }] },
  tight: { "import/order": ["error", { "newlines-between": "never" }] },
  simple: { "simple-import-sort/imports": "error" },
};

/** Imports that pass a rule, with "" for a blank line. */
const blocks = {
  alphabetical: [
    ["@vitejs/plugin-react", "vite", "vite-tsconfig-paths"],
    ["path", "", "vite", "", "./local.js"],
    ["node:path", "", "../shared.js"],
    ["./local.js"],
    ["@a/b", "@c/d"],
  ],
  tight: [
    ["path", "vite", "@vitejs/plugin-react", "../shared.js"],
    ["node:path", "./local.js"],
  ],
  simple: [
    ["node:path", "", "@vitejs/plugin-react", "vite", "vite/client", "vite-plugin-x", "", "./local.js"],
    ["@vitejs/plugin-react", "path", "vite"],
    ["node:fs", "node:path"],
  ],
};

test("the import goes where import/order and simple-import-sort want it", async (t) => {
  const settings = Object.entries(rules).map(([name, chosen]) => ({ files: [`${name}-*/*.js`], rules: chosen }));
  const files = {
    "eslint.config.js": `import order from "eslint-plugin-import";
      import simple from "eslint-plugin-simple-import-sort";
      export default [{ plugins: { import: order, "simple-import-sort": simple } }, ...${JSON.stringify(settings)}];`,
  };
  const configs = Object.entries(blocks).flatMap(([rule, lists]) =>
    lists.map((modules, index) => {
      const imports = modules.map((module, at) => module && `import m${at} from "${module}";`).join("\n");
      files[`${rule}-${index}/package.json`] = manifest;
      files[`${rule}-${index}/vite.config.js`] = `${imports}\n\nexport default { plugins: [] };\n`;
      return `${rule}-${index}/vite.config.js`;
    }),
  );
  const { root, passes } = setUp(t, files);
  await passes("eslint", ...configs);
  await passes("aponta", "init", "--yes");
  const edited = readFiles(root);
  for (const config of configs) assert.match(String(edited[config]), /import aponta/, config);
  await passes("eslint", ...configs);
});
