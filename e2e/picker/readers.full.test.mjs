// Who owns an element in Vue, Svelte, Solid and Preact, slots included, and that a reader loads only when it is needed.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { mounted, reactConfig, spa, viteConfig } from "../frameworks/rows.mjs";
import { fixture, get, openRunning, sharedBrowser, startRow } from "../frameworks/suite.mjs";
import { createApp, editFile, readFiles, startVite } from "../harness/app.mjs";
import { closePage, openPage } from "../harness/browser.mjs";
import { startClaude } from "../harness/claude.mjs";
import { send } from "../harness/panel.mjs";
import { leave, pick, readyFrame } from "../harness/picker.mjs";
import { createSandbox, repo } from "../harness/sandbox.mjs";
import { placeIn, show } from "./app.mjs";

const browser = sharedBrowser();
const filesOf = (name) => readFiles(path.join(repo, "e2e/picker", name));

const frameworks = {
  vue: { extension: "vue", key: "2", title: '"Box 2"', state: ["{open: true}", "{password: •••}"] },
  svelte: { extension: "svelte", hasSites: true, key: "2", title: "(getter)" },
  preact: { extension: "jsx", key: "2", title: '"Box 2"', state: ["true"] },
};

test("three frameworks on one page", async (t) => {
  const box = createSandbox(t);
  const files = filesOf("readers");
  const root = createApp(box, { example: false, modules: "e2e/frameworks/vite", files });
  const page = await openPage(browser(), "about:blank");
  t.after(() => closePage(page));
  const readers = [];
  page.on("request", (request) =>
    readers.push(...(/picker\/(react|vue|svelte|preact)-/.exec(request.url())?.slice(1) ?? [])),
  );
  await page.goto((await startVite(box, root)).url);
  await page.locator("#preact em").first().waitFor();
  await readyFrame(page);

  for (const [name, { extension, hasSites, key, title, state }] of Object.entries(frameworks)) {
    await t.test(name, async () => {
      const at = (file, text) => placeIn(root, `src/${file}.${extension}`, text);
      const read = async (tag) => {
        const { elements } = await pick(page, page.locator(`#${name} ${tag}`).nth(1), { position: { x: 3, y: 3 } });
        await leave(page);
        assert.deepEqual([elements[0].framework, elements[0].instance], [name, { index: 2, count: 3 }]);
        return { ...elements[0], names: elements[0].chain.map((owner) => owner.name) };
      };
      readers.length = 0;

      const section = await read("section");
      const [owner] = section.chain;
      assert.deepEqual(
        [show(section.place), section.names, owner.root],
        [at("Box", "<section"), ["Box", "List"], true],
      );
      assert.equal(show(owner.site), hasSites ? at("List", "<Box") : `src/List.${extension}:0:0`);
      assert.deepEqual([owner.key, owner.props?.title, owner.state], [key, title, state]);
      const undrawn = section.undrawn?.map((frame) => `${frame.name} ${frame.site.file}`);
      assert.deepEqual(undrawn, name === "svelte" ? undefined : [`Hint src/Box.${extension}`]);
      assert.equal((await read("b")).chain[0].root, false);

      const lent = await read("em");
      assert.deepEqual([show(lent.place), lent.names, lent.key], [at("List", "<em"), ["List"], undefined]);
      assert.deepEqual(readers, [name]);

      // A chart or a map adds its nodes without the framework.
      const holder = page.locator(`#${name} section`).nth(1);
      await holder.evaluate((node) => node.insertAdjacentHTML("beforeend", "<p><kbd>Drawn by a script</kbd></p>"));
      const [drawn] = (await pick(page, holder.locator("kbd"))).elements;
      await leave(page);
      const owners = drawn.chain.map((one) => `${one.name} ${!!one.root}`);
      assert.deepEqual([drawn.place, owners], [undefined, ["Box false", "List false"]]);
    });
  }
});

/** Starts an app and opens it. `read` picks the element with these words, or the one that a locator finds. */
async function openApp(t, files, row) {
  const app = await startRow(createSandbox(t), { modules: "vite", files, ...row });
  const page = await openRunning(t, browser(), app.origin);
  async function read(target) {
    const locator = typeof target === "string" ? page.getByText(target, { exact: true }).first() : target;
    const { elements } = await pick(page, locator, { position: { x: 3, y: 3 } });
    await leave(page);
    return { ...elements[0], names: elements[0].chain.map(({ name, key }) => (key ? `${name} ${key}` : name)) };
  }
  return { ...app, page, read, runs: () => page.evaluate(() => window.runs) };
}

