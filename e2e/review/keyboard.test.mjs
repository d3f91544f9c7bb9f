// A whole review with no pointer, in each language.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { inspect } from "../harness/panel-stage.mjs";
import { boxOf, closeAllCards, inView, panelOf } from "../harness/panel.mjs";
import { part } from "../harness/picker.mjs";
import { createSandbox, until } from "../harness/sandbox.mjs";
import { isPicking, pinOf, rowOf, serveShop } from "./app.mjs";

const box = createSandbox({ after });
let root, begin;

before(async () => ({ root, begin } = await serveShop(box)));

const names = {
  "en-US": { edit: "Edit note 1", remove: "Remove note 2", send: "Send 2 notes", add: "Add a note about this page" },
  "pt-BR": {
    edit: "Editar a nota 1",
    remove: "Remover a nota 2",
    send: "Enviar 2 notas",
    add: "Anotar algo sobre esta página",
  },
};

for (const [locale, name] of Object.entries(names)) {
  test(locale, async (t) => {
    const page = await begin(t, "", { locale });
    const panel = await panelOf(page);
    const { keyboard } = page;
    const focused = () =>
      panel.evaluate(
        () => document.hasFocus() && (document.activeElement.ariaLabel ?? document.activeElement.textContent),
      );
    async function tabTo(label, key = "Tab") {
      for (let presses = 0; (await focused()) !== label; presses++) {
        assert.ok(presses < 20, `${key} does not reach "${label}"`);
        await keyboard.press(key);
      }
      await inView(panel);
    }
    async function pickAndKeep(words) {
      await part(page, ".outline").waitFor();
      await keyboard.press("Enter");
      await until("the box to have the focus", () =>
        boxOf(panel).evaluate((field) => field.matches(":focus"), null, { timeout: 1000 }),
      );
      await inView(panel);
      await keyboard.type(words);
      await keyboard.press("Control+Enter");
    }

    await page.locator("section button").first().focus();
    await keyboard.press("Alt+a");
    await pickAndKeep("first");
    await isPicking(page);
    await keyboard.press("Tab");
    await pickAndKeep("second");
    await isPicking(page);
    await Promise.all([pinOf(page, 1).waitFor(), pinOf(page, 2).waitFor()]);
    // With no words, the same keys open the list.
    await pickAndKeep("");
    await rowOf(page, 2).waitFor();
    await inspect(page, `notes-keyboard-${locale}`);

    await tabTo(name.edit, "Shift+Tab");
    await keyboard.press("Enter");
    await keyboard.type(", corrected\n");
    await rowOf(page, 1)
      .getByRole("button", { name: /first, corrected/ })
      .waitFor();
    await tabTo(name.add);
    await keyboard.type("third\n");
    await rowOf(page, 3).waitFor();
    await tabTo(name.remove, "Shift+Tab");
    await keyboard.press("Enter");
    await rowOf(page, 2).waitFor({ state: "detached" });
    await tabTo(name.send, "Shift+Tab");
    await keyboard.press("Enter");
    await panel.locator("article [data-note]").first().waitFor();
    await inspect(page, `review-waiting-${locale}`);

    const { id, text, lang } = await box.reaches(root, "waiting");
    assert.deepEqual([text, lang], ["1. first, corrected\n3. third", locale.slice(0, 2)]);
    await box.aponta(root, ["cancel", id]);
    await panel.locator("article[data-state=cancelled]").waitFor();
    await closeAllCards(panel);
  });
}
