// A pin is on its note's element, or nowhere.
import assert from "node:assert/strict";
import path from "node:path";
import { after, before, test } from "node:test";
import { editFile } from "../harness/app.mjs";
import { click, pickIn, reload } from "../harness/panel-stage.mjs";
import { clickWith, selectionAfter } from "../harness/picker.mjs";
import { artifacts, createSandbox, until } from "../harness/sandbox.mjs";
import { keepBox, note, openList, pinnedOn, pinOf, rowOf, serveShop } from "./app.mjs";

const box = createSandbox({ after });
let root, visit, begin;

before(async () => ({ root, visit, begin } = await serveShop(box)));

const unpinned = (page, number) => pinOf(page, number).waitFor({ state: "detached" });
const listedAsMissing = (page, number) => rowOf(page, number).getByText("Not on the page now").waitFor();
const offer = (page, name) => page.locator("section", { hasText: name }).locator("button");

test("through scrolling, resizing, hot updates, reloads and routes, in every tab", async (t) => {
  const page = await begin(t);
  await note(page, page.locator(".motto"), "a quieter motto");
  await note(page, offer(page, "Black"), "this one sells out");
  await note(page, page.locator("footer"), "give the year");
  await pinnedOn(page, 3, page.locator("footer"));
  await unpinned(page, 1);
  await page.mouse.wheel(0, -5000);
  await pinnedOn(page, 1, page.locator(".motto"));
  await page.screenshot({ path: path.join(artifacts, "review/pins.png") });

  editFile(root, "src/shop.css", "max-width: 420px;", "max-width: 420px; margin: auto;");
  await page.setViewportSize({ width: 1000, height: 800 });
  await until("the page to be centred", async () => (await page.locator(".motto").boundingBox()).x > 200);
  await pinnedOn(page, 2, offer(page, "Black"));

  // The motto's line and its words both change, which only this tab can follow.
  editFile(root, "src/Home.jsx", '<p className="motto">Fresh leaves', '<hr />\n      <p className="motto">Dry leaves');
  await pinnedOn(page, 1, page.getByText("Dry leaves"));
  await reload(page);
  await pinnedOn(page, 1, page.getByText("Dry leaves"));
  await pinnedOn(page, 2, offer(page, "Black"));
  const other = await visit(t);
  await pinnedOn(other, 2, offer(other, "Black"));

  await page.getByRole("link", { name: "Orders" }).click();
  await unpinned(page, 2);
  await openList(page);
  await click(rowOf(page, 3).getByText("give the year"));
  await pinnedOn(page, 3, page.locator("footer"));
  await page.mouse.wheel(0, -5000);

  // The next offer's button takes the place, and the node, of the one that goes.
  editFile(root, "src/Home.jsx", '      <Offer name="Black" />\n', "");
  await listedAsMissing(page, 2);
  await unpinned(page, 2);
  await reload(page);
  await listedAsMissing(page, 2);
  assert.equal(await pinOf(page, 2).count(), 0);
});

test("not on a twin or another row, under a dialog, or outside its list", async (t) => {
  const page = await begin(t, "settings");
  await note(page, page.locator("label"), "full name");
  await pinnedOn(page, 1, page.locator("label"));
  await page.getByRole("button", { name: "Delete" }).click();
  await unpinned(page, 1);
  await note(page, page.getByText("Are you sure?"), "say what goes");
  await pinnedOn(page, 2, page.getByText("Are you sure?"));
  await page.screenshot({ path: path.join(artifacts, "review/pin-in-dialog.png") });
  await page.keyboard.press("Escape");
  await pinnedOn(page, 1, page.locator("label"));
  await openList(page);
  await listedAsMissing(page, 2);

  await page.getByRole("button", { name: "Switch" }).click();
  await listedAsMissing(page, 1);
  await unpinned(page, 1);
  await page.getByRole("button", { name: "Switch" }).click();
  await pinnedOn(page, 1, page.locator("label"));

  await page.getByRole("link", { name: "Orders" }).click();
  const order = (id) => page.getByText(`Order ${id}`, { exact: true });
  await pickIn(page, order(3));
  await selectionAfter(page, () => clickWith(page, ["Shift"], page.locator("em"), { x: 4, y: 4 }));
  await keepBox(page, "these two");
  await pinnedOn(page, 3, order(3));
  await pinnedOn(page, 3, page.locator("em"));
  // The next page has the same nodes, with the same keys.
  await page.getByRole("button", { name: "Turn the page" }).click();
  await until("the row's pin to go", async () => (await pinOf(page, 3).count()) === 1);
  await page.getByRole("button", { name: "Turn the page" }).click();
  await pinnedOn(page, 3, order(3));
  await page.locator("ul").evaluate((list) => list.scrollBy(0, 20));
  await pinnedOn(page, 3, order(3));
  await page.locator("ul").evaluate((list) => list.scrollBy(0, 60));
  await until("the row's pin to go", async () => (await pinOf(page, 3).count()) === 1);

  await pinOf(page, 3).click();
  await rowOf(page, 3).and(page.frameLocator("aponta-picker iframe").locator("[aria-current=true]")).waitFor();
  assert.deepEqual(page.logged, []);
});
