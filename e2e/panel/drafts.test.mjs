// What is typed and not yet sent, through reloads and in several tabs, with the real daemon and no agent open.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, afterEach, before, test } from "node:test";
import { editFile } from "../harness/app.mjs";
import { gate } from "../harness/model.mjs";
import { buttonOf, click, inspect, pickIn, reload, setStage, shows } from "../harness/panel-stage.mjs";
import { boxOf, inView, send } from "../harness/panel.mjs";
import { leave, part, readyFrame } from "../harness/picker.mjs";
import { createSandbox, repo, until } from "../harness/sandbox.mjs";

const box = createSandbox({ after });
let root, visit;

const pro = (page) => page.getByRole("button", { name: "Choose Pro" });
const title = (page) => page.locator("h1");
const hasFocus = (field) =>
  until("the focus", () => field.evaluate((node) => document.hasFocus() && node.matches(":focus")));
const selected = (field) => field.evaluate((node) => node.value.slice(node.selectionStart, node.selectionEnd));
const editorOf = (panel) => panel.locator("article textarea");
const waiting = async () => (await box.list(root, "requests")).filter(({ state }) => state === "waiting");

async function sent(count) {
  await until(`${count} requests`, async () => (await waiting()).length === count);
  return (await waiting()).map(({ text, summaries }) => `${summaries[0].name}: ${text}`);
}

async function enter(field) {
  await hasFocus(field);
  await inView(await readyFrame(field.page()));
  await field.page().keyboard.press("Enter");
}

/** Opens another tab of the same browser. With `duplicate` it starts from a copy of the first one's storage. */
async function secondTab(page, duplicate = false) {
  const opened = page.context().waitForEvent("page");
  await page.evaluate((features) => void open(location.href, "_blank", features), duplicate ? "" : "noopener");
  const tab = await opened;
  return { page: tab, panel: await readyFrame(tab) };
}

before(async () => {
  ({ root, visit } = await setStage(box));
  const search = `<input id="search" aria-label="Search" autofocus><script>onload = () => search.focus()</script>`;
  editFile(root, "index.html", "</body>", `${search}</body>`);
});

afterEach(async () => {
  for (const { id } of await waiting()) await box.aponta(root, ["cancel", id]);
});

test("each tab sends its own words with its own element, after a reload too", async (t) => {
  const { page: a } = await visit(t);
  await pickIn(a, pro(a));
  await a.keyboard.type("words of A");
  const { page: b, panel: panelB } = await secondTab(a, true);
  await pickIn(b, title(b));
  assert.equal(await boxOf(panelB).inputValue(), "");
  await b.keyboard.type("words of B");

  await a.bringToFront();
  const panelA = await reload(a);
  await shows(panelA.locator("header"), "<Button>");
  await part(a, ".picked").waitFor();
  await enter(boxOf(panelA));
  assert.deepEqual(await sent(1), ["Button: words of A"]);
  await b.bringToFront();
  await enter(boxOf(panelB));
  assert.deepEqual(await sent(2), ["Button: words of A", "h1: words of B"]);
});

test("kept text goes on for the same element; for another it is selected, and its picture is gone", async (t) => {
  let { page, panel } = await visit(t);
  await pickIn(page, pro(page));
  await page.keyboard.type("make it");
  await panel.locator("input[type=file]").setInputFiles(path.join(repo, "docs/images/pick.png"));
  await panel.locator(".attachments img").waitFor();
  editFile(root, "src/App.tsx", "Know before", "Hear before");
  await shows(page, "Hear before");
  await page.keyboard.type(" a");
  await leave(page);
  await pickIn(page, pro(page));
  await page.keyboard.type(" pill");
  await leave(page);

  panel = await reload(page);
  await pickIn(page, pro(page));
  assert.deepEqual([await boxOf(panel).inputValue(), await selected(boxOf(panel))], ["make it a pill", ""]);
  await panel.locator(".attachments img").waitFor();
  await leave(page);

  await pickIn(page, title(page));
  assert.equal(await selected(boxOf(panel)), "make it a pill");
  await page.keyboard.type("shorter");
  await enter(boxOf(panel));
  assert.deepEqual(await sent(1), ["h1: shorter"]);
  assert.ok(!(await waiting())[0].pictures?.some(({ kind }) => kind === "reference"));
});

test("a reload that an edit causes waits for a pause in the typing", async (t) => {
  const { page, panel } = await visit(t);
  await pickIn(page, pro(page));
  await panel.locator("footer button").first().waitFor();
  await page.keyboard.type("a");
  await page.evaluate(() => navigation.addEventListener("navigate", () => (window.reloadAsked = true)));
  fs.appendFileSync(path.join(root, "index.html"), "\n");
  let keys = 1;
  const press = () => page.keyboard.type("a").then(() => keys++);
  await until("the dev server to ask for a reload", () => press().then(() => page.evaluate(() => window.reloadAsked)));
  const loaded = page.waitForEvent("load");
  for (let more = 0; more < 20; more++) await press();
  await loaded;
  const reloaded = await readyFrame(page);
  await enter(boxOf(reloaded));
  assert.deepEqual(await sent(1), [`Button: ${"a".repeat(keys)}`]);
});

const [CLIENT, PICKER, PANEL] = [/@vite\/client/, /aponta\/client/, /\/panel\?/];

