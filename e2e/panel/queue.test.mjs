// Questions, holds and answers on cards, with the real daemon and the real Claude Code.
import assert from "node:assert/strict";
import path from "node:path";
import { after, before, test } from "node:test";
import { startClaude } from "../harness/claude.mjs";
import { gate } from "../harness/model.mjs";
import { buttonOf, click, fitted, inspect, pickIn, reload, setStage, shows } from "../harness/panel-stage.mjs";
import { cardOf, cardWith, closeAllCards, send } from "../harness/panel.mjs";
import { createSandbox, until, writeFiles } from "../harness/sandbox.mjs";

const box = createSandbox({ after });
let root, visit, model, terminal;

before(async () => {
  ({ root, visit } = await setStage(box));
  ({ model, terminal } = await startClaude(box, root, { args: ["--name", "pricing page"] }));
});

async function ask(page, ...texts) {
  for (const text of texts) {
    await pickIn(page, page.locator("h1"));
    await send(page, text);
  }
}

/** Waits until the model has had every text, and checks that each came once, in this order. */
async function cameInOrder(...texts) {
  await until("the last request", () => model.turns(texts.at(-1)).length);
  const firstCalls = model.calls.filter(({ step }) => step === 0);
  const came = firstCalls.map(({ prompt }) => texts.find((text) => prompt.includes(text))).filter(Boolean);
  assert.deepEqual(came, texts);
}

test("a question holds the queue although a file was saved; the reply goes first and releases all", async (t) => {
  const { page, panel } = await visit(t);
  const asking = gate();
  const question = "I see two greens in `theme.css`. **Which one** do you want?\n\n1. Forest\n2. Lime";
  model.on("Make it green", [{ say: question, after: asking }]);
  await ask(page, "Make it green", "Then make it bold");
  writeFiles(root, { "NOTES.md": "saved by the user\n" });
  asking.open();
  await shows(cardWith(panel, "Make it green"), "Has a question");
  await shows(cardWith(panel, "bold"), "Waiting for your go-ahead");
  assert.equal(await buttonOf(panel, "Undo…").count(), 0);
  await inspect(page, "question");

  await ask(page, "Then centre it");
  await shows(cardWith(panel, "centre"), "pricing page asked a question");
  const reloaded = await reload(page);
  const card = cardWith(reloaded, "Make it green");
  assert.deepEqual(await card.locator(".said ol li").allInnerTexts(), ["Forest", "Lime"]);
  await click(card.getByRole("textbox", { name: "Reply" }));
  await page.keyboard.type("The forest one");
  await page.keyboard.press("Enter");
  await cameInOrder("The forest one", "Then make it bold", "Then centre it");
  await shows(cardWith(reloaded, "centre"), "Answered, nothing changed");
  assert.equal(await card.count(), 0);
  await closeAllCards(reloaded);
});

test("a plain answer holds nothing; an interruption holds all until one go-ahead", async (t) => {
  const { page, panel } = await visit(t);
  const answering = gate();
  model.on("Make it black", [{ say: "It is already black.", after: answering }]);
  model.on("Rewrite it all", [{ say: "Never said.", after: gate() }]);
  await ask(page, "Make it black", "Rewrite it all", "First in line", "Second in line");
  answering.open();
  await until("the second turn", () => model.turns("Rewrite it all").length);
  await terminal.shows("esc to interrupt");
  terminal.press("Escape");
  await shows(cardWith(panel, "Second in line"), "was interrupted");
  await inspect(page, "interrupted");
  await click(buttonOf(cardWith(panel, "Second in line"), "Go ahead"));
  await cameInOrder("First in line", "Second in line");
  await shows(cardWith(panel, "Second in line"), "Answered, nothing changed");

  assert.equal(await panel.locator("article").count(), 1, "only the latest result shows");
  await inspect(page, "earlier-results");
  await click(buttonOf(panel, "3 earlier results"));
  await shows(cardWith(panel, "Make it black"), "Answered, nothing changed");
  await closeAllCards(panel);
});

test("a question after an edit stays in view, at the end of a long answer that loads nothing", async (t) => {
  const { page, panel } = await visit(t);
  const fetched = [];
  page.on("request", (request) => request.url().includes("remote.invalid") && fetched.push(request.url()));
  const answer = [
    "## What I did",
    ...Array.from({ length: 400 }, (_, index) => `Step ${index} went as planned, with nothing to remark on.`),
    "![chart](http://remote.invalid/a.png) <img src=//remote.invalid/b.png> [docs](javascript:alert(1))",
    "| Size | Before | After |\n|-|-|-|\n| Title | 32px | **40px** |",
    "```css\nh1 { font-size: 40px }\n```",
    "Should the subtitle grow *too*?",
  ].join("\n\n");
  model.on("Make it large", [{ write: path.join(root, "large.css"), content: "h1 {}\n" }, { say: answer }]);
  await ask(page, "Make it large");
  await shows(cardWith(panel, "Make it large"), "Done, with a question");
  await inspect(page, "long-answer");

  await ask(page, "Something else");
  await shows(cardWith(panel, "Something else"), "Answered, nothing changed");
  // An ordinary card is not brought back this long after its end.
  await page.clock.setFixedTime(Date.now() + 60 * 60_000);
  const reloaded = await reload(page);
  const said = cardWith(reloaded, "Make it large").locator(".said");
  await said.waitFor();
  await fitted(reloaded);
  assert.equal(await reloaded.locator("article").count(), 1);
  await until("the end of the answer to show", () =>
    said.evaluate(
      (frame) => frame.lastChild.getBoundingClientRect().bottom <= frame.getBoundingClientRect().bottom + 1,
    ),
  );
  assert.match(await said.innerText(), /^What I did[^]*…[^]*<img src=[^]*Should the subtitle grow too\?$/);
  assert.equal(await said.locator("td b").innerText(), "40px");
  assert.equal(await said.locator("a, img, [src], [href]").count(), 0);
  assert.deepEqual(fetched, []);
  await closeAllCards(reloaded);
});

test("a write outside the project is named, and no timer runs at a prompt or while the daemon is away", async (t) => {
  const { page, panel } = await visit(t);
  const notes = path.join(box.dir, "notes.md");
  model.on("Note it down", [{ write: notes, content: "noted\n" }, { say: "Noted." }]);
  await ask(page, "Note it down");
  assert.equal(await cardOf(panel, "needs-you").locator("time").innerText(), "");
  await terminal.shows("Do you want to");
  terminal.press("Enter");
  await shows(cardOf(panel, "done"), "Wrote outside the project");
  await shows(cardOf(panel, "done"), notes);
  await inspect(page, "outside");

  const ending = gate();
  model.on("Take your time", [{ say: "Finished.", after: ending }]);
  await ask(page, "Take your time");
  const card = cardWith(panel, "Take your time");
  await shows(card.locator("time"), /\d:\d\d/);
  await box.aponta(root, ["stop"]);
  await shows(card, "Last known:");
  assert.deepEqual([await card.locator("time").innerText(), await card.locator(".spinner").count()], ["", 0]);
  await inspect(page, "last-known");
  ending.open();
  await box.list(root, "requests");
  await shows(card, "Finished.");
});
