// The main job, with real Vite, real Chromium and the real Claude Code.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { createApp, outputOf, startVite } from "./harness/app.mjs";
import { launchBrowser, openPage } from "./harness/browser.mjs";
import { startClaude } from "./harness/claude.mjs";
import { daemonOf } from "./harness/daemon.mjs";
import { boxOf, cardOf, panelOf, send } from "./harness/panel.mjs";
import { pick } from "./harness/picker.mjs";
import { artifacts, createSandbox, until } from "./harness/sandbox.mjs";

test("from Alt+click to the edited page", async (t) => {
  const box = createSandbox(t);
  const root = createApp(box, { name: "my app é" });
  const card = path.join(root, "src/components/Card.tsx");
  const { model, terminal, entry } = await startClaude(box, root);
  const vite = await startVite(box, root);
  const page = await openPage(await launchBrowser(box), vite.url);
  const button = page.getByRole("button", { name: "Choose Pro" });
  const prompt = (words) => until(`the model to get "${words}"`, () => model.turns(words)[0]?.prompt);
  const colour = () => button.evaluate((element) => getComputedStyle(element).backgroundColor);
  await button.waitFor();
  await page.evaluate(() => (window.neverReloaded = true));

  await t.test("the dev server says how to pick, and which conversation it found", async () => {
    const lines = await until("our line", () => outputOf(vite.child).match(/.*aponta.*/g));
    assert.equal(lines.length, 1);
    assert.match(lines[0], /Alt/);
    assert.ok(lines[0].includes(entry().name), lines[0]);
  });

  await t.test("the request lands in the open terminal, and the page hot-updates", async () => {
    const editing = Promise.withResolvers();
    const green = '{/* green */}\n      <Button style={plan.popular ? { background: "green" } : {}} variant';
    model.on("make it green", [
      { read: card },
      { edit: card, from: "<Button variant", to: green },
      { say: "The Pro button is green now.", after: editing.promise },
    ]);
    await pick(page, button);
    const panel = await panelOf(page);
    await panel.getByText(entry().name).first().waitFor();
    await page.keyboard.type("make it green");
    await page.screenshot({ path: path.join(artifacts, "main-composing.png") });
    await page.keyboard.press("Enter");

    const message = await prompt("make it green");
    assert.match(message, /<Button> written at src\/components\/Card\.tsx:20:7\n/);
    assert.match(message, /defined at src\/components\/ui\/button\.tsx:11:10\n/);
    assert.match(message, /inside <Card key="pro"> at src\/App\.tsx:34:13; 2 of 3\n/);
    const report = fs.readFileSync(path.join(root, /\.aponta\/\w+\/report\.md/.exec(message)[0]), "utf8");
    for (const detail of ["variant", "primary", "<button", "background"]) assert.ok(report.includes(detail), detail);
    await terminal.shows("make it green");

    await cardOf(panel, "working").getByText(/Editing.*Card\.tsx/).first().waitFor();
    editing.resolve();
    await cardOf(panel, "done").getByText("The Pro button is green now.").waitFor();
    await until("the button to turn green", async () => (await colour()) === "rgb(0, 128, 0)");
    await page.screenshot({ path: path.join(artifacts, "main-done.png") });
  });

  await t.test("a second pick has the new line", async () => {
    await pick(page, button);
    await send(page, "where is it now");
    assert.match(await prompt("where is it now"), /<Button> written at src\/components\/Card\.tsx:21:7\n/);
    await box.reaches(root, "done");
  });

  await t.test("a queued request's line follows the edit of the one before it", async () => {
    const queued = Promise.withResolvers();
    model.on("add a note", [
      { read: card, after: queued.promise },
      { edit: card, from: "<h2>", to: "<small>one</small>\n      <small>two</small>\n      <h2>" },
    ]);
    await pick(page, page.getByRole("heading", { name: "Pro" }));
    await send(page, "add a note");
    await prompt("add a note");
    const { elements } = await pick(page, button);
    assert.equal(elements[0].chain[0].site.line, 21);
    await send(page, "then make it round");
    await box.reaches(root, "waiting");
    queued.resolve();
    assert.match(await prompt("then make it round"), /<Button> written at src\/components\/Card\.tsx:23:7\n/);
    await box.reaches(root, "done");
  });

  await t.test("a killed daemon comes back, and keeps what was being typed", async () => {
    await pick(page, button);
    await page.keyboard.type("typed before");
    const killed = daemonOf(box, root);
    process.kill(killed.pid, "SIGKILL");
    await page.keyboard.type(" and after");
    await until("the panel to reach a new daemon", async () => {
      const daemon = daemonOf(box, root);
      return daemon.pid !== killed.pid && (await daemon.call("status")).panels === 1;
    });
    const panel = await panelOf(page);
    assert.equal(await boxOf(panel).inputValue(), "typed before and after");
    await page.keyboard.press("Enter");
    assert.match(await prompt("typed before and after"), /Card\.tsx:23:7/);
    await box.reaches(root, "done");
  });

  await t.test("each request ran once, in one page load", async () => {
    assert.equal(model.turns("aponta-").length, 5);
    assert.equal(await page.evaluate(() => window.neverReloaded), true);
    assert.equal((await box.run("git", ["status", "--porcelain"], { cwd: root })).out.includes(".aponta"), false);
  });
});
