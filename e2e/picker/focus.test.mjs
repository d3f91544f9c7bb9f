// A request that ends in the background must not take the keyboard from whatever the user is typing.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { startClaude } from "../harness/claude.mjs";
import { gate } from "../harness/model.mjs";
import { boxOf, send } from "../harness/panel.mjs";
import { leave, pick, posted } from "../harness/picker.mjs";
import { sharedApp } from "./app.mjs";

const app = sharedApp();

test("the keyboard stays where it is when a request ends", async (t) => {
  const { model } = await startClaude(app.box, app.root);
  const page = await app.open(t);
  await page.evaluate(() => document.querySelector("header").append(document.createElement("input")));

  /** Sends a request, starts typing with `begin`, lets the request end, and types on. */
  async function typeAcrossAnEnding(name, begin) {
    const ending = gate();
    const sheet = path.join(app.root, "src/styles.css");
    model.on(name, [{ read: sheet }, { edit: sheet, from: ".hint {", to: `/* ${name} */\n.hint {`, after: ending }]);
    await pick(page, page.getByText("Choose Pro"));
    const panel = await send(page, name);
    await begin();
    await page.keyboard.type("before");
    await posted(page, { type: "captured" }, () => ending.open());
    await page.keyboard.type(" after");
    return panel;
  }

  const panel = await typeAcrossAnEnding("first", async () => {
    await pick(page, page.getByText("Choose Starter"));
    await page.waitForFunction(() => document.activeElement.localName === "aponta-picker");
  });
  assert.equal(await boxOf(panel).inputValue(), "before after");
  await leave(page);

  await typeAcrossAnEnding("second", () => page.locator("header input").click());
  assert.equal(await page.locator("header input").inputValue(), "before after");
});
