// The Text tab, with real Vite, Chromium and Claude Code.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { editFile } from "../harness/app.mjs";
import { startClaude } from "../harness/claude.mjs";
import { checked, openText, problemOf, readFile, retype, statusOf, tabOf, textRead } from "../harness/edits.mjs";
import { boxOf, cardOf, panelOf, send } from "../harness/panel.mjs";
import { buttonOf, click, inspect, pickIn, shows } from "../harness/panel-stage.mjs";
import { leave, moveTo, pick } from "../harness/picker.mjs";
import { createSandbox, until } from "../harness/sandbox.mjs";
import { serveApp, START } from "./app.mjs";

test("retyping a text", async (t) => {
  const box = createSandbox(t);
  const { root, visit } = await serveApp(box);
  const page = await visit(t);
  const read = (name) => readFile(root, name);
  const reads = (locator, words) =>
    until(`the page to show ${words}`, async () => (await locator.textContent()) === words);
  const heading = page.locator("h1");

  await t.test("the first double click opens Text even if the picker's code arrives in the middle of it", async () => {
    const pressed = Promise.withResolvers();
    await page.route(/picker\/session-/, (route) => pressed.promise.then(() => route.continue()), { times: 1 });
    await moveTo(page, heading);
    await page.keyboard.down("Alt");
    await page.mouse.down();
    await page.mouse.up();
    await page.mouse.down({ clickCount: 2 });
    pressed.resolve();
    const panel = await panelOf(page);
    await boxOf(panel).waitFor();
    await page.mouse.up({ clickCount: 2 });
    await page.keyboard.up("Alt");
    await textRead(panel);
    await leave(page);
  });

  await t.test(
    "Alt+double-click selects the source's words, each key is previewed, and Esc takes that back",
    async () => {
      const before = read("src/App.tsx");
      const panel = await openText(page, heading);
      assert.equal(await tabOf(panel, "Text").getAttribute("aria-selected"), "true");
      assert.match(await statusOf(panel).innerText(), /src\/App\.tsx:20$/);
      await inspect(page, "text-tab");
      await page.keyboard.type("Hi");
      await reads(heading, "Hi");
      await leave(page);
      await reads(heading, "Know before your users do");
      assert.equal(read("src/App.tsx"), before);
    },
  );

  await t.test("Enter writes with no agent open; typed signs stay text; Undo, Redo and the CLI work", async () => {
    const before = read("src/App.tsx");
    const words = `<b>{1 + 1}</b> &amp; "R&D"`;
    await retype(page, heading, words);
    const written = before.replace("Know before your users do", `&lt;b&gt;&#123;1 + 1&#125;&lt;/b&gt; &amp;amp; "R&D"`);
    assert.equal(read("src/App.tsx"), written);
    const { id } = await checked(box, root, "shown");
    await reads(heading, words);
    const card = cardOf(await panelOf(page));
    await click(card.getByRole("button", { name: /App\.tsx/ }));
    await card.locator(".diff").waitFor();
    await inspect(page, "text-written");
    await click(buttonOf(card, "Undo"));
    await reads(heading, "Know before your users do");
    await click(buttonOf(card, "Redo"));
    await reads(heading, words);
    assert.match((await box.aponta(root, ["diff", id])).out, /^-.*Know before/m);
    assert.match((await box.aponta(root, ["requests"])).out, /done.*Change the text/);
    assert.equal((await box.aponta(root, ["undo"])).code, 0);
    assert.equal(read("src/App.tsx"), before);
    await reads(heading, "Know before your users do");
  });

  await t.test("by the keys alone: a shared literal says so, and a row's own does not", async () => {
    await pickIn(page, page.getByRole("button", { name: "Choose Pro" }));
    const panel = await panelOf(page);
    for (const key of ["Shift+Tab", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    await textRead(panel);
    assert.equal(await boxOf(panel).inputValue(), "Choose");
    await shows(panel, "3 elements on this page will change");
    await page.keyboard.type("Get");
    await page.getByRole("button", { name: "Get Team" }).waitFor();
    await inspect(page, "text-shared");
    for (const key of ["Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    await shows(panel, "src/data/plans.ts:20");
    await shows(panel, "2 elements on this page will change");
    await page.getByRole("button", { name: "Choose Team" }).waitFor();
    await leave(page);
  });

  await t.test("quick edits of one file, and of a placeholder, all stand", async () => {
    await retype(page, page.getByText("Email alerts"), 'It\'s \\ "free"', START);
    await retype(page, page.getByText("Single sign-on"), "SSO", { x: 40, y: 10 });
    await retype(page, page.getByPlaceholder("Search monitors"), 'Find "it"');
    await until("three ticks", async () => {
      const edits = (await box.list(root, "requests")).slice(-3);
      return edits.every(({ direct }) => direct.check === "shown");
    });
    assert.match(read("src/data/plans.ts"), /"It's \\\\ \\"free\\""\][^]*"SSO"\]/);
    await page.getByPlaceholder('Find "it"').waitFor();
  });

  await t.test("a catalogue keeps its placeholder, BOM and line ends, and the check outlasts the reload", async () => {
    const greeting = page.locator("#greeting");
    const panel = await openText(page, greeting, START);
    assert.equal(await boxOf(panel).inputValue(), "Welcome back, {name}!");
    await page.keyboard.type("Hello\n");
    await problemOf(panel).getByText("{name}").waitFor();
    await page.keyboard.type(", {name}");
    await reads(greeting, "Hello, Ana");
    await Promise.all([page.waitForEvent("load"), page.keyboard.press("Enter")]);
    await checked(box, root, "shown");
    assert.equal(read("src/locales/en.json"), '\uFEFF{\r\n  "greeting": "Hello, {name}"\r\n}\r\n');
    await cardOf(await panelOf(page))
      .getByText("Written", { exact: true })
      .waitFor();
  });

  await t.test("a read-only file, or one that changed since the pick, is not written, and the words stay", async () => {
    const file = path.join(root, "src/App.tsx");
    const panel = await openText(page, heading);
    await page.keyboard.type("Kept words");
    fs.chmodSync(file, 0o444);
    await page.keyboard.press("Enter");
    await problemOf(panel).getByText("src/App.tsx is read-only").waitFor();
    fs.chmodSync(file, 0o644);
    editFile(root, "src/App.tsx", "Tidewatch", "Tidewatcher");
    const saved = read("src/App.tsx");
    // The dev server's watcher drops a save that closely follows a change of mode, so the file is touched again.
    await until("the page to have the save", async () => {
      fs.utimesSync(file, new Date(), new Date());
      await page.getByText("Tidewatcher").waitFor({ timeout: 2000 });
      return true;
    });
    await page.keyboard.press("Enter");
    await problemOf(panel).getByText("has changed since you picked").waitFor();
    await inspect(page, "text-changed");
    assert.equal(read("src/App.tsx"), saved);
    await page.mouse.click(5, 600);
    await boxOf(panel).waitFor({ state: "detached" });
    await pickIn(page, heading);
    await click(tabOf(panel, "Text"));
    await textRead(panel);
    assert.equal(await boxOf(panel).inputValue(), "Kept words");
  });

  await t.test("a reload keeps the tab and its words", async () => {
    await page.reload();
    await reads(heading, "Kept words");
    const panel = await panelOf(page);
    await textRead(panel);
    await page.keyboard.press("Enter");
    await until("the write", () => read("src/App.tsx").includes("<h1>Kept words</h1>"));
    await checked(box, root, "shown");
  });

  const { model } = await startClaude(box, root);
  const prompt = (words) => until(`the model to get "${words}"`, () => model.turns(words)[0]?.prompt);

  await t.test("fetched words go to the agent at a second Enter, without the page's own", async () => {
    const panel = await openText(page, page.locator("#fetched"), START);
    await shows(panel, "fetched, computed");
    assert.equal(await boxOf(panel).inputValue(), "");
    await inspect(page, "text-declined");
    await page.keyboard.type("Be kind\n");
    await shows(panel, "Enter sends this to your agent");
    assert.equal(await boxOf(panel).inputValue(), "Change this text to “Be kind”.");
    await panel.getByText("Claude Code").first().waitFor();
    await inspect(page, "text-offered");
    await page.keyboard.press("Enter");
    assert.doesNotMatch(await prompt("Be kind"), /delete everything/);
    await box.reaches(root, "done");
  });

  await t.test("words that the code compares are declined, in Portuguese too", async (context) => {
    const other = await visit(context, { locale: "pt-BR" });
    const panel = await openText(other, other.getByText("Daily"));
    await shows(panel, /também compara.*src\/Extras\.jsx:21/);
    await inspect(other, "text-declined-pt");
    await leave(other);
  });

  await t.test("a write that the page does not show is taken back, and the agent is offered", async () => {
    const before = read("src/Extras.jsx");
    await retype(page, page.locator("#stubborn"), "Pliant words", START);
    await checked(box, root, "taken-back");
    assert.equal(read("src/Extras.jsx"), before);
    const card = cardOf(await panelOf(page));
    await shows(card, "did not show the change");
    await inspect(page, "text-taken-back");
    await click(buttonOf(card, "Ask the agent"));
    assert.match(await prompt("Pliant words"), /“Stubborn words” to “Pliant words”/);
    await box.reaches(root, "done");

    await retype(page, page.locator("#stubborn"), "Meek words", START);
    await checked(box, root, "taken-back");
    await click(buttonOf(cardOf(await panelOf(page)), "Keep as a note"));
    await click(buttonOf(await panelOf(page), "Send 1 note"));
    assert.match(await prompt("Meek words"), /Note 1\b.*“Stubborn words” to “Meek words”[^]*src\/Extras\.jsx/);
    await box.reaches(root, "done");
  });

  await t.test(
    "an edit during a turn, in the agent's file, stays out of its undo; the next message tells of it",
    async () => {
      const card = path.join(root, "src/components/Card.tsx");
      const before = read("src/components/Card.tsx");
      const goOn = Promise.withResolvers();
      model.on("mark the prices", [
        { read: card },
        { edit: card, from: "a month", to: "each month" },
        { read: card, after: goOn.promise },
        { edit: card, from: '<ul className="features">', to: '<ul className="features" role="list">' },
      ]);
      await pick(page, page.getByText("Most popular"));
      await send(page, "mark the prices");
      await page.getByText("each month").first().waitFor();
      const { id } = (await box.list(root, "requests")).at(-1);
      await retype(page, page.getByText("Most popular"), "Best value");
      await checked(box, root, "shown");
      fs.writeFileSync(path.join(root, "todo.md"), "The user's own save.\n");
      goOn.resolve();
      const { changes } = await box.reaches(root, "done", id);
      assert.deepEqual(
        changes.files.filter(({ yours }) => !yours),
        [{ path: "src/components/Card.tsx", kind: "modified", added: 2, removed: 2, explained: true }],
      );
      // The turn ended last, so its card is the open one. Folded, it names only the agent's file.
      const turn = (await panelOf(page)).locator(`article[data-id="${id}"][data-state="done"]`);
      await click(turn.locator('.summary[aria-expanded="true"]'));
      await turn.getByText("Done · Card.tsx", { exact: true }).waitFor();
      assert.equal((await box.aponta(root, ["undo", id])).code, 0);
      assert.equal(read("src/components/Card.tsx"), before.replace("Most popular", "Best value"));

      await page.getByText("a month").first().waitFor();
      await pick(page, heading);
      await send(page, "what now");
      assert.match(await prompt("what now"), /edited these files directly.*: src\/components\/Card\.tsx\n/);
    },
  );
});
