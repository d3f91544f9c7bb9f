// React under each Vite version and Vite framework.
import assert from "node:assert/strict";
import { reactConfig, spa, viteConfig } from "./rows.mjs";
import { fixture, openRunning, pickOne, placeOf, shop, show, startRow, testRows } from "./suite.mjs";
import { readyFrame } from "../harness/picker.mjs";

const compiler = (target) =>
  `framework({ babel: { plugins: [["babel-plugin-react-compiler", { target: "${target}" }]] } })`;

async function isCompiled({ origin }) {
  assert.match(await (await fetch(`${origin}/src/Card.jsx`)).text(), /compiler-runtime/);
}

async function refusesReports({ origin, root }) {
  for (const file of ["/.env", "/.aponta/report.md", `/@fs${root}/.aponta/report.md?raw`]) {
    assert.equal((await fetch(origin + file)).status, 403, file);
  }
}

const secrets = { ".env": "KEY=1", ".aponta/report.md": "Report" };

testRows([
  {
    name: "Vite 6, React 18",
    modules: "oldest",
    files: { ...spa, ...secrets, ...reactConfig() },
    more: refusesReports,
  },
  {
    name: "Vite 6, React 18 with the compiler",
    modules: "oldest",
    files: { ...spa, ...reactConfig({ call: compiler(18) }) },
    more: isCompiled,
  },
  {
    name: "Vite 7, React 19 with the compiler",
    modules: "vite7",
    files: { ...spa, ...secrets, ...reactConfig({ call: compiler(19) }) },
    more: (app) => Promise.all([isCompiled(app), refusesReports(app)]),
  },
  {
    name: "Vite 8, a base path",
    modules: "vite",
    paths: ["/shop/"],
    files: { ...spa, ...reactConfig({ extra: 'base: "/shop/"' }) },
  },
  {
    name: "Vite 8, bundled dev",
    modules: "vite",
    files: { ...spa, ...reactConfig({ extra: "experimental: { bundledDev: true }" }) },
    readyWhen: /id="root"/,
  },
  {
    name: "React Router",
    modules: "vite",
    copy: true,
    command: ["@react-router/dev", "dev"],
    files: {
      ...shop,
      ...fixture("react-router"),
      ...viteConfig('{ reactRouter as framework } from "@react-router/dev/vite"'),
    },
  },
  {
    name: "TanStack Start",
    modules: "vite",
    copy: true,
    files: {
      ...shop,
      ...fixture("tanstack"),
      ...viteConfig(
        '{ tanstackStart } from "@tanstack/react-start/plugin/vite"; import react from "@vitejs/plugin-react"',
        {
          call: "tanstackStart(), react()",
        },
      ),
    },
    async more({ t, browser, origin, root }) {
      const page = await openRunning(t, browser, origin);
      const { place } = await pickOne(page, page.getByText("Split route"));
      assert.equal(show(place), placeOf(root, "src/routes/index.tsx", "<h1"));
    },
  },
  {
    name: "Astro's React islands",
    modules: "astro",
    copy: true,
    command: ["astro", "dev"],
    files: {
      ...shop,
      ...fixture("astro-islands"),
      "astro.config.mjs": `import react from "@astrojs/react";
        import aponta from "aponta/vite";
        export default { integrations: [react()], vite: { plugins: [aponta()] } };`,
    },
  },
  {
    name: "Storybook beside the app",
    modules: "vite",
    copy: true,
    command: ["storybook", "dev", "--ci", "--port", "6006", "--no-version-updates"],
    paths: ["/iframe.html?id=shop--plans"],
    files: { ...spa, ...fixture("storybook"), ...reactConfig() },
    async more({ t, box, browser, origin, root }) {
      const app = await startRow(box, {}, root);
      const panels = [];
      for (const url of [app.origin, `${origin}/iframe.html?id=shop--plans`]) {
        panels.push(new URL((await readyFrame(await openRunning(t, browser, url))).url()).origin);
      }
      assert.equal(panels[0], panels[1]);
    },
  },
]);
