// The words that a selection holds: which are visible, which tags hold them, and in what language.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pick } from "../harness/picker.mjs";
import { read, sharedApp, show } from "./app.mjs";

const app = sharedApp();
const at = (text) => app.at("src/words.jsx", text);
const corner = { position: { x: 4, y: 4 } };

test("a text in a descendant has its tag, key and call sites", async (t) => {
  const page = await app.open(t, "/words.html");
  const { texts, holders } = await read(page, page.locator("article"), corner);
  assert.deepEqual(texts, ["Own words", "Popular", "Backups", "Alerts"]);
  assert.deepEqual(
    holders.map(({ text, tag, place, key, chain }) => [
      text,
      tag,
      show(place),
      key,
      chain.map(({ site }) => show(site)),
    ]),
    [
      [1, "em", at("<em>"), undefined, [at("<Badge>"), at("<Plan ")]],
      [2, "li", at("<li "), "Backups", [at("<Plan ")]],
      [3, "li", at("<li "), "Alerts", [at("<Plan ")]],
    ],
  );
  assert.ok(holders.every(({ chain }) => chain.every(({ props, state }) => !props && !state)));
});

test("invisible text is neither among the texts nor in the HTML", async (t) => {
  const page = await app.open(t, "/words.html");
  const shown = await page.locator("#unseen").evaluate((node) => node.textContent.match(/Shown.*/g));
  const { texts, html } = await read(page, page.locator("#unseen"), corner);
  assert.equal(shown.length, 8);
  assert.deepEqual(texts, shown);
  assert.match(html, /<canvas width="40" height="10"><!--invisible text--><\/canvas>.*Shown again/);
  assert.doesNotMatch(html, /Hidden/);
});

test("a label for screen readers gives the name and no text", async (t) => {
  const page = await app.open(t, "/words.html");
  const { name, texts } = await read(page, page.locator("#close"), { position: { x: 2, y: 2 } });
  assert.deepEqual([name, texts], ["Close the plan", ["×"]]);
});

test("attributes that show words, set a state or do no harm are given", async (t) => {
  const page = await app.open(t, "/words.html");
  const coupon = await read(page, page.locator("#coupon"));
  assert.deepEqual(coupon.attributes, { placeholder: "Coupon code", title: "From your letter", disabled: "" });
  assert.match(coupon.html, / maxlength="12" data-owner="•••"/);
  const { html } = await read(page, page.locator("#volume"));
  assert.match(html, / min="10" max="1000" step="5" .*value="•••"/);
});

test("the language is that of most of the page", async (t) => {
  const page = await app.open(t, "/words.html");
  assert.equal((await pick(page, page.getByText("Français"))).page.lang, "pt-BR");
});
