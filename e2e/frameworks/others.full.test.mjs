// The frameworks that are not React.
import assert from "node:assert/strict";
import { test } from "node:test";
import { mounted, viteConfig } from "./rows.mjs";
import { fixture, get, openRunning, pickOne, placeOf, sharedBrowser, shop, testRows } from "./suite.mjs";
import { editFile } from "../harness/app.mjs";
import { startClaude } from "../harness/claude.mjs";
import { daemonOf } from "../harness/daemon.mjs";
import { send } from "../harness/panel.mjs";
import { pick } from "../harness/picker.mjs";
import { binary, createSandbox, until } from "../harness/sandbox.mjs";

const browser = sharedBrowser();

async function findsTextAndScopedStyle({ t, browser, origin, box, root, row }) {
  const page = await openRunning(t, browser, origin);
  const color = await page.getByText("Choose pro").evaluate((button) => getComputedStyle(button).color);
  assert.equal(color, "rgb(200, 0, 0)");

  const lineOf = (name, text) => placeOf(root, `src/${name}.${row.extension}`, text).replace(/:\d+$/, "");
  async function reportOn(locator, place) {
    await pickOne(page, locator);
    const { report } = await until("the daemon to have this pick", async () => {
      const selection = await daemonOf(box, root).call("selection");
      return selection.message.includes(` at ${place}:`) && selection;
    });
    return report;
  }
  const button = await reportOn(page.getByText("Choose pro"), lineOf("Button", "<button"));
  assert.ok(button.includes(`Text: "Choose pro" — ${lineOf("Card", "Choose")}\n`), button);
  assert.ok(button.includes(`} — ${lineOf("Button", "button {")}\n`), button);
  const heading = await reportOn(page.getByText("Edition").first(), lineOf("Card", "<h2"));
  assert.ok(heading.includes(`Text: "Edition 1" — ${lineOf("Card", "Edition")}\n`), heading);
}

const vue = { extension: "vue", gives: ["chain", "keys", "props"], more: findsTextAndScopedStyle };
const svelte = { modules: "vite", extension: "svelte", gives: ["chain", "sites", "keys"], more: findsTextAndScopedStyle };

testRows(
  [
    {
      name: "Vue",
      ...vue,
      modules: "vite",
      files: {
        ...fixture("vue"),
        ...viteConfig('framework from "@vitejs/plugin-vue"'),
        ...mounted('import { createApp } from "vue"; import Shop from "./Shop.vue"; createApp(Shop).mount("#root");'),
      },
    },
    {
      name: "Nuxt",
      ...vue,
      modules: "nuxt",
      copy: true,
      command: ["nuxt", "dev"],
      readyWhen: /Choose pro/,
      files: {
        ...fixture("vue"),
        "app.vue": '<script setup>import Shop from "./src/Shop.vue";</script><template><Shop /></template>',
        "nuxt.config.js": `import aponta from "aponta/vite";
        export default { compatibilityDate: "2026-01-01", telemetry: false, vite: { plugins: [aponta()] } };`,
      },
    },
    {
      name: "Svelte",
      ...svelte,
      files: {
        ...fixture("svelte"),
        ...viteConfig('{ svelte as framework } from "@sveltejs/vite-plugin-svelte"'),
        ...mounted('import { mount } from "svelte"; import Shop from "./Shop.svelte"; mount(Shop, { target: root });'),
      },
    },
    {
      name: "SvelteKit",
      ...svelte,
      copy: true,
      files: {
        ...fixture("svelte"),
        ...fixture("sveltekit"),
        ...viteConfig('{ sveltekit as framework } from "@sveltejs/kit/vite"'),
      },
    },
    {
      name: "Astro",
      modules: "astro",
      copy: true,
      command: ["astro", "dev"],
      extension: "astro",
      gives: [],
      files: {
        ...fixture("astro"),
        "astro.config.mjs": 'import aponta from "aponta/vite"; export default { vite: { plugins: [aponta()] } };',
      },
      more: findsTextAndScopedStyle,
    },
    {
      name: "Solid",
      modules: "vite",
      gives: ["chain", "props"],
      files: {
        ...shop,
        ...viteConfig('framework from "vite-plugin-solid"'),
        ...mounted(`import { render } from "solid-js/web"; import { Shop } from "./Shop.jsx";
        render(() => <div><p>Running</p><Shop /></div>, root);`),
      },
      async more({ origin }) {
        // React is installed here too. A wrapped element would compile to a reactive thunk, not a direct call.
        const card = await (await fetch(`${origin}/src/Card.jsx`)).text();
        assert.match(card, /insert\(\w+\$\d*, _\$createComponent\(Button/);
      },
    },
    {
      name: "Preact",
      modules: "vite",
      gives: ["chain", "keys", "props"],
      files: {
        ...shop,
        ...viteConfig('framework from "@preact/preset-vite"'),
        ...mounted(`import { render } from "preact"; import { Shop } from "./Shop.jsx";
        render(<div><p>Running</p><Shop /></div>, root);`),
      },
    },
  ],
  browser,
);

test("a page from Go's html/template gives candidates, also after an edit", async (t) => {
  const box = createSandbox(t);
  const root = box.project(fixture("go"));
  const url = "http://localhost:8000";
  const { model } = await startClaude(box, root);
  const daemon = box.start(binary, ["serve", "--origin", url], { cwd: root });
  const tag = await until("the script tag", () => /<script.*/.exec(daemon.out)?.[0]);
  const server = box.start("go", ["run", "-buildvcs=false", ".", tag], { cwd: root, env: { CGO_ENABLED: "0" } });
  await until(
    () => `the Go server: ${server.err}`,
    () => get(url),
    400_000,
  );

  async function messageFor(words) {
    const page = await openRunning(t, browser(), url);
    await pick(page, page.getByText("Talk to sales"));
    await send(page, words);
    await box.reaches(root, "done");
    assert.deepEqual(page.logged, []);
    await page.close();
    return model.turns(words)[0].prompt;
  }
  assert.match(await messageFor("make it bold"), /candidates.*shop\.gohtml:7\b/s);
  editFile(root, "shop.gohtml", "<button", "\n\n<button");
  assert.match(await messageFor("make it wide"), /candidates.*shop\.gohtml:9\b/s);
});
