// Choosing what to undo on a card, after turns of the real Claude Code.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { startClaude } from "../harness/claude.mjs";
import { gate } from "../harness/model.mjs";
import { buttonOf, click, inspect, pickIn, setStage, shows } from "../harness/panel-stage.mjs";
import { cardOf, closeAllCards, send } from "../harness/panel.mjs";
import { createSandbox, until } from "../harness/sandbox.mjs";

const box = createSandbox({ after });
const CARD = "src/components/Card.tsx";
const BADGE = "src/components/Badge.tsx";
let root, visit, model;

const file = (name) => path.join(root, name);
const read = (name) => (fs.existsSync(file(name)) ? fs.readFileSync(file(name), "utf8") : undefined);
const newBadge = () => ({ write: file(BADGE), content: "export const Badge = () => <b>New</b>;\n" });

before(async () => {
  ({ root, visit } = await setStage(box));
  const settings = { permissions: { allow: ["Bash(sed:*)", "Bash(node:*)"] } };
  ({ model } = await startClaude(box, root, { settings }));
});

async function ask(t, words) {
  const { page, panel } = await visit(t);
  await pickIn(page, page.getByRole("button", { name: /Pro$/ }));
  await send(page, words);
  return { page, panel, card: cardOf(panel, "done") };
}

test("one click undoes a shell edit and a new file, and each file has its own undo and redo", async (t) => {
  const original = read(CARD);
  model.on("Add a badge", [newBadge(), { shell: `sed -i 's/Choose /Pick /' ${CARD}` }]);
  const { page, panel, card } = await ask(t, "Add a badge");

  await click(buttonOf(card, `Undo only ${CARD}`));
  await shows(card, "Partly undone");
  assert.deepEqual([read(CARD), read(BADGE)], [original, newBadge().content]);
  await inspect(page, "one-file-undone");
  await click(buttonOf(card, `Redo only ${CARD}`));
  await shows(card, /^Done$/);
  assert.match(read(CARD), /Pick /);

  await click(buttonOf(card, "Undo"));
  await shows(card, /^Undone$/);
  assert.deepEqual([read(CARD), read(BADGE)], [original, undefined]);
  await closeAllCards(panel);
});

test("with a mixed file or a doubt, nothing is written until the list is confirmed", async (t) => {
  const original = read(CARD);
  const ending = gate();
  // The tests run for longer than a brief command, and then until the user has saved.
  const slow = `setInterval(() => process.uptime() > 3.5 && fs.existsSync("TODO.md") && process.exit(), 50)`;
  const steps = [
    newBadge(),
    { read: file(CARD) },
    { edit: file(CARD), from: "Choose", to: "Take" },
    { shell: `node -e 'fs.writeFileSync("${path.join(box.home, "running")}", ""); ${slow}' test` },
  ];
  model.on("Reword it", [...steps, { say: "Reworded, and the tests pass.", after: ending }]);
  const { page, panel, card } = await ask(t, "Reword it");
  await until("the tests to run", () => fs.existsSync(path.join(box.home, "running")));
  fs.writeFileSync(file("TODO.md"), "mine\n");
  await until("the model's last call", () =>
    model.calls.some(({ prompt, step }) => prompt.includes("Reword it") && step === steps.length),
  );
  fs.appendFileSync(file(CARD), "// mine\n");
  fs.writeFileSync(file("NOTES.md"), "mine\n");
  ending.open();

  await shows(card, "You and the agent both changed it. Undo takes only the agent's part.");
  await shows(card, "Changed during a long command");
  await inspect(page, "mixed");
  await click(buttonOf(card, "Undo…"));
  await buttonOf(card, "Undo 2 files").waitFor();
  const ticked = await card.locator("input:checked").evaluateAll((boxes) => boxes.map((each) => each.ariaLabel));
  assert.deepEqual(ticked, [BADGE, CARD]);
  assert.match(read(CARD), /Take /);
  await inspect(page, "choose");

  await click(card.getByRole("checkbox", { name: "TODO.md" }));
  await buttonOf(card, "Undo 3 files").waitFor();
  await click(card.getByRole("checkbox", { name: "TODO.md" }));
  await click(buttonOf(card, "Undo 2 files"));
  await shows(card, "Partly undone");
  assert.deepEqual([CARD, BADGE, "TODO.md", "NOTES.md"].map(read), [
    `${original}// mine\n`,
    undefined,
    "mine\n",
    "mine\n",
  ]);
  await inspect(page, "chosen");

  await click(buttonOf(card, "Redo"));
  await shows(card.and(panel.locator("[aria-busy=false]")), /^Done$/);
  await click(buttonOf(card, "Undo…"));
  await buttonOf(card, "Undo 2 files").waitFor();
  await box.aponta(root, ["undo", "--only", BADGE]);
  await buttonOf(card, "Undo 2 files").waitFor({ state: "detached" });
});
