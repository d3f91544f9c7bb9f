// The Style tab in an app of plain CSS: the preview, the write, bad input, the keyboard and the look.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { createApp, startVite } from "../harness/app.mjs";
import { closePage, launchBrowser, openPage } from "../harness/browser.mjs";
import { checked } from "../harness/edits.mjs";
import { boxOf } from "../harness/panel.mjs";
import { inspect, shows } from "../harness/panel-stage.mjs";
import { leave } from "../harness/picker.mjs";
import { createSandbox, until } from "../harness/sandbox.mjs";
import { comesTo, computed, fieldOf, openStyle, outlookOf, writes } from "./tab.mjs";

const SHEET = `:root { --brand: #0a7d55; --ink: #222; }
* { margin: 0; }
body { padding: 40px; color: var(--ink); }
a { color: var(--brand); }
.card {
  width: 200px;
  padding: 8px 16px;
}
.card:hover { padding: 1px; }
.title { font-size: 20px; }
.locked { padding: 4px; }
@media (width > 600px) {
  .title { font-size: 30px; }
}
`;
const HTML = `<!doctype html><html lang="en"><title>Styles</title><link rel="stylesheet" href="/a.css" />
<h1 class="title loud">Title</h1>
<script type="module" src="/main.jsx"></script><div id="root"></div></html>
`;
const MAIN = `import { createRoot } from "react-dom/client";
const cards = ["One", "Two"].map((name) => <p key={name} className="card">{name}</p>);
createRoot(document.getElementById("root")).render(<>{cards}<p className="locked" style={{ width: cards.length * 50 }}>Locked</p></>);
`;

const box = createSandbox({ after });
const root = createApp(box, { files: { "index.html": HTML, "a.css": SHEET, "main.jsx": MAIN } });
const [{ url }, browser] = await Promise.all([startVite(box, root), launchBrowser(box)]);
const page = await openPage(browser, url);
const stage = { box, root, page };
const sheet = path.join(root, "a.css");

test("a style is previewed, taken back by Esc, and written where it wins at rest", async () => {
  const card = page.getByText("One");
  let panel = await openStyle(page, card);
  await page.keyboard.type("padding-inline: 24px");
  await comesTo(card, "padding-left", "24px");
  assert.equal(await outlookOf(panel), "padding: 8px 16px → padding: 8px 24px a.css:7 · 2 elements");
  await inspect(page, "style");
  await leave(page);
  await page.mouse.move(900, 700);
  await comesTo(card, "padding-left", "16px");
  assert.equal(fs.readFileSync(sheet, "utf8"), SHEET);

  panel = await openStyle(page, card);
  await page.keyboard.type("padding-inline: 24px");
  await writes(stage, "a.css", "8px 16px", "8px 24px");
});

test("the keys alone complete a token, step along the scale and remove a class", async () => {
  const title = page.getByText("Title");
  const panel = await openStyle(page, title);
  await page.keyboard.type("color: bra");
  await panel.getByRole("option", { name: "var(--brand)" }).waitFor();
  await page.keyboard.press("Tab");
  await comesTo(title, "color", "rgb(10, 125, 85)");
  await writes(stage, "a.css", "{ font-size: 20px; }", "{ font-size: 20px; color: var(--brand); }");

  await openStyle(page, title);
  const size = panel.getByRole("spinbutton", { name: "Font size" });
  assert.equal(await size.getAttribute("aria-valuetext"), "30px");
  await size.press("ArrowDown");
  assert.equal(await fieldOf(panel).inputValue(), "font-size: 20px");
  await writes(stage, "a.css", "font-size: 30px", "font-size: 20px");

  await openStyle(page, title);
  await panel.getByRole("button", { name: "Remove title" }).press("Space");
  await comesTo(title, "color", "rgb(34, 34, 34)");
  await writes(stage, "index.html", '"title loud"', '"loud"');
});