const solidApp = (options = "") => ({
  ...mounted(""),
  ...filesOf("readers-solid"),
  ...viteConfig('framework from "vite-plugin-solid"', { call: `framework(${options})` }),
});

test("Solid gives its components and their props", async (t) => {
  const { page, read, root, runs } = await openApp(t, solidApp());
  await page.getByText("Loaded late").waitFor();
  const before = await runs();

  const title = await read("Box 2");
  assert.deepEqual([title.framework, title.names], ["solid", ["Title", "Box", "List"]]);
  assert.deepEqual(title.chain[1].props, { id: "2", title: "(getter)", children: "(getter)" });
  assert.deepEqual([title.chain[0].root, (await read("Fixed")).chain[0].root], [true, false]);
  assert.deepEqual((await read("Lent 2")).names, ["List"]);
  const late = await read("Loaded late");
  assert.deepEqual([late.names, late.chain[0].props], [["Late", "List"], { note: "(getter)", wide: "(getter)" }]);
  assert.ok(before > 0);
  assert.equal(await runs(), before);

  await page.getByText("Running").click();
  assert.equal((await read("Box 4")).chain[1].props.id, "4");
  editFile(root, "src/Box.jsx", "<small>Fixed", "\n\n<small>Edited");
  await page.getByText("Edited").first().waitFor();
  const edited = await read(page.locator("section").nth(2));
  assert.deepEqual([edited.names, edited.chain[0].root, edited.chain[0].props.id], [["Box", "List"], true, "2"]);
  editFile(root, "src/Late.jsx", "{props.note}", "Still late");
  assert.deepEqual((await read("Still late")).names, ["Late", "List"]);
  assert.deepEqual(page.logged, []);
});

test("Solid gives its components after hydration", async (t) => {
  const { page, read } = await openApp(t, {
    ...solidApp(),
    "src/main.jsx": `import { hydrate } from "solid-js/web"; import { Page } from "./Page.jsx";
      hydrate(() => <Page />, root);
      document.body.append("Running");`,
    "src/Page.jsx": `import { renderToString } from "solid-js/web"; import { Box } from "./Box.jsx";
      export const Page = () => <main><Box title="Served" /></main>;
      export const html = () => renderToString(() => <Page />);`,
    "vite.config.js": `import solid from "vite-plugin-solid"; import aponta from "aponta/vite";
      async function transformIndexHtml(page, { server }) {
        const { html } = await server.ssrLoadModule("/src/Page.jsx");
        const start = "<script>_$HY = { events: [], completed: new WeakSet(), r: {} }</script>";
        return page.replace('id="root">', () => 'id="root">' + html()) + start;
      }
      export default { plugins: [solid({ ssr: true }), aponta(), { name: "render", transformIndexHtml }] };`,
  });
  assert.equal(await page.locator("section[data-hk]").count(), 1);
  const { names, chain } = await read("Served");
  assert.deepEqual([names, chain[1].props], [["Title", "Box", "Page"], { title: '"Served"' }]);
  assert.deepEqual(page.logged, []);
});

test("Solid without hot reloading gives the chain from file names", async (t) => {
  const { read } = await openApp(t, solidApp("{ hot: false }"));
  assert.deepEqual((await read("Box 2")).names, ["Box", "List", "index"]);
});

const svelteApps = {
  Svelte: {
    ...mounted('import { mount } from "svelte"; import List from "./List.svelte"; mount(List, { target: root });'),
    ...viteConfig('{ svelte as framework } from "@sveltejs/vite-plugin-svelte"'),
  },
  SvelteKit: {
    ...fixture("sveltekit"),
    "src/routes/+page.svelte": '<script>import List from "../List.svelte";</script><List />',
    ...viteConfig('{ sveltekit as framework } from "@sveltejs/kit/vite"'),
  },
};

