// The picker takes what the person means, and keeps hold of it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startClaude } from "../harness/claude.mjs";
import { send } from "../harness/panel.mjs";
import { clickWith, leave, moveTo, part, pick, posted, readyFrame, selectionAfter } from "../harness/picker.mjs";
import { until } from "../harness/sandbox.mjs";
import { focusedBox, labelled, marked, sharedApp, shoot, show, typeDraft, typeInBox } from "./app.mjs";

const app = sharedApp();
const at = (text) => app.at("src/intent.jsx", text);
const lineOf = (text) => at(text).split(":")[1];
const textsOf = ({ elements }) => elements.map((element) => element.texts.join(" "));
const chainOf = (element) => element.chain.map(({ name, root }) => (root ? `${name} (root)` : name));

async function read(page, locator, options) {
  const { elements } = await pick(page, locator, options);
  await leave(page);
  return elements[0];
}

function drag(page, from, to) {
  return selectionAfter(page, async () => {
    await page.keyboard.down("Alt");
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(...to, { steps: 3 });
    await page.mouse.up();
    await page.keyboard.up("Alt");
  });
}

test("a label selects its control at the call site, and ↓ reaches the label", async (t) => {
  const page = await app.open(t, "/intent.html");
  await moveTo(page, page.getByText("Delete"));
  await page.keyboard.down("Alt");
  await labelled(page, `Intent › Button intent.jsx:${lineOf("<Button>Delete")}`);
  await marked(page, ".outline", page.getByRole("button", { name: "Delete" }));
  await page.keyboard.up("Alt");

  const only = await read(page, page.getByText("Delete"));
  assert.deepEqual([only.tag, only.chain[0].root, only.instance], ["button", true, undefined]);
  assert.equal(show(only.chain[0].site), at("<Button>Delete"));
  assert.deepEqual((await read(page, page.getByText("Elm"))).instance, { index: 2, count: 2 });
  assert.deepEqual(chainOf(await read(page, page.getByText("Share"))), ["Hinted (root)", "Intent"]);

  assert.equal((await pick(page, page.getByText("12"))).elements[0].role, "tab");
  await focusedBox(page);
  assert.deepEqual(textsOf(await selectionAfter(page, () => page.keyboard.press("ArrowDown"))), ["12"]);
});

test("an icon selects its control, but a field and the parts of a linked card are themselves", async (t) => {
  const page = await app.open(t, "/intent.html");
  const undo = await read(page, page.getByLabel("Undo").locator("svg"));
  assert.deepEqual([show(undo.place), undo.name], [at('<button aria-label="Undo"'), "Undo"]);
  assert.equal((await read(page, page.getByText("Remember"))).tag, "label");
  assert.equal((await read(page, page.getByRole("checkbox"))).tag, "input");
  for (const [words, tag] of [
    ["Card title", "h2"],
    ["Card summary", "p"],
    ["Gardener", "em"],
  ]) {
    assert.equal((await read(page, page.getByText(words))).tag, tag);
  }
});

test("a control has a part only if the pointer was on it, and other icons do not share its tag", async (t) => {
  const page = await app.open(t, "/intent.html");
  const print = page.getByLabel("Print");
  assert.equal(show((await read(page, print.locator("svg"))).part.place), at("<svg aria-hidden"));
  assert.equal((await read(page, page.getByLabel("Redo").locator("svg"))).part, undefined);

  await pick(page, print, { position: { x: 3, y: 3 } });
  await focusedBox(page);
  await selectionAfter(page, () => page.keyboard.press("ArrowDown"));
  const { elements } = await selectionAfter(page, () => page.keyboard.press("ArrowUp"));
  assert.deepEqual([elements[0].name, elements[0].part], ["Print", undefined]);
});

test("an element made at module level has the owners of where it is mounted", async (t) => {
  const page = await app.open(t, "/intent.html");
  const star = await read(page, page.locator("figure svg"), { position: { x: 4, y: 4 } });
  assert.deepEqual([show(star.place), chainOf(star)], [at("<svg"), ["Rating", "Intent"]]);
  const spinner = await read(page, page.locator("progress"));
  assert.deepEqual([chainOf(spinner), spinner.chain[1].key], [["Spinner (root)", "Rating", "Intent"], "busy"]);
});

test("click-through text wins over a canvas behind it, and not over one in front", async (t) => {
  const page = await app.open(t, "/intent.html");
  assert.equal(show((await read(page, page.getByText("Welcome text"))).place), at("<h3"));
  assert.equal((await read(page, page.getByText("A hint"))).tag, "kbd");
  assert.equal((await read(page, page.getByText("Painted over"))).tag, "canvas");
  assert.equal((await read(page, page.locator(".holder"), { position: { x: 5, y: 5 } })).tag, "canvas");
});

test("a chart's click-through label wins over the shape behind it", async (t) => {
  const page = await app.open(t, "/intent.html");
  assert.equal(show((await read(page, page.getByText("75 percent"))).place), at("<text x"));
});

