// Moving a request and sending one again among several real terminals, and a long queue.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { typePrompt } from "../agents/user.mjs";
import { startClaude } from "../harness/claude.mjs";
import { startCodex } from "../harness/codex.mjs";
import { gate } from "../harness/model.mjs";
import { buttonOf, click, inspect, pickIn, setStage, shows } from "../harness/panel-stage.mjs";
import { cardOf, cardWith, closeAllCards, send } from "../harness/panel.mjs";
import { createSandbox, until } from "../harness/sandbox.mjs";

const box = createSandbox({ after });
let root, page, panel, first, second;

const row = (words) => panel.locator(".targets button", { hasText: words });

async function ask(text) {
  await pickIn(page, page.locator("h1"));
  await send(page, text);
}

before(async () => {
  const stage = await setStage(box);
  ({ root } = stage);
  first = await startClaude(box, root, { args: ["--name", "pricing"] });
  ({ page, panel } = await stage.visit({ after: box.defer }));
});

test("a waiting request moves to a terminal that opens while its list is shown", async () => {
  const ownTurn = gate();
  first.model.on("tidy the tests", [{ say: "Tidied.", after: ownTurn }]);
  first.terminal.type("tidy the tests");
  await first.terminal.shows("tidy the tests");
  first.terminal.press("Enter");
  await until("the user's own turn", () => first.entry().status === "busy");
  await ask("Make it wider");
  await shows(cardOf(panel, "waiting"), "Queued behind your own turn");
  await click(buttonOf(panel, "Move"));
  await row("pricing").waitFor();

  const opening = [startClaude(box, root, { args: ["--name", "checkout"] }), startCodex(box, root)];
  [second] = await Promise.all(opening);
  await row("Codex").waitFor();
  await row("checkout").waitFor();
  await shows(row("pricing"), /since .*“tidy the tests”/);
  await shows(cardOf(panel).locator(".terminal"), /pricing since .*“tidy the tests”/);
  await inspect(page, "move");
  assert.match((await box.aponta(root, ["agents"])).out, /STARTED +LAST PROMPT[^]*pricing.* tidy the tests/);
  await click(row("checkout"));
  await shows(cardOf(panel, "done").locator(".terminal"), "checkout");
  await inspect(page, "moved");
  assert.deepEqual(
    [first, second].map(({ model }) => model.turns("Make it wider").length),
    [0, 1],
  );
  ownTurn.open();
  await closeAllCards(panel);
});

test("sending again asks for a conversation when the first has closed", async () => {
  second.model.on("Make it taller", [{ error: 400 }]);
  await ask("Make it taller");
  await click(row("checkout"));
  await cardOf(panel, "failed").waitFor();
  second.terminal.kill();
  await click(buttonOf(panel, "Send again"));
  await shows(cardOf(panel, "waiting"), "Waiting for you to choose a conversation.");
  assert.equal(await row("checkout").count(), 0);
  await click(row("pricing"));
  await shows(cardWith(panel, "Make it taller"), "Answered, nothing changed");
  assert.equal(first.model.turns("Make it taller").length, 1);
});

test("a question at the end of a long queue comes into view", async () => {
  const starting = gate();
  first.model.on("Item 0.", [{ say: "Done.", after: starting }]);
  first.model.on("Item 14.", [{ say: "Which item?" }]);
  for (let item = 0; item <= 14; item++) await ask(`Item ${item}.`);
  starting.open();
  const question = panel.getByText("Which item?");
  await question.waitFor();
  await until("the question to be in view", () =>
    question.evaluate((words) => words.getBoundingClientRect().bottom < innerHeight),
  );
});

test("no timer runs for a Codex outside its daemon, whose prompts we cannot see", async () => {
  const { model, terminal } = await startCodex(box, root, { args: ["--no-daemon"] });
  await typePrompt(terminal, "on my own");
  model.on("Out of sight", [{ say: "Never said.", after: gate() }]);
  await pickIn(page, page.locator("h1"));
  await click(panel.locator("footer button").first());
  await click(row("on my own"));
  await shows(panel.locator("footer"), "Codex");
  await send(page, "Out of sight");
  const card = cardWith(panel, "Out of sight");
  await shows(card, "With the agent");
  assert.deepEqual([await card.locator("time").innerText(), await card.locator(".spinner").count()], ["", 0]);
  await inspect(page, "with-agent");
});
