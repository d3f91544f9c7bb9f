// Svelte's places are those of the file on disk, whatever its preprocessors did.
import assert from "node:assert/strict";
import { test } from "node:test";
import { mounted, viteConfig } from "../frameworks/rows.mjs";
import { fixture, openRunning, pickOne, sharedBrowser, startRow } from "../frameworks/suite.mjs";
import { editFile } from "../harness/app.mjs";
import { createSandbox, until } from "../harness/sandbox.mjs";
import { placeIn, show } from "./app.mjs";

const browser = sharedBrowser();

/** Adds a tag like the others, and returns no source map. */
const banner = `{ markup: ({ content }) => ({ code: content.replace("<!-- banner -->", "\\n<h2>Added</h2>") }) }`;
/** For the packages that have no Sass. */
const dropStyles = `{ style: () => ({ code: "h2 { color: green; }" }) }`;

const setups = {
  vitePreprocess: { modules: "preprocess", preprocess: "vitePreprocess({ script: true })" },
  "svelte-preprocess": { modules: "preprocess", preprocess: "sveltePreprocess()", hasPug: true },
  "vite-plugin-svelte 5, on Vite 6": { modules: "oldest", preprocess: dropStyles },
};

function filesFor({ preprocess, hasPug }) {
  const names = hasPug ? ["Shed", "Note"] : ["Shed"];
  const mounts = names.map((name) => `import ${name} from "./${name}.svelte"; mount(${name}, { target: root });`);
  const more = hasPug ? '; import { sveltePreprocess } from "svelte-preprocess"' : "";
  return {
    ...fixture("preprocess"),
    ...mounted(`import { mount } from "svelte"; ${mounts.join("")}`),
    ...viteConfig(`{ svelte, vitePreprocess } from "@sveltejs/vite-plugin-svelte"${more}`, {
      call: `svelte({ preprocess: [${banner}, ${preprocess}] })`,
    }),
    "tsconfig.json": '{ "compilerOptions": { "target": "esnext", "verbatimModuleSyntax": true } }',
  };
}

for (const [name, setup] of Object.entries(setups)) {
  test(name, async (t) => {
    const { root, origin } = await startRow(createSandbox(t), { modules: setup.modules, files: filesFor(setup) });
    const page = await openRunning(t, browser(), origin);
    const read = (words) => pickOne(page, page.getByText(words, { exact: true }));
    const shed = (text) => placeIn(root, "src/Shed.svelte", text);
    async function check() {
      assert.equal(show((await read("Herbs")).place), shed("<h2>Herbs"));
      const seed = await read("Pepper");
      assert.equal(show(seed.place), placeIn(root, "src/Seed.svelte", "<p>"));
      assert.equal(show(seed.chain[0].site), shed('<Seed name="Pepper"'));
      const [row] = (await read("Hoe")).chain;
      assert.deepEqual([show(row.site), row.key], [shed("<section"), "Hoe"]);
    }
    await check();
    assert.equal(show((await read("Added")).place), "src/Shed.svelte:0:0");
    if (setup.hasPug) {
      const { place, instance } = await read("Written in Pug");
      assert.deepEqual([show(place), instance], ["src/Note.svelte:0:0", undefined]);
    }

    editFile(root, "src/Shed.svelte", "<h2>Roots", "<h2>Edited</h2>\n\n<h2>Roots");
    await page.getByText("Edited").waitFor();
    await check();

    // This edit leaves the compiled code as it was, so the component is not replaced.
    await page.getByText("Running 0").click();
    editFile(root, "src/Shed.svelte", "  // Shared", "  // One\n  // Two\n  // Shared");
    await until("the lines to move", async () => show((await read("Herbs")).place) === shed("<h2>Herbs"));
    await check();
    assert.equal(await page.getByRole("button", { name: "Running" }).textContent(), "Running 1");
    await page.reload();
    await check();
    assert.deepEqual(page.logged, []);
  });
}
