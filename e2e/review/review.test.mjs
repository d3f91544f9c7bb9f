// Notes are kept, changed and sent as one turn, and the card says what came of each.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { editFile } from "../harness/app.mjs";
import { openText, readFile } from "../harness/edits.mjs";
import { playTurn } from "../harness/mcp.mjs";
import { click, inspect, openHistory, pickIn, reload, shows } from "../harness/panel-stage.mjs";
import { boxOf, closeAllCards, inView, panelOf } from "../harness/panel.mjs";
import { leave } from "../harness/picker.mjs";
import { createSandbox, until } from "../harness/sandbox.mjs";
import { callAsPanel, files, isPicking, note, openList, panelIn, pinOf, press, rowOf } from "./app.mjs";
import { sentRowOf, serveShop, stopPicking } from "./app.mjs";

const box = createSandbox({ after });
let root, visit, begin;

before(async () => ({ root, visit, begin } = await serveShop(box)));

const lastReview = async () => (await box.list(root, "requests")).findLast(({ notes }) => notes);

const resultOf = (number, fits) =>
  until(
    async () => `note ${number} in ${JSON.stringify((await lastReview()).notes.map(({ result }) => result))}`,
    async () => {
      const found = (await lastReview()).notes.find((each) => each.number === number);
      return fits(found.result) && found;
    },
  );

test("notes over three routes go as one turn, and those that it missed come back", async (t) => {
  const page = await begin(t);
  await page.addInitScript(() => {
    window.told = [];
    addEventListener("message", ({ data }) => window.told.push(JSON.stringify(data)), true);
  });
  await pickIn(page, page.locator("h1"));
  await page.keyboard.type("call it Leaf House");
  await inspect(page, "note-box");
  await press(page, "Keep as a note");
  await isPicking(page);
  // With picking on, a plain click picks.
  await page.locator("section button").first().click({ force: true });
  await boxOf(await panelOf(page)).fill("a secret wish");
  await inView(await panelOf(page));
  await page.keyboard.press("Control+Enter");
  await stopPicking(page);
  await note(page, page.locator(".motto"), "make it teal");
  await inspect(page, "notes-folded");

  await page.getByRole("link", { name: "Orders" }).click();
  await note(page, page.locator("small"), "drop this");
  await note(page, page.locator("em"), "forgotten");
  await page.getByRole("link", { name: "Settings" }).click();
  await page.setViewportSize({ width: 375, height: 800 });
  await page.emulateMedia({ colorScheme: "dark" });
  await note(page, page.locator("h1"), "too big here");
  await page.setViewportSize({ width: 1280, height: 800 });
  await page.emulateMedia({ colorScheme: "light" });

  await reload(page);
  await pinOf(page, 6).waitFor();
  await openList(page);
  await inspect(page, "notes-open");
  const told = (await page.evaluate(() => window.told)).join();
  assert.match(told, /"number":6/);
  assert.doesNotMatch(told, /secret wish|Leaf House/);

  const edits = () => {
    editFile(root, "src/Home.jsx", "<h1>Tea shop</h1>", "{/* Renamed. */}\n      <h1>Leaf House</h1>");
    editFile(root, "src/shop.css", "color: CanvasText;", "color: teal;");
    editFile(root, "src/Orders.jsx", "      <small>Prices include tax</small>\n", "");
  };
  const { id, text } = await playTurn(box, root, edits, () => press(page, "Send 6 notes"));
  assert.match(text, /^1\. call it Leaf House\n2\. a secret wish\n/);
  const report = readFile(root, `.aponta/${id}/report.md`);
  assert.match(report, /Note 1: call it Leaf House\n {2}<h1> written at src\/Home\.jsx:13:7\n/);
  assert.match(report, /Note 6, at 375 px, dark: too big here\n {2}<h1> written at src\/Settings\.jsx:8:7\n/);
  assert.doesNotMatch(report, /sort=new/);
  assert.equal(fs.globSync(path.join(root, `.aponta/${id}/note-?.png`)).length, 6);

  await resultOf(6, ({ seenAt }) => seenAt?.width === 1280);
  await shows(sentRowOf(page, 6), "After is at 1280 px, light, and the note was made at 375 px, dark.");
  await click(sentRowOf(page, 4).getByRole("button", { name: /Not seen since the turn/ }));
  await resultOf(4, ({ gone }) => gone);
  await resultOf(5, ({ unchanged }) => unchanged);
  assert.match(page.url(), /orders\?sort=new$/);

  // Another tab will do for the rest.
  await visit(t);
  await resultOf(2, ({ unchanged }) => unchanged);
  for (const number of [1, 3]) {
    const { result, pictures } = await resultOf(number, ({ settled }) => settled);
    assert.deepEqual([result.unchanged, pictures.map(({ kind }) => kind)], [undefined, ["before", "after"]]);
  }
  await visit(t, "settings", { viewport: { width: 375, height: 700 }, colorScheme: "dark" });
  await resultOf(6, ({ unchanged, seenAt }) => unchanged && !seenAt);
  await page.bringToFront();
  await sentRowOf(page, 6).getByText("Unchanged").waitFor();
  await inspect(page, "review-done");
  const { out } = await box.aponta(root, ["requests"]);
  assert.match(out, /5\. forgotten +\/orders {2}src\/Orders\.jsx:9:7 {2}unchanged\n/);

  await press(page, "Put 3 unchanged notes back");
  await rowOf(page, 5).getByText("forgotten").waitFor();
  await pinOf(page, 5).waitFor();
  await inspect(page, "review-put-back");
  await click(panelIn(page).locator(".review .summary"));
  await press(page, "Undo…");
  await press(page, "Undo 3 files");
  await until("the undo", () => Object.entries(files).every(([name, words]) => readFile(root, name) === words));
  await closeAllCards(await panelOf(page));
});