for (const [name, files] of Object.entries(svelteApps)) {
  test(`${name} gives props and the keys of rows`, async (t) => {
    const copy = name === "SvelteKit";
    const { page, read, root, runs } = await openApp(t, { ...filesOf("readers-svelte"), ...files }, { copy });
    const names = async (words) => (await read(words)).names.filter((owner) => owner !== "+page");
    const before = await runs();

    const [title, box] = (await read("Box pro")).chain;
    assert.deepEqual([title.key, title.props], [undefined, { "...": "(getter)", text: "(getter)", level: "2" }]);
    assert.equal(box.key, "pro");
    const given = { "...": "(getter)", title: "(getter)", tone: '"calm"', children: "function" };
    assert.deepEqual(box.props, given);
    assert.deepEqual((await read("Lent pro")).chain[0].props, { text: "(getter)", level: "3" });
    // Svelte records no use for this one, and its props must not pass for the box's.
    assert.equal((await read("Tinted")).chain[0].props, undefined);
    assert.equal(await runs(), before);

    assert.equal((await read(page.locator("li").nth(1))).key, "pro");
    assert.deepEqual(await names("Row pro"), ["li pro", "List"]);
    assert.deepEqual(await names("Cell pro"), ["Title", "li pro", "List"]);
    assert.deepEqual([(await read("Unkeyed pro")).key, (await read("Object pro")).key], [undefined, undefined]);

    await page.getByText("Running").click();
    editFile(root, "src/Box.svelte", "Tinted", "Edited");
    await page.getByText("Edited").first().waitFor();
    for (const id of ["team", "starter"]) assert.deepEqual(await names(`Box ${id}`), ["Title", `Box ${id}`, "List"]);
    assert.deepEqual((await read("Box team")).chain[1].props, given);
    assert.deepEqual(page.logged, []);
  });
}

test("an app of another framework gets Solid's and Svelte's runtimes as they are", async (t) => {
  const files = { ...spa, ...reactConfig(), "src/other.js": 'import "solid-js/web"; import "svelte/internal/client";' };
  const { origin } = await startRow(createSandbox(t), { modules: "vite", files });
  const served = await get(`${origin}/src/other.js`);
  assert.match(served, /node_modules.*solid-js/);
  assert.doesNotMatch(served, /aponta\/page/);
});

test("a pick in a Pug template names that file", async (t) => {
  const { box, page, read, root } = await openApp(t, {
    ...mounted('import { createApp } from "vue"; import App from "./App.vue"; createApp(App).mount("#root");'),
    ...filesOf("readers-pug"),
    ...viteConfig('framework from "@vitejs/plugin-vue"'),
  });
  const { place, instance, chain } = await read("Written in Pug");
  // The two paragraphs are different tags, so they are not instances of one.
  assert.deepEqual([show(place), instance, chain[0].root], ["src/Note.vue:0:0", undefined, false]);

  const { model } = await startClaude(box, root);
  await pick(page, page.getByText("Written in Pug"));
  await send(page, "make it bold");
  await box.reaches(root, "done");
  assert.match(model.turns("make it bold")[0].prompt, /<p> written in src\/Note\.vue \(line not known\)/);
});

const deepMarkup = "<div><b>Near</b><div><div><div><i>Far</i></div></div></div></div>";
const deepCalls = `h("div", null, [
  h("b", null, "Near"),
  h("div", null, [h("div", null, [h("div", null, [h("i", null, "Far")])])]),
])`;

/** An app that uses one component of an installed package, which draws a near part and a far one. */
const kitApps = {
  Vue: {
    "node_modules/kit/index.js": `import { h } from "vue"; export default { render: () => ${deepCalls} };`,
    "src/App.vue": '<script setup>import Kit from "kit/index.js";</script><template><p>Running</p><Kit /></template>',
    ...mounted('import { createApp } from "vue"; import App from "./App.vue"; createApp(App).mount("#root");'),
    ...viteConfig('framework from "@vitejs/plugin-vue"'),
  },
  Svelte: {
    "node_modules/kit/Kit.svelte": deepMarkup,
    "src/List.svelte": '<script>import Kit from "kit/Kit.svelte";</script><p>Running</p><Kit />',
    ...svelteApps.Svelte,
  },
  Preact: {
    "node_modules/kit/index.js": `import { h } from "preact"; export default () => ${deepCalls};`,
    ...mounted(`import { render } from "preact"; import Kit from "kit/index.js";
      render(<main><p>Running</p><Kit /></main>, root);`),
    ...viteConfig('framework from "@preact/preset-vite"'),
  },
};

for (const [name, files] of Object.entries(kitApps)) {
  test(`in ${name}, a library's component stands only for its near parts`, async (t) => {
    const { read } = await openApp(t, { "node_modules/kit/package.json": '{ "type": "module" }', ...files });
    assert.deepEqual([(await read("Near")).chain[0].root, (await read("Far")).chain[0].root], [true, false]);
  });
}
