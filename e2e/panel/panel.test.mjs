// The panel in a real browser, with the real daemon and the real Claude Code.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, afterEach, before, test } from "node:test";
import { editFile } from "../harness/app.mjs";
import { startClaude } from "../harness/claude.mjs";
import { gate } from "../harness/model.mjs";
import { buttonOf, click, inspect, openHistory, pickIn, reload, setStage, shows } from "../harness/panel-stage.mjs";
import { boxOf, cardOf, send } from "../harness/panel.mjs";
import { createSandbox, until } from "../harness/sandbox.mjs";

const box = createSandbox({ after });
const CARD = "src/components/Card.tsx";
const BUTTON = '<Button variant={plan.popular ? "primary" : "outline"}>';
let root, visit, model, terminal, original;

const read = (name) => fs.readFileSync(path.join(root, name), "utf8");
const requests = () => box.list(root, "requests");
const pro = (page) => page.getByRole("button", { name: "Choose Pro" });
const edits = (from, to) => [{ read: path.join(root, CARD) }, { edit: path.join(root, CARD), from, to }];

before(async () => {
  ({ root, visit } = await setStage(box));
  original = read(CARD);
  ({ model, terminal } = await startClaude(box, root, { args: ["--name", "pricing page"] }));
});

afterEach(() => fs.writeFileSync(path.join(root, CARD), original));

/** Closes the cards, so that the next test starts with none. */
async function closeCards(panel) {
  await buttonOf(panel, "Close").first().press("Escape");
  await until("the cards to be closed", async () => (await requests()).every(({ seen, origin }) => seen || !origin));
}

