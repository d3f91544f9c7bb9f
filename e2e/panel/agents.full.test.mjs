// The panel with several real agents open, and the rarer endings.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { startClaude } from "../harness/claude.mjs";
import { startCodex } from "../harness/codex.mjs";
import { gate } from "../harness/model.mjs";
import { startOpencode } from "../harness/opencode.mjs";
import { buttonOf, click, inspect, pickIn, reload, setStage, shows } from "../harness/panel-stage.mjs";
import { boxOf, cardOf, send } from "../harness/panel.mjs";
import { createSandbox, until, writeFiles } from "../harness/sandbox.mjs";

const box = createSandbox({ after });
let root, page, panel, claude, codex, card;

const row = (agent) => panel.locator(".targets li", { has: panel.locator("b", { hasText: agent }) });

async function ask(text) {
  await pickIn(page, page.locator("h1"));
  await send(page, text);
}

before(async () => {
  const stage = await setStage(box);
  ({ root } = stage);
  card = path.join(root, "src/components/Card.tsx");
  ({ page, panel } = await stage.visit({ after: box.defer }));
});

test("a request typed before any agent is open goes when one opens", async () => {
  await ask("the early one");
  await shows(cardOf(panel, "waiting"), "Waiting for an agent.");
  claude = await startClaude(box, root, { args: ["--name", "pricing page"] });
  await cardOf(panel, "done").waitFor();
  assert.equal(claude.model.turns("the early one").length, 1);
});

test("a half-typed reply survives a reload", async () => {
  await panel.getByRole("textbox", { name: "Reply" }).fill("half a rep");
  panel = await reload(page);
  assert.equal(await panel.getByRole("textbox", { name: "Reply" }).inputValue(), "half a rep");
  await panel.getByRole("textbox", { name: "Reply" }).fill("");
});

test("a build error is shown, and an undo asks first when git has moved on", async () => {
  const original = fs.readFileSync(card, "utf8");
  claude.model.on("break it", [{ read: card }, { edit: card, from: "</h2>", to: "</h3>" }]);
  await ask("break it");
  await shows(cardOf(panel, "done"), "New build error");
  await inspect(page, "build-error");

  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
  await box.run("git", [...identity, "commit", "--allow-empty", "-m", "Move on"], { cwd: root });
  await click(buttonOf(panel, "Undo"));
  await shows(panel, "git is at another commit");
  assert.notEqual(fs.readFileSync(card, "utf8"), original);
  await click(buttonOf(panel, "Undo anyway"));
  await until("the undo", () => fs.readFileSync(card, "utf8") === original);
  panel = await reload(page);
  await buttonOf(panel, "Redo").waitFor();
});

test("a hidden card returns when its request ends; a dismissed one frees the queue", async () => {
  const [first, second] = [gate(), gate()];
  claude.model.on("out of sight", [{ say: "Back again.", after: first }]);
  claude.model.on("let it go", [{ say: "Late.", after: second }]);
  await ask("out of sight");
  await click(buttonOf(panel, "Hide until something happens"));
  await panel.locator('[data-phase="hidden"]').waitFor({ state: "attached" });
  first.open();
  await shows(cardOf(panel, "done"), "Back again.");

  await ask("let it go");
  await click(buttonOf(panel, "Dismiss"));
  await shows(cardOf(panel, "dismissed"), "The agent may still act on it.");
  second.open();
});

