// Server components, whose call sites only Next's dev server knows.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { commandOf, createApp, editFile, outputOf, readFiles, startServer } from "../harness/app.mjs";
import { launchBrowser, openPage } from "../harness/browser.mjs";
import { leave, moveTo, pick } from "../harness/picker.mjs";
import { createSandbox, repo, until } from "../harness/sandbox.mjs";
import { labelled, placeIn, show } from "./app.mjs";

const files = {
  ...readFiles(path.join(repo, "e2e/picker/next")),
  "node_modules/icons/package.json": '{ "name": "icons", "type": "module", "main": "index.js" }',
  "node_modules/icons/index.js": `import { createElement } from "react";
    const Icon = () => createElement("svg", { width: 24, height: 24, id: "icon" });
    export const Check = () => createElement(Icon);`,
};

for (const bundler of ["--turbopack", "--webpack"]) {
  test(`server components with ${bundler}`, async (t) => {
    const box = createSandbox(t);
    const root = createApp(box, { example: false, modules: "e2e/frameworks/next", copy: true, files });
    const env = { NEXT_TELEMETRY_DISABLED: "1" };
    const { url, child } = await startServer(box, root, [commandOf(root, "next"), "dev", bundler], env);
    const page = await openPage(await launchBrowser(box), new URL("/shop", url).href);
    const at = (text) => placeIn(root, "src/app/page.jsx", text);
    const chainOf = ({ chain }) => chain.map(({ name, site }) => `${name} ${show(site) ?? ""}`.trim());
    const read = async (locator) => {
      const { elements } = await pick(page, locator);
      await leave(page);
      return elements[0];
    };

    async function check() {
      const row = `Row ${at("<Row")}`;
      const save = await read(page.getByText("Save two"));
      assert.deepEqual(
        [show(save.place), ...chainOf(save)],
        [at("<Comp"), `Button ${at("<Button>Save")}`, row, "Page"],
      );
      assert.deepEqual([save.chain[0].root, save.chain[1].key, save.chain[1].server], [true, "two", true]);
      assert.deepEqual([save.instance, save.chain[1].props], [{ index: 2, count: 3 }, { name: '"two"' }]);

      const counter = await read(page.getByText("Count three"));
      assert.deepEqual(chainOf(counter), [`Counter ${at("<Counter label={")}`, row, "Page"]);
      assert.deepEqual(counter.instance, { index: 3, count: 3 });
      assert.equal(chainOf(await read(page.getByText("Cloned")))[0], `Counter ${at('<Counter label="Cloned')}`);

      const link = await read(page.getByText("A link"));
      assert.deepEqual([link.place, show(link.chain[0].site), link.chain[0].root], [undefined, at("<Link"), true]);
      const image = await read(page.locator("main img"));
      assert.deepEqual([show(image.chain[0].site), image.chain[0].root], [at("<Image"), true]);
      const icon = await read(page.locator("#icon"));
      assert.deepEqual([icon.place, ...chainOf(icon)], [undefined, `Check ${at("<Check")}`, "Page"]);
    }

    await until(
      () => `hydration:\n${page.logged.join("\n")}\n${outputOf(child)}`,
      () => page.getByText("Count one").isVisible(),
    );
    await check();
    const price = await read(page.getByText("Row one"));
    assert.deepEqual([price.chain[0].root, price.rules[0].sheet], [false, "src/app/page.module.css"]);

    const { holders, undrawn, rules } = await read(page.locator("li").first());
    const bought = holders.find(({ tag }) => tag === "button");
    assert.deepEqual(chainOf(bought), [`Button ${at("<Button>Buy")}`, `Row ${at("<Row")}`, "Page"]);
    assert.deepEqual(chainOf({ chain: undrawn }), [`Absent ${at("<Absent")}`]);
    assert.deepEqual([rules[0].condition, rules[0].sheet], ["@media screen", "src/app/page.module.css"]);

    editFile(root, "src/app/page.jsx", "function Button", "\n\n\nfunction Button");
    editFile(root, "src/app/page.jsx", "<main>", "<main>\n<h1>Edited</h1>");
    await page.getByText("Edited").waitFor();
    await check();
    await moveTo(page, page.getByText("Buy one"));
    await page.keyboard.down("Alt");
    await labelled(page, `Row › Button page.jsx:${at("<Button>Buy").split(":")[1]}`);
    assert.deepEqual(page.logged, []);
  });
}
