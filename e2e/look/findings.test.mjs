// After a change the page is measured again, and the card has what is new and wrong in it.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { editFile } from "../harness/app.mjs";
import { readFile, retype } from "../harness/edits.mjs";
import { clientOf, playTurn } from "../harness/mcp.mjs";
import { buttonOf, click, inspect, pickIn, shows } from "../harness/panel-stage.mjs";
import { cardOf, closeAllCards, panelOf, send } from "../harness/panel.mjs";
import { part } from "../harness/picker.mjs";
import { artifacts, createSandbox, until, writeFiles } from "../harness/sandbox.mjs";
import { note, press } from "../review/app.mjs";
import { serveDesk } from "./app.mjs";

const box = createSandbox({ after });
let root, visit, turn;

before(async () => ({ root, visit, turn } = await serveDesk(box)));

const css = (from, to) => () => editFile(root, "src/desk.css", from, to);
const jsx = (from, to) => () => editFile(root, "src/Desk.jsx", from, to);
const findingsOf = async (page) => cardOf(await panelOf(page)).locator(".flaws p");

/** Waits for the card's findings, which must be these and no others. */
async function finds(page, ...expected) {
  const findings = await findingsOf(page);
  await findings.nth(expected.length - 1).waitFor();
  const said = await findings.allInnerTexts();
  assert.equal(said.length, expected.length, said.join("\n"));
  expected.forEach((pattern, at) => assert.match(said[at], pattern));
  await part(page, ".flawed").first().waitFor();
}

const faults = {
  "nothing changed": [
    "h1",
    css(".loud { color: #a00", ".loud { color: #b00"),
    /^Nothing visible changed.* Desk\.jsx:8$/,
  ],
  "a class that does not exist": [
    "h1",
    jsx("<h1>", '<h1 className="teal">'),
    /^Nothing visible changed.* Desk\.jsx:8$/,
  ],
  gone: [".lead", css(".lead { margin: 0", ".lead { display: none"), /^The element is gone.* Desk\.jsx:9$/],
  covered: [
    ".lead",
    jsx("</main>", '  <div style={{ position: "absolute", inset: 0, background: "#eee" }} />\n    </main>'),
    /^The element is covered by <div>\. Desk\.jsx:34$/,
  ],
  clipped: [
    ".lead",
    css(".lead { margin: 0", ".lead { width: 80px; overflow: hidden; white-space: nowrap"),
    /^Text in <p> is cut off by \d+ px\. Desk\.jsx:9$/,
  ],
  sideways: [
    "h1",
    css("32px", "32px; width: 1400px"),
    /^The page scrolls sideways by 160 px, and <h1> sticks out\. Desk\.jsx:8$/,
  ],
  contrast: [
    ".lead",
    css(".lead { margin: 0", ".lead { color: #999"),
    /contrast of 2\.8:1 \(#999999 on #ffffff\); WCAG AA asks for 4\.5:1\. Desk\.jsx:9$/,
  ],
  "too wide for a page that does not scroll": [
    "h1",
    css("h1 { font-size: 32px", "html { overflow-x: hidden; }\nh1 { width: 1400px"),
    /^<h1> sticks out of the window, which cuts off 160 px/,
  ],
  "emptied, beside an icon": [".send", jsx(">Send<", "><"), /^<button> has no accessible name/],
  unnamed: [".close", jsx(' aria-label="Close"', ""), /^<button> has no accessible name\. Desk\.jsx:10$/],
};

for (const [name, [selector, change, finding]] of Object.entries(faults)) {
  test(name, async (t) => {
    const page = await visit(t);
    await turn(page, page.locator(selector), "make it nicer", change);
    await finds(page, finding);
    await closeAllCards(await panelOf(page));
    await part(page, ".flawed").waitFor({ state: "detached" });
  });
}

test("other instances changed, although only this one was meant", async (t) => {
  const page = await visit(t);
  await playTurn(box, root, css(".buy { padding: 4px", ".buy { padding: 12px"), async () => {
    await pickIn(page, page.locator(".buy").nth(1));
    await click((await panelOf(page)).getByText("Only this one"));
    await send(page, "larger");
  });
  await finds(page, /^Other instances changed too \(2 of the 2 measured\)/);
  assert.equal(await part(page, ".flawed").count(), 2);
  await closeAllCards(await panelOf(page));
});

test("colours that the pointer hides are measured once it has left", async (t) => {
  const page = await visit(t);
  const measured = page.waitForResponse(/api\/measured/);
  await turn(
    page,
    page.locator(".buy").first(),
    "paler",
    css(".buy { padding: 4px", ".buy { color: #aaa; padding: 4px"),
  );
  assert.equal((await measured).request().postDataJSON().hovered, true);
  await page.mouse.move(700, 20);
  await finds(page, /^Text in <button> has a contrast of 2\.0:1/);
  await closeAllCards(await panelOf(page));
});

test("an old fault is no finding; a fix is asked for only by a click, and mending ends the finding", async (t) => {
  const page = await visit(t);
  const first = await turn(
    page,
    page.locator(".faint"),
    "make it wider",
    css(".faint { color: #bbb", ".faint { color: #bbb; width: 1400px"),
  );
  await finds(page, /scrolls sideways/);
  const panel = await panelOf(page);
  await shows(cardOf(panel), "Done, but check this");
  await inspect(page, "finding");
  await page.screenshot({ path: `${artifacts}/panel/finding-page.png` });
  assert.equal((await box.list(root, "requests")).at(-1).id, first.id);

  const tool = await clientOf(box, root);
  const waited = tool("wait_for_request", { seconds: 15 });
  await click(buttonOf(cardOf(panel), "Ask for a fix"));
  assert.match(await waited, /The page scrolls sideways by 160 px, and <p> sticks out\.[^]*tag at src\/Desk\.jsx:11/);
  css("1400px", "1300px")();
  await tool("finish_request", { summary: "Narrower." });
  await shows(cardOf(panel), "Narrower.");
  await finds(page, /scrolls sideways by 60 px/);

  css("1300px", "400px")();
  await (await findingsOf(page)).waitFor({ state: "detached" });
  await part(page, ".flawed").waitFor({ state: "detached" });
  await closeAllCards(panel);
});

test("a direct edit is checked too, in Portuguese", async (t) => {
  const page = await visit(t, { locale: "pt-BR" });
  await page.addStyleTag({ content: ".lead { width: 240px; overflow: hidden; white-space: nowrap }" });
  await retype(page, page.locator(".lead"), "Answers within the hour, on every day of the year", { x: 12, y: 10 });
  await finds(page, /<p>.* \d+ px\. Desk\.jsx:9$/);
  await inspect(page, "finding-pt");
  await closeAllCards(await panelOf(page));
});

test("a review's finding names its note, and a fault outlasts a reload", async (t) => {
  const page = await visit(t);
  await note(page, page.locator("h1"), "larger");
  await note(page, page.locator(".lead"), "quieter");
  const change = () => {
    css("32px", "40px")();
    css(".lead { margin: 0", ".lead { color: #999")();
    writeFiles(root, { "index.html": `${readFile(root, "index.html")}\n` });
  };
  await playTurn(box, root, change, () => press(page, "Send 2 notes"));
  await until("the finding", () => finds(page, /^Note 2: Text in <p> has a contrast of 2\.8:1/).then(() => true));
});
