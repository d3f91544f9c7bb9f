// Before and After on a card, under Vite.
import assert from "node:assert/strict";
import { after, before, beforeEach, test } from "node:test";
import { createApp, editFile, startVite } from "../harness/app.mjs";
import { gate } from "../harness/model.mjs";
import { click, inspect } from "../harness/panel-stage.mjs";
import { createSandbox, until } from "../harness/sandbox.mjs";
import { ask, cardIn, COLOURS, followUp, pageIs, press, stageResults } from "./result.mjs";

const { red, green, blue, yellow } = COLOURS;
const box = createSandbox({ after });
const [SHOP, SHEET, THEME] = ["src/Shop.tsx", "src/shop.css", "src/theme.ts"];
const files = {
  "src/main.tsx": `import { createRoot } from "react-dom/client";
import { Shop } from "./Shop";
import "./shop.css";
import "./theme";
createRoot(document.getElementById("root")!).render(<Shop />);`,
  [SHOP]: `export function Shop() {
  return (
    <main>
      <h1 style={{ background: "${red}" }}>Orchard, the shop with a heading as wide as the page</h1>
      <button>Buy</button>
      <mark>Offer</mark>
    </main>
  );
}`,
  [SHEET]: `button, mark { display: block; margin: 150px; } button { background: ${red}; } mark { background: var(--mark); }`,
  [THEME]: `document.body.style.setProperty("--mark", "${red}");`,
};
let root, app;

before(async () => {
  root = createApp(box, { files });
  app = await stageResults(box, root, (await startVite(box, root)).url, files);
});

beforeEach(() => app.restore());

const heading = (page) => page.getByRole("heading", { name: "Orchard" });

function turns(locator, colour) {
  const wanted = `rgb(${[...Buffer.from(colour.slice(1), "hex")].join(", ")})`;
  const now = () => locator.evaluate((element) => getComputedStyle(element).backgroundColor);
  return until(`the colour ${colour}`, async () => (await now()) === wanted);
}

/** Headless Chromium never hides a tab. */
function setHidden(page, hidden) {
  return page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);
}

test("After waits for the last of a slow agent's edits, and a later save is only a follow-up's Before", async (t) => {
  const page = await app.open(t);
  const [second, served] = [gate(), gate()];
  app.model.on("Go green", [...app.edit(SHOP, red, yellow), ...app.edit(SHOP, yellow, green, second)]);
  await ask(page, heading(page), "Go green");
  await turns(heading(page), yellow);
  await page.route("**/Shop.tsx*", (route) => served.then(() => route.continue()));
  second.open();
  await app.ended("Go green");
  await pageIs(page, ({ updating }) => updating);
  served.open();
  assert.deepEqual(await app.pictured(page, "Go green"), { before: "red", after: "green" });

  const figures = cardIn(page, "Go green").locator(".figure");
  await until(
    "the wide pictures to take the card's width",
    async () => (await figures.last().boundingBox()).width > 320,
  );
  for (const figure of await figures.all()) {
    const [label, image] = await Promise.all([".label", "img"].map((part) => figure.locator(part).boundingBox()));
    assert.ok(label.y + label.height <= image.y, "the label is clear of the picture");
  }
  await inspect(page, "wide-pictures");
  await click(figures.first());
  await until("them to be near their true size", async () => (await figures.last().boundingBox()).width >= 1000);
  await inspect(page, "wide-pictures-enlarged");

  editFile(root, SHOP, green, blue);
  await turns(heading(page), blue);
  app.model.on("Now yellow", app.edit(SHOP, blue, yellow));
  await followUp(page, "Go green", "Now yellow");
  assert.deepEqual(await app.pictured(page, "Now yellow"), { before: "blue", after: "yellow" });
  await press(page, "Now yellow", "Undo");
  await turns(heading(page), blue);
  await press(page, "Now yellow", "Redo");
  await turns(heading(page), yellow);
  assert.deepEqual(await app.picturesOf(page, "Go green"), { before: "red", after: "green" });
  assert.deepEqual(await app.picturesOf(page, "Now yellow"), { before: "blue", after: "yellow" });
});

test("a queued request's Before has the earlier request's edit, which only a style sheet brought", async (t) => {
  const page = await app.open(t);
  const [first, second] = [gate(), gate()];
  app.model.on("First green", app.edit(SHEET, red, green, first));
  app.model.on("Then blue", app.edit(SHEET, green, blue, second));
  await ask(page, page.getByText("Buy"), "First green");
  await ask(page, page.getByText("Buy"), "Then blue");
  first.open();
  assert.deepEqual(await app.pictured(page, "First green"), { before: "red", after: "green" });
  second.open();
  assert.deepEqual(await app.pictured(page, "Then blue"), { before: "green", after: "blue" });
  await inspect(page, "small-pictures");
});

test("After follows a full reload, and comes from the tab that asked once that is in view", async (t) => {
  const [page, other] = [await app.open(t), await app.open(t)];
  app.model.on("Theme it", app.edit(THEME, red, green));
  await ask(page, page.getByText("Offer"), "Theme it");
  assert.deepEqual(await app.pictured(page, "Theme it"), { before: "red", after: "green" });

  const editing = gate();
  app.model.on("While away", app.edit(SHOP, red, blue, editing));
  await ask(page, heading(page), "While away");
  await other.addStyleTag({ content: `h1 { background: ${yellow} !important }` });
  await setHidden(page, true);
  editing.open();
  await app.ended("While away");
  await turns(heading(page), blue);
  await cardIn(other, "While away").getByRole("button", { name: "Undo" }).waitFor();
  assert.deepEqual(await app.picturesOf(page, "While away"), { before: "red" });
  await setHidden(page, false);
  assert.deepEqual(await app.pictured(page, "While away"), { before: "red", after: "blue" });
});

test("there is no After from another route, nor once the user has saved", async (t) => {
  const page = await app.open(t);
  const editing = gate();
  app.model.on("Elsewhere", app.edit(SHOP, red, green, editing));
  await ask(page, heading(page), "Elsewhere");
  await page.evaluate(() => history.pushState({}, "", "/other"));
  editing.open();
  await app.ended("Elsewhere");
  await turns(heading(page), green);
  editFile(root, SHOP, green, blue);
  await turns(heading(page), blue);
  const answered = page.waitForResponse("**/api/captured");
  await page.evaluate(() => history.pushState({}, "", "/"));
  await answered;

  app.model.on("Back again", app.edit(SHOP, blue, yellow));
  await ask(page, heading(page), "Back again");
  await app.pictured(page, "Back again");
  assert.deepEqual(await app.picturesOf(page, "Elsewhere"), { before: "red" });
});