test("a drag takes neither rows that are scrolled away nor what is behind a dialog", async (t) => {
  const page = await app.open(t, "/intent.html");
  const { x, y, width } = await page.locator("#Row").boundingBox();
  assert.deepEqual(textsOf(await drag(page, [x + 5, y - 5], [x + width - 2, y + 250])), ["Row 1", "Row 2", "Row 3"]);
  await leave(page);

  await page.getByText("Open sheet").click();
  assert.deepEqual(textsOf(await drag(page, [5, 5], [900, 400])), ["In the sheet"]);
  await leave(page);

  await page.reload();
  await page.getByText("Open native").click();
  assert.deepEqual((await drag(page, [5, 5], [1200, 700])).elements.map(({ tag }) => tag).join(), "dialog");
  const title = await page.getByText("Native title").boundingBox();
  const again = await drag(page, [title.x - 5, title.y - 5], [title.x + title.width + 5, title.y + title.height + 5]);
  assert.deepEqual(textsOf(again), ["Native title"]);
  assert.equal(await typeInBox(page, "x"), "x");
  await page.keyboard.press("Backspace");
});

test("a pointer that jumps with Alt held picks what it lands on", async (t) => {
  const page = await app.open(t, "/intent.html");
  const [first, second] = [page.getByText("Card title"), page.getByText("Gardener")];
  await page.keyboard.down("Alt");
  await moveTo(page, first);
  await labelled(page, /h2/);
  await page.keyboard.up("Alt");
  await moveTo(page, second);
  await page.keyboard.down("Alt");
  await labelled(page, /em/);
  assert.deepEqual(textsOf(await pick(page, first)), ["Card title"]);
});

test("a click on the breadcrumb keeps the other elements of the selection", async (t) => {
  const page = await app.open(t, "/intent.html");
  await pick(page, page.getByText("Gardener"));
  await selectionAfter(page, () => clickWith(page, ["Shift"], page.getByText("Card title")));
  await part(page, "nav [aria-current=true]").getByText("h2").waitFor();
  const selection = await selectionAfter(page, () => part(page, "nav").getByText("a", { exact: true }).click());
  assert.deepEqual(textsOf(selection), ["Gardener", "Card title Card summary"]);
});

test("an inner list scrolls while the box is open, and outlines stay within it", async (t) => {
  const page = await app.open(t, "/intent.html");
  const scrollToEnd = async (list) => {
    await moveTo(page, list, { x: 10, y: 10 });
    await page.mouse.wheel(0, 500);
    await until("the list to scroll", () => list.evaluate((node) => node.scrollTop === 150));
  };
  await pick(page, page.getByText("Row 1"));
  await (await readyFrame(page)).getByRole("button", { name: "All 16" }).click();
  await marked(page, ".alike", page.getByText("Row 2"));
  await scrollToEnd(page.locator("#Row"));
  await part(page, ".picked").waitFor({ state: "detached" });
  await marked(page, ".alike", page.getByText("Row 8"));
  assert.equal(await part(page, ".alike").count(), 3);
  await shoot(page, "scrolled-list");
  await page.keyboard.press("Escape");
  await part(page, ".shield").waitFor({ state: "hidden" });

  await page.getByText("Open native").click();
  await pick(page, page.getByText("Entry 1"));
  await scrollToEnd(page.locator("#Entry"));
  const both = await selectionAfter(page, () => clickWith(page, ["Shift"], page.getByText("Entry 6"), { x: 2, y: 2 }));
  assert.deepEqual(both.elements.map(({ key }) => key).join(), "1,6");
});

/** Reloads with the late element's data held back. Resolves to a function that lets it through. */
async function reloadWithoutData(page) {
  const data = Promise.withResolvers();
  await page.route("**/intent.html?late", (route) => data.promise.then(() => route.continue()));
  await page.addInitScript(() => {
    // Each search for an element ends by reading the boxes of the tags like it.
    const read = Element.prototype.getClientRects;
    Element.prototype.getClientRects = function () {
      window.searched = true;
      return read.call(this);
    };
  });
  await page.reload();
  return data.resolve;
}

test("an element that loads late is found again after a reload", async (t) => {
  const page = await app.open(t, "/intent.html");
  const late = page.getByText("Loaded late");
  await pick(page, late);
  await typeDraft(page, "too slow");
  const release = await reloadWithoutData(page);
  await page.waitForFunction(() => window.searched);
  release();
  await marked(page, ".picked", late);
  await part(page, "nav").getByText("mark").waitFor();
});

test("it is also pictured after the edit, and its parent does not stand in for it", async (t) => {
  const { model } = await startClaude(app.box, app.root);
  const finish = Promise.withResolvers();
  const file = `${app.root}/src/intent.css`;
  model.on("tint it", [
    { read: file },
    { edit: file, from: ".holder", to: "mark { color: red; }\n.holder" },
    { say: "Tinted.", after: finish.promise },
  ]);
  const page = await app.open(t, "/intent.html");
  await pick(page, page.getByText("Loaded late"));
  await send(page, "tint it");
  await until("the edit", () => page.locator("mark").evaluate((mark) => /255/.test(getComputedStyle(mark).color)));
  const release = await reloadWithoutData(page);
  await (await readyFrame(page)).locator("article").waitFor();
  await page.evaluate(() => (window.searched = false));
  finish.resolve();
  await page.waitForFunction(() => window.searched);
  const { data } = await posted(page, { type: "captured" }, release);
  const all = await (await readyFrame(page)).evaluate(() => window.heard.filter(({ type }) => type === "captured"));
  assert.ok(data);
  assert.equal(all.length, 1);
});