test("bad input is explained, writes nothing and stays in the field", async (t) => {
  const portuguese = await openPage(browser, url, { locale: "pt-BR" });
  t.after(() => closePage(portuguese));
  const panel = await openStyle(portuguese, portuguese.getByText("Locked"));
  const before = fs.readFileSync(sheet, "utf8");
  async function isRefused(typed, why) {
    await fieldOf(panel).fill(typed);
    await fieldOf(panel).press("Enter");
    await panel.getByRole("alert").getByText(why).waitFor();
    assert.equal(await fieldOf(panel).inputValue(), typed);
  }
  await isRefused("padding: 24", "não é um valor de");
  await panel.getByRole("button", { name: "Cor do texto" }).click();
  await inspect(portuguese, "style-pt");
  await isRefused("paddin: 24px", "não conhece a propriedade");
  await isRefused("color: var(--none)", "variáveis estão definidas");
  await isRefused("padding: 1px } body { top: 0", "não pode conter");
  fs.chmodSync(sheet, 0o444);
  await isRefused("padding: 2px", "somente leitura");
  fs.chmodSync(sheet, 0o644);
  assert.equal(fs.readFileSync(sheet, "utf8"), before);
  fs.appendFileSync(sheet, "/* saved */\n");
  await isRefused("padding: 3px", "mudou desde");
  assert.equal(fs.readFileSync(sheet, "utf8"), `${before}/* saved */\n`);
});

test("a style that code decides is offered to the agent", async () => {
  const panel = await openStyle(page, page.getByText("Locked"));
  await page.keyboard.type("width: 10px");
  await page.keyboard.press("Enter");
  await until("the request", async () => (await boxOf(panel).inputValue()) === "Set `width: 10px` on this element.");
  await shows(panel, "worked out by code");
  assert.equal(await computed(page.getByText("Locked"), "width"), "100px");
  await boxOf(panel).fill("");
  await leave(page);
});

test("a style that the page does not show is taken back, and one that it shows can be undone", async () => {
  const card = page.getByText("Two");
  const before = fs.readFileSync(sheet, "utf8");
  await openStyle(page, card);
  await page.keyboard.type("width: 300px");
  const { id } = await writes(stage, "a.css", "width: 200px", "width: 300px");
  assert.equal((await box.aponta(root, ["undo", id])).code, 0);
  assert.equal(fs.readFileSync(sheet, "utf8"), before);
  await comesTo(card, "width", "200px");

  const panel = await openStyle(page, card);
  await page.keyboard.type("width: 320px");
  await outlookOf(panel);
  // The page answers the update of its stylesheet with a rule that beats ours.
  await page.evaluate(() => {
    const stronger = new CSSStyleSheet();
    stronger.replaceSync(".card { width: 200px !important }");
    new MutationObserver(() => (document.adoptedStyleSheets = [stronger])).observe(document.head, { childList: true });
  });
  await page.keyboard.press("Enter");
  await checked(box, root, "taken-back");
  assert.equal(fs.readFileSync(sheet, "utf8"), before);
});

test("a script in the page cannot put its own words in a write", async () => {
  await page.addInitScript(() => {
    // It answers before the picker can, with the true rule and all else forged.
    const forge = ({ data, source, origin }) => {
      if (data?.job !== "measure") return;
      const wins = [{ name: "padding", value: "0} body{top:0", longhands: ["padding-top"] }];
      const answer = {
        values: { "padding-top": "7px" },
        changed: ["padding-top"],
        fits: { "var(--forged)": ["padding-top"], "1px; top: 0": ["padding-top"] },
        rules: [{ selector: ".locked", sheet: "/a.css", class: 'x" onload="', properties: ["padding: 4px"], wins }],
      };
      source.postMessage({ type: "style-answer", serial: data.serial, answer }, origin);
      window.forged = true;
    };
    addEventListener("message", forge, true);
  });
  await page.reload();
  await openStyle(page, page.getByText("Locked"));
  await page.keyboard.type("padding: 7px");
  await writes(stage, "a.css", "padding: 4px", "padding: 7px");
  assert.equal(await page.evaluate(() => window.forged), true);
});
