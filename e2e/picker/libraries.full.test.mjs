// Elements that MUI, React Aria and antd draw: clones, collections, and rows made from data.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { mounted, reactConfig, spa } from "../frameworks/rows.mjs";
import { fixture, pickOne, sharedBrowser, startRow, visit } from "../frameworks/suite.mjs";
import { editFile } from "../harness/app.mjs";
import { readyFrame } from "../harness/picker.mjs";
import { createSandbox } from "../harness/sandbox.mjs";
import { placeIn, show } from "./app.mjs";

const browser = sharedBrowser();
const box = createSandbox({ after });
let app;
before(async () => {
  const files = { "index.html": spa["index.html"], ...fixture("libraries"), ...reactConfig() };
  app = await startRow(box, { modules: "libraries", files });
});

/** Opens one library's page. Its checks take a locator or an element's words, and name places by their source text. */
async function open(t, name) {
  const page = await visit(t, browser(), `${app.origin}/?${name.toLowerCase()}`);
  await page.locator("main").waitFor();
  await readyFrame(page);
  const at = (text) => text && placeIn(app.root, `src/${name}.jsx`, text);
  const find = (target) => (typeof target === "string" ? page.getByText(target, { exact: true }).last() : target);

  async function expect(target, { written, inside, key, instance }) {
    await t.test(String(target), async () => {
      await find(target).hover();
      await page.evaluate(() => Promise.allSettled(document.getAnimations().map(({ finished }) => finished)));
      const element = await pickOne(page, find(target));
      const placed = element.chain.filter(({ site }) => site);
      const root = placed.findLast((frame) => frame.root);
      const owner = placed.find((frame) => !frame.root);
      const seen = {
        written: show(root?.site ?? element.place),
        inside: inside && show(owner?.site),
        key: root?.key ?? element.key ?? owner?.key,
        instance: element.instance && `${element.instance.index} of ${element.instance.count}`,
      };
      assert.deepEqual(seen, { written: at(written), inside: at(inside), key, instance });
      assert.equal(element.near?.file.endsWith(".html") ?? false, false, "the page's root is never what is near");
    });
  }
  async function inList(opener, checks) {
    await find(opener).click();
    await checks();
    await page.keyboard.press("Escape");
  }
  return { page, expect, inList };
}

test("MUI", async (t) => {
  const { page, expect, inList } = await open(t, "Mui");
  await expect("Tools", { written: '<Tab label="Tools"' });
  await expect("+", { written: "<Button" });
  await expect(page.getByLabel("Height"), { written: '<TextField label="Height"' });
  await expect(page.getByRole("checkbox"), { written: "<Checkbox" });
  await expect("Ripe", { written: "<FormControlLabel" });
  await expect("Rows per page:", { inside: "<TablePagination" });
  await expect("Made by hand", { inside: "<Unstamped" });
  await inList(page.getByLabel("Soil"), () => expect("Clay", { written: "<li", key: "Clay", instance: "2 of 2" }));
  await inList(page.getByText("10", { exact: true }), () =>
    expect("25", { inside: "<TablePagination", key: "25", instance: "2 of 4" }),
  );
  await inList(page.locator("#fruit"), async () => {
    await expect(page.getByRole("option", { name: "Nothing" }), { written: '<MenuItem value=""' });
    await expect("Plum", { written: "<MenuItem key", key: "Plum", instance: "2 of 3" });
    await expect("Fig", { written: '<MenuItem value="fig"' });
  });
});

test("React Aria", async (t) => {
  const { page, expect, inList } = await open(t, "Aria");
  const plum = { written: "<ListBoxItem>", inside: "<ListBox ", key: "plum", instance: "2 of 3" };
  await expect("Plum", plum);
  await expect("Tools", { written: '<Tab id="tools"' });
  await expect("Crop", { written: "<Column" });
  await expect("Fig crop", { written: "<Cell", inside: "<Row", key: "fig", instance: "3 of 3" });
  await inList("Choose soil", () =>
    expect(page.getByRole("option", { name: "Clay" }), { written: '<ListBoxItem id="clay"' }),
  );
  await inList("Actions", async () => {
    await expect("Water", { written: "<Action>" });
    await expect("Graft", { written: "<Action key", key: "Graft", instance: "2 of 2" });
  });
  editFile(app.root, "src/Aria.jsx", "<main>", "<main>\n\n<p>Edited</p>");
  await page.getByText("Edited").waitFor();
  await expect("Plum", plum);
});

test("antd", async (t) => {
  const { page, expect, inList } = await open(t, "Antd");
  await expect("Save", { written: "<Button" });
  await expect(page.getByLabel("Height"), { written: "<Input" });
  await expect("Prune", { written: '<Menu.Item key="prune"', key: "prune" });
  await expect("Reap", { inside: "<Menu items", key: "reap", instance: "2 of 2" });
  await expect("Tools", { inside: "<Tabs", key: "tools", instance: "2 of 2" });
  await expect("7 kg", { written: "<b>", inside: "<Table", instance: "2 of 2" });
  await expect("Plum crop", { inside: "<Table", key: "plum", instance: "2 of 2" });
  await expect("Age", { written: '<Table.Column key="age"', key: "age" });
  await inList(page.locator("#soil"), () => expect("Clay", { written: '<Select.Option value="clay"', key: "clay" }));
  await inList(page.locator("#month"), () =>
    expect("July", { inside: '<Select id="month"', key: "July", instance: "3 of 3" }),
  );
});

test("React 18, whose clones share no stack with their originals", async (t) => {
  const main = `import { Children, cloneElement } from "react";
    import { createRoot } from "react-dom/client";
    const Deep = ({ depth, rows }) => (depth ? <div><Deep depth={depth - 1} rows={rows} /></div> : rows);
    const Choice = ({ children }) => (
      <Deep depth={9} rows={Children.map(children, (child) => cloneElement(child, { value: undefined, ref: null }))} />
    );
    const Option = ({ children }) => <p>{children}</p>;
    const Page = () => <Choice>{["pear", "plum"].map((id) => <Option key={id} value={id}>{id}</Option>)}</Choice>;
    createRoot(root).render(<Page />);`;
  const files = { ...mounted(main), ...reactConfig() };
  const { origin, root } = await startRow(createSandbox(t), { modules: "oldest", files });
  const page = await visit(t, browser(), origin);
  const [option, owner] = (await pickOne(page, page.getByText("plum"))).chain;
  assert.equal(show(option.site), placeIn(root, "src/main.jsx", "<Option"));
  assert.deepEqual([option.key, owner.name], ["plum", "Page"]);
});
