// What a selection says towards "why is this empty?": the components that drew nothing, and the clicks that led here.
import assert from "node:assert/strict";
import { test } from "node:test";
import { leave, pick } from "../harness/picker.mjs";
import { until } from "../harness/sandbox.mjs";
import { read, sharedApp, show } from "./app.mjs";

const app = sharedApp();
const at = (text) => app.at("src/missing.jsx", text);

test("components that drew nothing are named, and so are the elements in props", async (t) => {
  const page = await app.open(t, "/missing.html");
  const { undrawn, chain } = await read(page, page.locator("p"));
  assert.deepEqual(
    undrawn.map(({ name, site }) => [name, show(site)]),
    [
      ["Guard", at("<Guard>")],
      ["DeleteUser", at("<DeleteUser ")],
    ],
  );
  assert.deepEqual([chain[0].props.icon, chain[0].props.children], ["<Mark>", "[<Guard>, <Mark>]"]);
});

test("flags, settings, empty values and words that only contain a typed one are not masked", async (t) => {
  const page = await app.open(t, "/missing.html");
  await page.evaluate(() => (document.cookie = "content_layout=centered"));
  const { session, layout, isOpen, align } = (await read(page, page.locator("p"))).chain[0].props;
  assert.deepEqual([session, layout, isOpen], ["null", '"centered"', "true"]);
  assert.equal(align, '"items-start •••"');
});

test("clicks keep their places after their elements are gone, and picks are not among them", async (t) => {
  const page = await app.open(t, "/missing.html");
  await read(page, page.locator("p"));
  await page.getByText("Start").evaluate((node) => void (window.started = new WeakRef(node)));
  await page.getByText("Start").click();
  await page.getByText("Press").click();
  await page.getByRole("button", { name: "Continue" }).press("Enter");
  await page.getByText("Finish").click();
  const { clicks } = (await pick(page, page.getByText("Done"))).page;
  assert.deepEqual(
    clicks.map(({ name, place }) => [name, show(place)]),
    [
      ["Button", at("<Button onClick={next}>Start")],
      ["h2", at("<h2")],
      ["Button", at("<Button onClick={next}>Continue")],
      ["Button", at("<Button onClick={next}>Finish")],
    ],
  );
  await leave(page);
  await until("the first button to be collected", async () => {
    await page.requestGC();
    return page.evaluate(() => !window.started.deref());
  });
});

test("a click before any pick has the place of its control, though that is unmounted at once", async (t) => {
  const page = await app.open(t, "/missing.html");
  await page.getByText("Start").click();
  const [{ place }] = (await pick(page, page.getByText("Press"))).page.clicks;
  // The call site is known only if React's reader arrived between the press and the release.
  assert.ok([at("<button onClick"), at("<Button onClick")].includes(show(place)), show(place));
});

test("an app that routes by the fragment has its route given, without its query or a token", async (t) => {
  const page = await app.open(t, "/intent.html");
  for (const [fragment, route] of [
    ["#/orders/7?filter=overdue", "/intent.html#/orders/7"],
    ["#/reset/Zq81kk0p/confirm", "/intent.html#/reset/•••/confirm"],
    ["#code=plain", "/intent.html"],
  ]) {
    await page.evaluate((hash) => (location.hash = hash), fragment);
    assert.equal((await pick(page, page.getByText("Card title"))).page.route, route);
    await leave(page);
  }
});
