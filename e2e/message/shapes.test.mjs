// The message for the shapes that real apps have: wrappers round a library, routers, render props and lists.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { createApp, readFiles, startVite } from "../harness/app.mjs";
import { launchBrowser, openPage } from "../harness/browser.mjs";
import { daemonOf } from "../harness/daemon.mjs";
import { leave, moveTo, part, pick } from "../harness/picker.mjs";
import { createSandbox, repo, until } from "../harness/sandbox.mjs";
import { labelled, placeIn } from "../picker/app.mjs";

test("messages in an app built on libraries", async (t) => {
  const box = createSandbox(t);
  const root = createApp(box, { files: readFiles(path.join(repo, "e2e/message/testdata")) });
  fs.renameSync(path.join(root, "kit"), path.join(root, "node_modules/kit"));
  const [{ url }, browser] = await Promise.all([startVite(box, root), launchBrowser(box)]);
  const page = await openPage(browser, url);
  const [main, wrappers, form] = ["page", "ui/wrappers", "ui/form"].map(
    (name) => (text) => placeIn(root, `src/${name}.jsx`, text),
  );

  /** Picks an element, and resolves to what the picker saw and the message's lines about it. */
  async function describe(locator, options) {
    const { elements } = await pick(page, locator, options);
    const { message } = await until("the daemon to have this pick", async () => {
      const preview = await daemonOf(box, root).call("selection");
      return preview.report.includes(`HTML: ${elements[0].html}`) && preview;
    });
    await leave(page);
    return { element: elements[0], lines: message.split("\n").slice(3, -1) };
  }
  const says = async (locator, lines, options) => assert.deepEqual((await describe(locator, options)).lines, lines);

  await t.test("a wrapper round a library's component is named where it is used", async () => {
    const tab = page.getByText("Tools");
    await says(tab, [`<Tab> written at ${main("<Tab>Tools")}`, `  defined at ${wrappers("<Kit.Trigger")}`]);
    await says(page.locator("hr"), [
      `<Divider> written at ${main("<Divider")}`,
      `  defined at ${wrappers("<Kit.Rule")}`,
    ]);
    await page.keyboard.down("Alt");
    await moveTo(page, tab);
    await labelled(page, /^Page › Tab page\.jsx:\d+$/);
    await page.keyboard.up("Alt");
    await part(page, ".pill").waitFor({ state: "hidden" });
  });

  await t.test("so is one that adds a backdrop", async () => {
    const texts = [main("<p>Harvest"), wrappers("<i>Close")].map((place) => place.replace(/:\d+$/, ""));
    const lines = [
      `<Sheet> written at ${main("<Sheet")}`,
      `  defined at ${wrappers("<Kit.Layer")}`,
      `  text found at ${texts.join(", ")}`,
    ];
    await says(page.locator("section"), lines, { position: { x: 5, y: 5 } });
  });

  await t.test("and a wrapper's wrapper, without the insides of what called its render prop", async () => {
    await says(page.getByText("Height"), [
      `<FieldLabel> written at ${main("<FieldLabel")}`,
      `  defined at ${form("<Label")}`,
      `  which renders <Kit.Caption> at ${wrappers("<Kit.Caption")}`,
      `  inside <Field> at ${main("<Field ")}`,
    ]);
  });

  await t.test("a function such as styled() is looked through", async () => {
    await says(page.getByText("Soil"), [
      `<Themed> written at ${main("<Themed")}`,
      `  defined at ${wrappers("<Kit.Caption")}`,
    ]);
  });

  await t.test("a key is as the app wrote it", async () => {
    assert.equal((await describe(page.locator("dd"))).element.key, "price");
  });

  await t.test("a clear layer for a ripple is not picked over its button", async () => {
    const { element } = await describe(page.getByText("Water"));
    assert.deepEqual([element.tag, element.texts], ["button", ["Water"]]);
  });

  await t.test("a component that passes nothing on is no wrapper", async () => {
    await says(page.getByText("Remove"), [
      `<Button> written at ${main("<Button")}`,
      `  defined at ${wrappers("<button")}`,
      `  inside <Remove> at ${main("<Remove")}`,
    ]);
  });

  await t.test("nor is one that only calls a render prop", async () => {
    await says(page.getByText("Ripe"), [
      `<output> written at ${main("<output")}`,
      `  inside <Control> at ${main("<Control")}`,
    ]);
  });

  await t.test("the router is left out, and so is a reset for placeholders", async () => {
    const { element, lines } = await describe(page.getByText("Orchard"));
    assert.deepEqual(lines, [`<h1> written at ${main("<h1")}`]);
    assert.deepEqual(element.rules, []);
  });

  await t.test("an icon in a list has its row's key, and its title is no text", async () => {
    const { element, lines } = await describe(page.locator("li svg").last());
    assert.deepEqual(lines, [`<svg> written at ${main("<svg")}`, `  inside <li key="plum"> at ${main("<li")}; 2 of 2`]);
    assert.deepEqual([element.texts, element.name], [[], "Basket"]);
  });

  await t.test(
    "the avatar or icon by which a control is picked has its own place; a plain label has none",
    async () => {
      const parts = async (locator) => (await describe(locator)).lines.filter((line) => line.includes("clicked on"));
      assert.deepEqual(await parts(page.locator("abbr")), [
        `  clicked on its <Portrait> at ${main("<Portrait")}, defined at ${main("<abbr")}`,
      ]);
      assert.deepEqual(await parts(page.locator("button img")), [`  clicked on its <img> at ${main("<img")}`]);
      assert.deepEqual(await parts(page.getByText("Gardener")), []);
    },
  );

  await t.test("a row may be a fragment", async () => {
    await says(page.locator("time").last(), [
      `<time> written at ${main("<time")}`,
      `  inside <Fragment key="june"> at ${main("<Fragment")}; 2 of 2`,
    ]);
  });
});
