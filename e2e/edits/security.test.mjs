// A script in the app's page can pose as the picker at any time. It must not cause a write, or choose what is written.
import assert from "node:assert/strict";
import test from "node:test";
import { checked, openText, problemOf, readFile, retype, tabOf, textRead } from "../harness/edits.mjs";
import { boxOf, panelOf } from "../harness/panel.mjs";
import { pickIn, shows } from "../harness/panel-stage.mjs";
import { leave, part, pick, readyFrame } from "../harness/picker.mjs";
import { createSandbox, until } from "../harness/sandbox.mjs";
import { serveApp, START } from "./app.mjs";

/** Posts messages as the page, and waits until the panel has had them. */
async function forge(page, ...messages) {
  const panel = await readyFrame(page);
  const last = { type: "forged", id: Math.random() };
  await part(page, "iframe").evaluate(
    (frame, all) => all.forEach((one) => frame.contentWindow.postMessage(one, "*")),
    [...messages, last],
  );
  // A message can hide the frame, and Playwright polls on animation frames, which a hidden frame does not get.
  const heard = () => panel.evaluate((id) => window.heard.some((message) => message.id === id), last.id);
  await until("the panel to hear the forged messages", heard);
}

test("the page and direct edits", async (t) => {
  const box = createSandbox(t);
  const { root, visit } = await serveApp(box);
  const page = await visit(t);
  const panel = await panelOf(page);
  const heading = page.locator("h1");
  const source = () => readFile(root, "src/App.tsx");
  const original = source();
  const brand = await pick(page, page.locator(".brand"));
  await leave(page);
  const swap = () => [{ type: "compose" }, { type: "selection", serial: Date.now(), selection: brand }];
  const nothingWritten = async () => {
    assert.equal(source(), original);
    assert.deepEqual(await box.list(root, "requests"), []);
  };

  await t.test("no message writes", async () => {
    const shown = { holders: brand.elements, index: 0, was: 0 };
    const answers = [1, 2, 3].map((serial) => ({ type: "text", serial, texts: [], shown }));
    await forge(
      page,
      ...swap(),
      { type: "retype", text: "Owned" },
      ...answers,
      { type: "written" },
      { type: "keys", keys: "Owned\n" },
    );
    await tabOf(panel, "Text").and(panel.locator("[aria-selected=true]")).waitFor();
    assert.doesNotMatch(await boxOf(panel).inputValue(), /Owned/);
    await forge(page, { type: "close" });
    await boxOf(panel).waitFor({ state: "detached" });
    await nothingWritten();
  });

  await t.test("it cannot turn words that are being typed for Ask into a text", async () => {
    await pickIn(page, heading);
    await page.keyboard.type("make it");
    await forge(page, { type: "retype" }, { type: "close" }, ...swap(), { type: "retype" });
    await shows(panel, "App.tsx:14");
    assert.equal(await tabOf(panel, "Ask").getAttribute("aria-selected"), "true");
    await boxOf(panel).fill("");
    await leave(page);
  });

  await t.test("a selection that is swapped under the typing needs a second Enter", async () => {
    await openText(page, heading);
    await page.keyboard.type("Hello");
    await forge(page, ...swap());
    await panel.locator("header").getByText(":14").waitFor();
    await textRead(panel);
    await page.keyboard.type(" world\n");
    await problemOf(panel).getByText("selection changed while you were typing").waitFor();
    await leave(page);
    await nothingWritten();
  });

  await t.test("words that the source does not have lead to no write, and never fill the field", async () => {
    await heading.evaluate((element) => (element.firstChild.data = "Tidewatch"));
    await openText(page, heading);
    await shows(panel, "not written in the code that draws them");
    assert.equal(await boxOf(panel).inputValue(), "");
    await leave(page);
    await heading.evaluate((element) => (element.firstChild.data = "Know before your users do"));
  });

  await t.test("a hidden frame does not write", async () => {
    await openText(page, heading);
    await page.keyboard.type("Unseen");
    await part(page, "iframe").evaluate((frame) => frame.style.setProperty("opacity", "0", "important"));
    await panel.locator('main[data-steady="false"]').waitFor();
    await page.keyboard.press("Enter");
    await problemOf(panel).waitFor();
    await part(page, "iframe").evaluate((frame) => frame.style.removeProperty("opacity"));
    await leave(page);
    await nothingWritten();
  });

  await t.test("the user can write, and a forged mismatch does not take back what was seen", async () => {
    await retype(page, page.getByText("More than 500"), "Need more?", START);
    const { id } = await checked(box, root, "shown");
    const updated = Date.now();
    const answered = page.waitForResponse(/api\/checked/);
    await forge(
      page,
      { type: "page", state: { errors: [], updated } },
      { type: "checked", id, sight: "differs", updated },
    );
    await answered;
    await until("the edit to stand", async () => (await checked(box, root, "shown")).id === id);
    assert.match(source(), /<p>Need more\?<\/p>/);
  });
});
