// Who owns an element in Vue, Svelte and Preact, slots included, and that a reader loads only when it is needed.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { createApp, readFiles, startVite } from "./harness/app.mjs";
import { launchBrowser, openPage } from "./harness/browser.mjs";
import { leave, pick, readyFrame } from "./harness/picker.mjs";
import { createSandbox, repo } from "./harness/sandbox.mjs";
import { placeIn, show } from "./picker/app.mjs";

const frameworks = {
  vue: { extension: "vue", key: "2", title: '"Box 2"', state: ["{open: true}", "{password: •••}"] },
  svelte: { extension: "svelte", hasSites: true },
  preact: { extension: "jsx", key: "2", title: '"Box 2"', state: ["true"] },
};

test("three frameworks on one page", async (t) => {
  const box = createSandbox(t);
  const files = readFiles(path.join(repo, "e2e/picker/readers"));
  const root = createApp(box, { example: false, modules: "e2e/frameworks/vite", files });
  const page = await openPage(await launchBrowser(box), "about:blank");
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
      assert.equal((await read("b")).chain[0].root, false);

      const lent = await read("em");
      assert.deepEqual([show(lent.place), lent.names, lent.key], [at("List", "<em"), ["List"], undefined]);
      assert.deepEqual(readers, [name]);
    });
  }
});
