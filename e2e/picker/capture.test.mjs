// What a selection says of an element, and what it must never say.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { editFile } from "../harness/app.mjs";
import { clickWith, leave, pick, posted, readyFrame, selectionAfter } from "../harness/picker.mjs";
import { until } from "../harness/sandbox.mjs";
import { read, savePicture, sharedApp, show, typeInBox } from "./app.mjs";

const app = sharedApp();
const reading = (text) => app.at("src/reading.jsx", text);
const parts = (text) => app.at("src/parts.jsx", text);
const chainOf = (element) => element.chain.map(({ name, site }) => `${name} ${show(site)}`);

const pictureOf = async (page, locator, position) =>
  (await posted(page, { kind: "before" }, () => clickWith(page, ["Alt"], locator, position))).data;

test("the example's elements have their place, call site and instance", async (t) => {
  const page = await app.open(t);
  const button = await read(page, page.getByText("Choose Pro"));
  assert.deepEqual(button.place, { ...button.place, tag: "Comp" });
  assert.equal(show(button.place), app.at("src/components/ui/button.tsx", "<Comp className"));
  assert.deepEqual(chainOf(button), [
    `Button ${app.at("src/components/Card.tsx", "<Button")}`,
    `Card ${app.at("src/App.tsx", "<Card")}`,
    `App ${app.at("src/main.tsx", "<App")}`,
  ]);
  assert.deepEqual([button.chain[0].root, button.chain[1].key], [true, "pro"]);
  assert.deepEqual(button.instance, { index: 2, count: 3 });
  assert.deepEqual([button.role, button.name, button.chain[0].props.variant], ["button", "Choose Pro", '"primary"']);

  const feature = await read(page, page.getByText("Email alerts"));
  assert.deepEqual(
    [feature.key, feature.chain[0].root, feature.instance],
    ["Email alerts", false, { index: 3, count: 11 }],
  );

  const cloned = await read(page, page.getByText("Account"));
  assert.deepEqual(chainOf(cloned).slice(0, 2), [
    `Button ${app.at("src/components/AccountMenu.tsx", "<Button")}`,
    `AccountMenu ${app.at("src/App.tsx", "<AccountMenu")}`,
  ]);

  await page.getByText("Account").click();
  const item = await read(page, page.getByText("Invoices"));
  assert.deepEqual([item.place, item.instance, item.chain[0].root], [undefined, undefined, true]);
  assert.deepEqual(chainOf(item).slice(0, 2), [
    `Menu.Item ${app.at("src/components/AccountMenu.tsx", '<Menu.Item className="menu-item">Invoices')}`,
    chainOf(cloned)[1],
  ]);
  assert.deepEqual(
    page.logged.filter((line) => !/404/.test(line)),
    [],
  );
});

test("call sites survive memo, lazy, classes, cloning and an edit", async (t) => {
  const page = await app.openReading(t);
  const site = async (text) => show((await read(page, page.getByText(text, { exact: true }))).chain[0].site);
  const check = async () => {
    assert.equal(await site("Compared"), reading("<Compared"));
    assert.equal(await site("Lazy"), reading("<Late"));
    assert.equal(await site("Class"), reading("<Classic"));
    assert.equal(await site("Tab two"), reading('<Tab label="Tab two"'));
  };
  await check();
  assert.equal(await site("Memo"), reading('<Plain words="'));
  await page.getByText("Flip").click();
  assert.equal(await site("Memo"), reading("<Plain words={"));

  const half = await read(page, page.getByText("Second of a pair"));
  assert.deepEqual([show(half.place), half.chain[0].name, half.chain[0].root], [parts("<h4>"), "Pair", false]);

  // The entry file exports nothing, so Vite reloads the page, and the edit may show before it has.
  const reloaded = page.waitForEvent("load");
  editFile(app.root, "src/reading.jsx", "<main>", "<main>\n\n<p>Edited</p>");
  await reloaded;
  await page.getByText("Edited").waitFor();
  await check();
});