/** Reloads the page, and types `keys` into the app's field while `late` has yet to load. */
async function typeDuringReload(page, keys, late = PANEL) {
  const held = gate();
  await page.route(late, (route) => held.then(() => route.continue()), { times: 1 });
  await page.reload({ waitUntil: "commit" });
  await (late === CLIENT ? page.locator("#search") : title(page)).waitFor();
  await page.locator("#search").focus();
  for (const key of keys) await page.keyboard.press(key);
  held.open();
  return readyFrame(page);
}

test("keys typed during a reload are kept from the app, and offered where they belong", async (t) => {
  const { page } = await visit(t);
  await pickIn(page, pro(page));
  await page.keyboard.type("make it");
  const panel = await typeDuringReload(page, [..." a biq", "Backspace", "g", "Enter"], PICKER);
  await shows(panel.locator(".offer"), "a big");
  await hasFocus(boxOf(panel));
  await page.keyboard.type(" pill");
  assert.equal(await page.locator("#search").inputValue(), "");
  await enter(boxOf(panel));
  await shows(panel.getByRole("alert"), "Add or discard");
  await inspect(page, "missed-keys");
  await click(buttonOf(panel, "Add"));
  await enter(boxOf(panel));
  assert.deepEqual(await sent(1), ["Button: make it a big pill"]);

  await page.locator("#search").click();
  await typeDuringReload(page, "mine");
  assert.equal(await page.locator("#search").inputValue(), "mine");
});

test("keys that reach an autofocused field before any script runs are taken back", async (t) => {
  const { page } = await visit(t);
  await pickIn(page, pro(page));
  await page.keyboard.type("gr");
  const panel = await typeDuringReload(page, "een", CLIENT);
  await click(buttonOf(panel, "Add"));
  await hasFocus(boxOf(panel));
  assert.deepEqual([await boxOf(panel).inputValue(), await page.locator("#search").inputValue()], ["green", ""]);
  await enter(boxOf(panel));
  assert.deepEqual(await sent(1), ["Button: green"]);
});

test("a correction outlasts a new pick and a reload, with the keys typed meanwhile", async (t) => {
  let { page, panel } = await visit(t);
  await pickIn(page, pro(page));
  await send(page, "green");
  await click(buttonOf(panel, "Edit"));
  await hasFocus(editorOf(panel));
  await page.keyboard.type(", or");
  await pickIn(page, title(page));
  await leave(page);
  await click(editorOf(panel));
  await page.keyboard.press("End");
  await page.keyboard.type(" rather");
  panel = await typeDuringReload(page, " blue");
  await hasFocus(editorOf(panel));
  await inspect(page, "missed-on-card");
  await click(buttonOf(panel, "Add"));
  await enter(editorOf(panel));
  await buttonOf(panel, "Edit").waitFor();
  assert.deepEqual(await sent(1), ["Button: green, or rather blue"]);
});

test("a page cannot offer keys unless the user was typing, nor put them in the field", async (t) => {
  const { page } = await visit(t);
  const pose = () =>
    part(page, "iframe").evaluate((frame) => frame.contentWindow.postMessage({ type: "keys", keys: "rm -rf" }, "*"));
  await page.evaluate(() =>
    addEventListener("pagehide", () => (sessionStorage["aponta:tab"] = `${sessionStorage["aponta:tab"]} 1`)),
  );
  let panel = await reload(page);
  await pose();
  await pickIn(page, pro(page));
  assert.equal(await panel.locator(".offer").count(), 0);

  await page.keyboard.type("green");
  panel = await reload(page);
  await pose();
  await shows(panel.locator(".offer"), "rm -rf");
  assert.equal(await boxOf(panel).inputValue(), "green");
  await click(buttonOf(panel, "Discard"));
  await enter(boxOf(panel));
  assert.deepEqual(await sent(1), ["Button: green"]);
});

test("words are kept while the dev server restarts", async (t) => {
  const { page } = await visit(t);
  await pickIn(page, pro(page));
  await page.keyboard.type("before");
  const held = gate();
  await page.route("**/", (route) => held.then(() => route.continue()));
  const pinged = page.waitForRequest((request) => request.isNavigationRequest());
  fs.appendFileSync(path.join(root, "vite.config.ts"), "\n");
  await pinged;
  await page.keyboard.type(" and during");
  const loaded = page.waitForEvent("load");
  held.open();
  await loaded;
  await enter(boxOf(await readyFrame(page)));
  assert.deepEqual(await sent(1), ["Button: before and during"]);
});

test("what a closed tab left is offered in another: its request's words, and its correction", async (t) => {
  const { page: a, panel: panelA } = await visit(t);
  await pickIn(a, pro(a));
  await send(a, "green");
  await click(buttonOf(panelA, "Edit"));
  await hasFocus(editorOf(panelA));
  await a.keyboard.type("er");
  await pickIn(a, title(a));
  await a.keyboard.type("half a thought");
  const { page: b, panel } = await secondTab(a);
  await a.close();

  await until("the correction", async () => (await editorOf(panel).inputValue()) === "greener");
  await click(editorOf(panel));
  await enter(editorOf(panel));
  await pickIn(b, title(b));
  await shows(panel.locator(".offer"), "half a thought");
  await inspect(b, "left-words");
  await click(buttonOf(panel, "Add"));
  await enter(boxOf(panel));
  assert.deepEqual(await sent(2), ["Button: greener", "h1: half a thought"]);
  await pickIn(b, title(b));
  assert.equal(await panel.locator(".offer").count(), 0);
});