test("a note is edited, given a picture, removed and brought back, in any tab", async (t) => {
  const [page, other] = [await begin(t), await visit(t)];
  await note(page, page.locator("h1"), "forgotten");
  await note(page, page.locator(".motto"), "a secret wish");
  await note(page, page.locator("h2").first(), "larger");
  await openList(other);
  await openList(page);
  await press(page, "Edit note 2");
  const field = () => panelIn(page).getByRole("textbox", { name: "Note 2" });
  await field().fill("a plain wish");
  const reference = { name: "wish.png", mimeType: "image/png", buffer: await page.locator("h1").screenshot() };
  await rowOf(page, 2).locator("input[type=file]").setInputFiles(reference);
  await rowOf(page, 2).locator("img").waitFor();
  await inspect(page, "note-editing");
  await press(other, "Send 3 notes");
  await shows(panelIn(other), "Note 2 is being edited");
  await inView(await reload(page));
  await field().press("Enter");
  await shows(rowOf(other, 2), "a plain wish");
  await shows(rowOf(other, 2), "1 image");

  await press(other, "Remove note 1");
  // The offer can show before the row has gone, and then moves.
  for (const tab of [page, other]) await rowOf(tab, 1).waitFor({ state: "detached" });
  await press(other, "Bring it back");
  await shows(rowOf(page, 4), "forgotten");

  await panelIn(page).getByRole("textbox", { name: "Add a note about this page" }).fill("more air");
  await press(page, "Send 3 notes");
  await shows(panelIn(page), "A note is half typed");
  await press(page, "Add the note");
  await shows(rowOf(other, 5), "The whole page");

  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await press(page, "Copy the notes instead");
  await box.reaches(root, "copied");
  const copied = await until("the clipboard", () => page.evaluate(() => navigator.clipboard.readText()));
  assert.match(copied, /Note 2: a plain wish\n[^]*see note-2\.png, note-2-reference\.png\n/);
  assert.match(copied, /Note 5: more air\n {2}about its whole page/);
  await panelIn(other).locator(".review").waitFor({ state: "detached" });
  await closeAllCards(await panelOf(page));
});

test("an edit that we would not write becomes a note, and a waiting review gives its notes back", async (t) => {
  const page = await begin(t, "orders");
  await page.locator("em").evaluate((element) => (element.firstChild.data = "From a server"));
  const panel = await openText(page, page.locator("em"));
  await page.keyboard.type("Oldest first\n");
  await shows(panel, "Ctrl+Enter keeps it as a note");
  await page.keyboard.press("Control+Enter");
  await stopPicking(page);
  await press(page, "Send 1 note");
  await box.reaches(root, "waiting");
  await press(page, "Edit the notes");
  await shows(rowOf(page, 1), "Oldest first");
  await box.reaches(root, "cancelled");
  await press(page, "Remove note 1");
  await shows(panelIn(page), "Note 1 is removed");
});

test("the 51st note and a review that is too large are refused, and every note stays", async (t) => {
  const page = await begin(t, "", { locale: "pt-BR" });
  await openHistory(page);
  await openList(page);
  await panelIn(page).getByRole("textbox", { name: "Anotar algo sobre esta página" }).fill("a primeira");
  await press(page, "Adicionar a nota");
  await rowOf(page, 1).waitFor();
  await inspect(page, "notes-history-pt");
  for (let at = 2; at <= 50; at++) await callAsPanel(page, "keepNote", { text: "é".repeat(500), key: `k${at}` });

  await pickIn(page, page.locator("h1"));
  await page.keyboard.type("mais uma");
  await page.keyboard.press("Control+Enter");
  await shows(panelIn(page), "no máximo 50 notas");
  assert.equal(await boxOf(await panelOf(page)).inputValue(), "mais uma");
  await leave(page);

  await press(page, "Enviar 50 notas");
  await shows(panelIn(page), "no máximo 32 KB");
  await inspect(page, "notes-too-large-pt");
  await press(page, "Enviar só até a 33ª");
  await panelIn(page).getByRole("button", { name: "Enviar 17 notas" }).waitFor();
  assert.equal((await lastReview()).notes.length, 33);
});