test("values are current and cut short, getters do not run, and styles and rules are the element's own", async (t) => {
  const page = await app.openReading(t);
  const counter = page.getByRole("button", { name: "Count" });
  for (const count of ["1", "2"]) {
    await counter.click();
    await page.evaluate(() => (window.getterRan = false));
    assert.deepEqual((await read(page, counter)).chain[0].state, [count, '"loading"']);
  }
  const element = await read(page, counter);
  const { cyclic, trapped, huge, long } = element.chain[0].props;
  assert.equal(cyclic, '{name: "loop", self: {name: "loop", self: {…}}}');
  assert.equal(trapped, "{trap: (getter)}");
  assert.equal(huge, "[7, 7, 7, 7, 7, 7, … 999994 more]");
  assert.ok(long.length < 100);
  assert.equal(await page.evaluate(() => window.getterRan), false);

  assert.equal(element.html, '<button class="note" title="loading">Count 2</button>');
  assert.deepEqual(Object.keys(element.styles).sort(), ["color", "font-weight", "padding"]);
  assert.deepEqual(
    element.rules.map(({ selector, condition, properties }) => [selector, condition, properties]),
    [
      [".note", undefined, ["padding: 4px 8px"]],
      [".note:hover", undefined, ["color: red"]],
      [".note", "@media (min-width: 600px)", ["font-weight: 700"]],
      ["*", undefined, ["box-sizing: border-box"]],
    ],
  );
  assert.match(element.rules[0].sheet, /\/src\/reading\.css$/);
  const field = await read(page, page.locator("#city"));
  assert.deepEqual([field.role, field.name], ["textbox", "City"]);
});

test("an element with no stamp, or no framework, still gives a selection", async (t) => {
  const page = await app.openReading(t);
  const raw = await read(page, page.getByText("Raw markup"));
  assert.deepEqual([raw.place, show(raw.near), raw.texts], [undefined, reading("<section"), ["Raw markup"]]);
  const owners = raw.chain.map(({ name, root }) => `${name} ${!!root}`);
  assert.deepEqual(owners, ["Reading false"]);
  const plain = (await pick(page, page.getByText("No framework"))).elements[0];
  assert.deepEqual(
    [plain.place, plain.framework, plain.html],
    [undefined, undefined, "<address>No framework</address>"],
  );
  await (await readyFrame(page)).getByText("no known line").waitFor();
});

test("nothing planted in fields, props, state, attributes, storage or the URL gets out", async (t) => {
  /** Fills the form and picks it and its echo, with every planted value made from `mark`. */
  async function plant(mark) {
    const page = await app.open(t, "/private.html");
    await page.addInitScript((word) => (window.mark = word), mark);
    await page.goto(`${app.url}private.html?code=${mark}-query#access=${mark}-hash`);
    await page.getByLabel("Name").fill(`${mark}-typed`);
    await posted(page, { type: "page" }, () => page.getByText("Fail").click());
    assert.ok((await page.locator("form").innerText()).includes(`${mark}-query`), "the page shows what was planted");
    const picture = await pictureOf(page, page.locator("form"), { x: 1200, y: 70 });
    return { page, picture };
  }

  const other = await plant("CANRAY");
  await leave(other.page);
  await other.page.close();
  const { page, picture } = await plant("CANARY");
  savePicture("private", picture);
  assert.ok(picture === other.picture, "the screenshot does not depend on the planted values");

  for (const locator of [page.getByText("You typed"), page.getByLabel("Password"), page.locator("a")]) {
    await leave(page);
    await pick(page, locator);
  }
  const selection = await selectionAfter(page, () => clickWith(page, ["Shift"], page.locator("h1")));
  assert.match(selection.elements[1].chain[0].props.account, /name: "the shop"/);
  assert.deepEqual(selection.page.failedFetches.map(({ path }) => path).sort(), ["/api/save", "/api/•••"]);
  assert.match(JSON.stringify(selection.elements[1].rules), /--note: \\"•••.*--key: \\"•••/);
  const heard = await (await readyFrame(page)).evaluate(() => window.heard.flatMap((m) => m.selection?.elements ?? []));
  assert.ok(heard.some(({ holders }) => holders?.some(({ chain }) => chain[0].key === "•••")));
  assert.ok(heard.some(({ attributes }) => attributes?.title === "•••"));
  assert.ok(heard.some(({ undrawn }) => undrawn?.[0].name === "Nothing"));
  assert.match(selection.page.errors.join(), /Saving ••• failed at \/api\/save/);
  const panel = await readyFrame(page);
  assert.doesNotMatch(
    JSON.stringify(await panel.evaluate(() => window.heard.map((m) => ({ ...m, data: 0 })))),
    /CANARY/,
  );

  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await typeInBox(page, "tidy this form");
  await until("a report", async () => {
    await panel
      .getByRole("button", { name: "Copy instead of sending" })
      .click({ timeout: 3000 })
      .catch(() => {});
    return (await app.box.list(app.root, "requests")).length;
  });
  const written = [path.join(app.root, ".aponta"), app.box.home].flatMap((dir) =>
    fs
      .readdirSync(dir, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && /aponta/.test(entry.parentPath))
      .map((entry) => fs.readFileSync(path.join(entry.parentPath, entry.name), "latin1")),
  );
  assert.ok(written.filter((text) => text.includes("Settings for")).length >= 2, "the report and the store were read");
  assert.ok(written.every((text) => !text.includes("CANARY")));
});