test("deleted, binary, long and ignored files are each shown for what they are", async () => {
  const ending = gate();
  const write = (name, content) => ({ write: path.join(root, name), content });
  const steps = [write("src/long.txt", "line\n".repeat(1200)), write("dist/out.txt", "x")];
  claude.model.on("many files", [...steps, { say: "Written.", after: ending }]);
  writeFiles(root, { "NOTES.md": "to be deleted\n" });
  await ask("many files");
  await until("the model's last call", () =>
    claude.model.calls.some(({ prompt, step }) => prompt.includes("many files") && step === steps.length),
  );
  fs.writeFileSync(path.join(root, "logo.bin"), Buffer.from([0, 1, 2]));
  fs.rmSync(path.join(root, "NOTES.md"));
  ending.open();
  await shows(panel, "Changed, with no copy to go back to: dist/out.txt");
  await click(panel.getByRole("button", { name: /logo\.bin new, binary/ }));
  await shows(panel, "No lines of text to show.");
  await inspect(page, "many-files");
  await click(panel.getByRole("button", { name: /NOTES\.md deleted/ }));
  await shows(panel.locator('[data-sign="-"]'), "to be deleted");
  await click(panel.getByRole("button", { name: /long\.txt new \+1200/ }));
  await shows(panel, "205 more lines.");
  await click(buttonOf(panel, "Undo only logo.bin"));
  await click(buttonOf(panel, "Undo only NOTES.md"));
  await buttonOf(panel, "Redo only NOTES.md").waitFor();
  await shows(panel, "Partly undone");
  assert.deepEqual(
    ["logo.bin", "NOTES.md"].map((name) => fs.existsSync(path.join(root, name))),
    [false, true],
  );
});

test("the list is live; the user chooses once; Codex can be cancelled", async () => {
  await pickIn(page, page.locator("h1"));
  await shows(panel, "Claude Code pricing page");
  [codex] = await Promise.all([startCodex(box, root), startOpencode(box, root, { plugin: false })]);
  await shows(panel, "Choose a conversation");
  await shows(row("opencode"), "aponta init");
  assert.ok(await row("opencode").getByRole("button").isDisabled());
  await row("Codex").waitFor();
  await inspect(page, "choose");

  const never = gate();
  codex.model.on("for codex", [{ say: "Too late.", after: never }]);
  await send(page, "for codex");
  await shows(cardOf(panel, "waiting"), "Waiting for you to choose a conversation.");
  await inspect(page, "choose-later");
  await click(row("Codex").getByRole("button"));
  await until("Codex to ask its model", () => codex.model.turns("for codex").length);

  await pickIn(page, page.locator("h1"));
  await click(panel.getByRole("button", { name: /^Codex/ }));
  await shows(row("Codex"), "busy");
  await click(row("Claude Code").getByRole("button"));
  await shows(panel.locator("footer"), "Claude Code pricing page");
  await boxOf(panel).press("Escape");
  await click(buttonOf(panel, "Cancel"));
  await cardOf(panel, "cancelled").waitFor();
  assert.equal(claude.model.turns("for codex").length, 0);
});

test("a request with no receipt can be sent again only once it is dismissed", async () => {
  writeFiles(box.home, { ".claude/settings.json": JSON.stringify({ crossSessionInbound: "refuse" }) });
  await startClaude(box, root, { args: ["--name", "refusing"] });
  await pickIn(page, page.locator("h1"));
  await click(panel.locator("footer button").first());
  await click(panel.getByRole("button", { name: /refusing/ }));
  await shows(panel.locator("footer"), "refusing");
  await send(page, "turned away");
  await shows(cardOf(panel, "unconfirmed"), "Not confirmed");
  assert.equal(await buttonOf(panel, "Send again").count(), 0);
  await inspect(page, "unconfirmed");
  await click(buttonOf(panel, "Dismiss"));
  await buttonOf(cardOf(panel, "dismissed"), "Send again").waitFor();
});

test("when the conversation closes while the user types, the box asks for another", async () => {
  const leaving = await startClaude(box, root, { args: ["--name", "leaving"] });
  await pickIn(page, page.locator("h1"));
  await click(panel.locator("footer button").first());
  await click(panel.getByRole("button", { name: /leaving/ }));
  await shows(panel.locator("footer"), "leaving");
  await page.keyboard.type("for whoever is left");
  process.kill(leaving.terminal.pid);
  await shows(panel.getByRole("status"), "Claude Code (leaving) has closed.");
  await inspect(page, "closed");
  await click(row("Codex").getByRole("button"));
  await shows(panel.locator("footer"), "Codex");
  await boxOf(panel).press("Enter");
  await until("Codex to get it", () => codex.model.turns("for whoever is left").length);
});