test("from the pick to progress, pictures, the diff, undo, redo and a follow-up", async (t) => {
  const { page, panel } = await visit(t);
  const editing = gate();
  const style = ' style={plan.id === "pro" ? { background: "#15803d" } : undefined}>';
  model.on("Make it green", [
    ...edits(BUTTON, BUTTON.replace(/>$/, style)),
    {
      say: "The **Pro** button is green now. <img src=x onerror=alert(1)> stays in `Card.tsx`.",
      after: editing,
    },
  ]);

  await pickIn(page, pro(page));
  assert.match(await panel.locator("header").innerText(), /<Button>\s+Card\.tsx\s*:20\s+Only this one\s+All 3/);
  await shows(panel, "Claude Code pricing page");
  await inspect(page, "empty");
  await page.keyboard.type("Make it green");
  await inspect(page, "typed");
  await page.keyboard.press("Enter");

  await shows(panel.getByRole("status"), `Editing: ${CARD}`);
  assert.match(await panel.locator(".steps").innerText(), /Reading\s+src\S+Card.tsx\s+Editing\s+src\S+Card.tsx/);
  await shows(panel, "It can be stopped only in its terminal.");
  await inspect(page, "working");
  const spin = () => panel.locator(".spinner").evaluate((spinner) => spinner.getAnimations().length);
  assert.equal(await spin(), 1);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await until("the spinner to rest", async () => (await spin()) === 0);

  const reloaded = await reload(page);
  await shows(cardOf(reloaded), "Make it green");
  editing.open();
  const card = cardOf(reloaded, "done");
  await until("both pictures", async () => (await card.locator(".pictures img").count()) === 2);
  assert.equal(
    await card.locator(".said").innerText(),
    "The Pro button is green now. <img src=x onerror=alert(1)> stays in Card.tsx.",
  );
  assert.match(await card.locator(".files").innerText(), /Card\.tsx\s+\+1\s+−1/);
  await inspect(page, "done");

  await click(card.locator(".files button"));
  assert.match(await card.locator('[data-sign="+"]').innerText(), /^20\s+\+\s+<Button .*#15803d/);
  assert.match(await card.locator('[data-sign="+"] mark').innerText(), /^ style=.*undefined}?$/);
  await inspect(page, "diff");
  await click(card.locator(".files button"));

  const edited = read(CARD);
  await click(buttonOf(card, "Undo"));
  await shows(card, /^Undone$/);
  assert.equal(read(CARD), original);
  await inspect(page, "undone");
  await click(buttonOf(card, "Redo"));
  await shows(card, /^Done$/);
  assert.equal(read(CARD), edited);

  await card.getByRole("textbox", { name: "Reply" }).fill("A little darker");
  await page.keyboard.press("Enter");
  await shows(reloaded, "Answered, nothing changed");
  assert.match(
    model.turns("A little darker")[0].prompt,
    /follows up[^]*<Button> written at src\S+Card.tsx \(the line has changed/,
  );
  assert.equal(await reloaded.locator("article").count(), 1);
  await closeCards(reloaded);
  assert.deepEqual(page.logged, []);
});

test("the preview is what is sent: places, all instances and attached images", async (t) => {
  const { page, panel } = await visit(t);
  const png = await page.locator("h1").screenshot();
  await pickIn(page, page.getByRole("heading", { name: "Team", exact: true }));
  await click(buttonOf(panel, "All places"));
  assert.match(
    await panel.locator(".places").innerText(),
    /Written\s+src\S+Card.tsx\s*:10\s+Inside <Card team>\s+src\/App.tsx/,
  );
  const pressed = () => panel.locator(".scope [aria-pressed=true]").allTextContents();
  assert.deepEqual(await pressed(), []);
  for (const choice of ["Only this one", "All 3"]) {
    await click(buttonOf(panel, choice));
    await page.keyboard.type(choice);
    assert.deepEqual([await pressed(), await boxOf(panel).inputValue()], [[choice], choice]);
    await boxOf(panel).clear();
  }
  await until("the others' outlines", async () => (await page.locator("aponta-picker .alike").count()) === 2);
  await inspect(page, "places");

  const give = (how, bytes, size = bytes.length) =>
    boxOf(panel).evaluate(
      (field, [how, bytes, size]) => {
        const content = new Uint8Array(size);
        content.set(bytes);
        const transfer = new DataTransfer();
        transfer.items.add(new File([content], "mock.png", { type: "image/png" }));
        const options = { bubbles: true, cancelable: true, clipboardData: transfer, dataTransfer: transfer };
        field.dispatchEvent(how === "paste" ? new ClipboardEvent(how, options) : new DragEvent(how, options));
      },
      [how, [...bytes], size],
    );
  await boxOf(panel).fill("Like this mock-up");
  await give("paste", png, 6 << 20);
  await shows(panel.getByRole("alert"), "mock.png is larger than the limit of 5 MB");
  await give("drop", Buffer.from("<svg/>"));
  await shows(panel.getByRole("alert"), "Only PNG, JPEG, GIF and WebP");
  await give("paste", png, png.length + 1);
  await give("drop", png);
  await panel.getByAltText("Image 2").waitFor();
  await click(buttonOf(panel, "Remove image 1"));

  await click(buttonOf(panel, "Preview what the agent gets"));
  await panel.getByAltText("Screenshot").waitFor();
  await shows(panel.locator(".preview"), /all 3 instances\s+text found at src\/data\/plans\.ts:28[^]*user attached/);
  const previewed = await panel.locator(".preview pre").first().textContent();
  await inspect(page, "preview");
  await page.keyboard.press("Escape");
  await panel.locator(".preview").waitFor({ state: "detached" });
  await page.keyboard.press("Enter");

  await cardOf(panel, "done").waitFor();
  const { id } = (await requests()).at(-1);
  const expected = previewed.replaceAll(/^aponta-(\S+):/.exec(previewed)[1], id);
  assert.ok(model.turns("Like this mock-up")[0].prompt.includes(expected), expected);
  assert.deepEqual(fs.readFileSync(path.join(root, ".aponta", id, "reference.png")), png);
  await closeCards(panel);
});

test("a queue: edit, remove, and the go-ahead after an answer", async (t) => {
  const { page, panel } = await visit(t);
  const answering = gate();
  model.on("Change the colour", [{ say: "Which colour do you have in mind?", after: answering }]);
  for (const text of ["Change the colour", "Make it biger", "Never mind this"]) {
    await pickIn(page, page.locator("h1"));
    await send(page, text);
  }
  const card = (words) => panel.locator("article", { hasText: words });
  await shows(card("biger"), "Queued behind an earlier request.");
  await inspect(page, "queue");
  await click(buttonOf(card("Never mind"), "Remove"));
  await click(buttonOf(cardOf(panel, "cancelled"), "Close"));
  await click(buttonOf(card("biger"), "Edit"));
  await panel.getByRole("textbox", { name: "Edit the request" }).fill("Make it bigger");
  await page.keyboard.press("Enter");
  await buttonOf(card("Make it bigger"), "Edit").waitFor();

  answering.open();
  await shows(card("Which colour"), "Has a question");
  await shows(card("bigger"), "Waiting for your go-ahead");
  await inspect(page, "answered");
  assert.equal(model.turns("Make it bigger").length, 0);
  await click(buttonOf(panel, "Go ahead"));
  await shows(card("bigger"), "Answered, nothing changed");
  assert.deepEqual(
    ["Make it bigger", "biger", "Never mind"].map((words) => model.turns(words).length),
    [1, 0, 0],
  );
  await closeCards(panel);
});

test("a save of the user's, a conflict, and a new error", async (t) => {
  const { page, panel } = await visit(t);
  const ending = gate();
  const noisy = 'console.error("price is not a number");\n  const price';
  model.on("Log the price", [...edits("const price", noisy), { say: "Logged.", after: ending }]);
  await page.evaluate(() => console.error("an old error"));
  await pickIn(page, pro(page));
  await send(page, "Log the price");
  await until("the model's last call", () => model.calls.some((c) => c.prompt.includes("Log the") && c.step === 2));
  fs.writeFileSync(path.join(root, "NOTES.md"), "mine\n");
  ending.open();

  const card = cardOf(panel, "done");
  await shows(card, "New console error");
  await page.evaluate(() => console.error("an old error"));
  assert.equal(await card.locator(".new-error pre").innerText(), "price is not a number");
  assert.match(await card.innerText(), /Saved by you meanwhile[^]*NOTES\.md\s+new\s+\+1/);
  await inspect(page, "saved-meanwhile");

  editFile(root, CARD, "not a number", "not a price");
  await click(buttonOf(card, "Undo"));
  await shows(card, `Nothing was written: other edits clash in ${CARD}.`);
  await inspect(page, "conflict");
  editFile(root, CARD, "not a price", "not a number");
  await click(buttonOf(card, "Undo"), { clickCount: 2, delay: 150 });
  await shows(card, /^Undone$/);
  assert.deepEqual([read(CARD), read("NOTES.md")], [original, "mine\n"]);
  await click(buttonOf(card, "Redo"));

  await click(buttonOf(card, "Ask for a fix"));
  await shows(panel, "Answered, nothing changed");
  const [{ prompt }] = model.turns("The page shows a new error since your last change. Fix it.");
  assert.doesNotMatch(prompt, /price is not/);
  const report = read(/\.aponta\/\w+\/report\.md/.exec(prompt)[0]);
  assert.match(report, /Error to fix: price is not a number/);
  assert.doesNotMatch(report, /Error to fix: an old error/);
  await closeCards(panel);
});

test("a permission prompt, then a failure and sending again", async (t) => {
  const { page, panel } = await visit(t);
  model.on("Install it", [{ shell: "npm install left-pad --dry-run --offline" }, { error: 400 }]);
  await pickIn(page, pro(page));
  await send(page, "Install it");
  await shows(cardOf(panel, "needs-you"), "Needs you in the terminal");
  await until("the tab's title to say so", async () => /needs you/i.test(await page.title()));
  await inspect(page, "needs-you");
  await terminal.shows("Do you want to proceed?");
  terminal.press("Enter");

  await shows(cardOf(panel, "failed"), "scripted failure");
  await inspect(page, "failed");
  model.on("Install it", [{ say: "Installed." }]);
  await click(buttonOf(panel, "Send again"));
  await shows(cardOf(panel, "done"), "Installed.");
  assert.match(model.turns("Install it").at(-1).prompt, /<Button> written at/);
  await closeCards(panel);

  const history = await reload(page);
  await openHistory(page);
  await history.locator("article").first().waitFor();
  assert.equal(await history.locator("article").count(), (await requests()).length);
  await click(history.getByRole("button", { name: /^Install it Failed/ }));
  await buttonOf(history, "Send again").waitFor();
  await inspect(page, "history");
  await page.keyboard.press("Escape");
  await history.locator('[data-phase="hidden"]').waitFor({ state: "attached" });
});
