// A card's errors and pictures under Next, with each of its bundlers.
import assert from "node:assert/strict";
import { after, before, beforeEach, describe, test } from "node:test";
import { commandOf, createApp, startServer } from "../harness/app.mjs";
import { gate } from "../harness/model.mjs";
import { inspect, shows } from "../harness/panel-stage.mjs";
import { createSandbox, until } from "../harness/sandbox.mjs";
import { ask, cardIn, COLOURS, FIX, followUp, pageIs, press, showsErrors, stageResults } from "./result.mjs";

const { red, green, blue, yellow } = COLOURS;
const [PAGE, BUY, SHEET] = ["app/page.jsx", "app/Buy.jsx", "app/styles.css"];
const files = {
  [PAGE]: `import { Buy } from "./Buy";

export default async function Page() {
  // render
  return <main><h1 style={{ background: "${red}" }}>Orchard</h1><Buy /><mark>Offer</mark></main>;
}
`,
  [BUY]: `"use client";
import { useEffect, useState } from "react";

export function Buy() {
  const [running, setRunning] = useState(false);
  useEffect(() => setRunning(true), []);
  // render
  return <button style={{ background: "${red}" }}>{running ? "Buy" : "Wait"}</button>;
}
`,
  [SHEET]: `button, mark { display: block; margin: 150px; }\nmark { background: ${red}; }\n`,
};

/**
 * Reloads a page and waits until Next has greeted it on the socket for updates. With webpack, a page never gets an edit
 * that was built between its load and that greeting.
 */
async function reloadUntilConnected(page) {
  const greeted = new Set();
  page.on("websocket", (socket) => {
    socket.on("framereceived", ({ payload }) => /"(action|type)":"sync"/.test(payload) && greeted.add(socket));
  });
  // A reload of Next's own can interrupt this one.
  await until("a reload", () => page.reload());
  await until("Next's socket and the picker's", () => [...greeted].filter((socket) => !socket.isClosed()).length >= 2);
}

const rows = [
  { name: "Next 16, Turbopack", modules: "next", args: [] },
  { name: "Next 15, webpack", modules: "oldest", args: [] },
];

for (const { name, modules, args } of rows) {
  describe(name, () => {
    const box = createSandbox({ after });
    let app;

    before(async () => {
      const root = createApp(box, { example: "next", modules: `e2e/frameworks/${modules}`, copy: true, files });
      const command = [commandOf(root, "next"), "dev", ...args];
      const { url } = await startServer(box, root, command, { NEXT_TELEMETRY_DISABLED: "1" });
      app = await stageResults(box, root, url, files);
      app.url = url;
    });

    beforeEach(async () => {
      app.restore();
      await until("the first page", async () => /ff0000">Orchard/.test(await (await fetch(app.url)).text()));
    });

    async function open(t) {
      const page = await app.open(t);
      await buy(page).waitFor();
      return page;
    }

    const heading = (page) => page.getByRole("heading", { name: "Orchard" });
    const buy = (page) => page.getByRole("button", { name: "Buy", exact: true });

    test("After waits for a slow server component, in a follow-up too", async (t) => {
      const page = await open(t);
      app.model.on("Go green", app.edit(PAGE, red, green));
      await ask(page, heading(page), "Go green");
      assert.deepEqual(await app.pictured(page, "Go green"), { before: "red", after: "green" });
      const slow = "await new Promise((resolve) => setTimeout(resolve, 6500));";
      app.model.on("Now blue", [...app.edit(PAGE, "// render", slow), ...app.edit(PAGE, green, blue)]);
      await followUp(page, "Go green", "Now blue");
      assert.deepEqual(await app.pictured(page, "Now blue"), { before: "green", after: "blue" });
    });

    test("After follows a client component and a style sheet", async (t) => {
      const page = await open(t);
      app.model.on("Yellow button", app.edit(BUY, red, yellow));
      await ask(page, buy(page), "Yellow button");
      assert.deepEqual(await app.pictured(page, "Yellow button"), { before: "red", after: "yellow" });
      app.model.on("Blue offer", app.edit(SHEET, red, blue));
      await ask(page, page.getByText("Offer"), "Blue offer");
      assert.deepEqual(await app.pictured(page, "Blue offer"), { before: "red", after: "blue" });
    });

    test("a client component's crash is shown once with its line, until a fix removes it", async (t) => {
      const page = await open(t);
      const crash = "if (running) window.cart.count();";
      app.model.on("Count them", app.edit(BUY, "// render", crash));
      await ask(page, buy(page), "Count them");
      const error = /^app\/Buy.jsx:7\s+TypeError.*'count'\)$/;
      await showsErrors(page, "Count them", [error]);
      await reloadUntilConnected(page);
      await showsErrors(page, "Count them", [error]);
      app.model.on(FIX, [...app.edit(BUY, crash, ""), { say: "Mended." }]);
      await press(page, "Count them", "Ask for a fix");
      await shows(cardIn(page, FIX), "Mended.");
      await buy(page).waitFor();
      await showsErrors(page, FIX, []);
      assert.match(app.model.turns(FIX).at(-1).prompt, /^The error comes from app\/Buy.jsx:7$/m);
    });

    for (const [kind, from, to, error] of [
      ["server", "// render", "globalThis.stock.count();", /^app\/page.jsx:4\s+TypeError.*'count'\)$/],
      ["build", "</h1>", "</h2>", /^app\/page.jsx:5\s/],
    ]) {
      test(`Undo is at hand on the page of a ${kind} error, after a reload too`, async (t) => {
        const page = await open(t);
        const words = `Break the ${kind}`;
        app.model.on(words, app.edit(PAGE, from, to));
        await ask(page, heading(page), words);
        await showsErrors(page, words, [error]);
        await press(page, words, "Close");
        await cardIn(page, words).waitFor({ state: "detached" });
        await page.reload();
        await showsErrors(page, words, [error]);
        await inspect(page, `next-${kind}-error`);
        assert.equal((await app.picturesOf(page, words)).after, undefined);
        await press(page, words, "Undo");
        await buy(page).waitFor();
      });
    }

    test("an import written before its file leaves no error", async (t) => {
      const page = await open(t);
      const writing = gate();
      app.model.on("Add a badge", [
        ...app.edit(BUY, "\n\nexport", '\nimport "./badge";\nexport'),
        ...app.write("app/badge.js", "export {};", writing),
        ...app.edit(BUY, red, green),
      ]);
      await ask(page, buy(page), "Add a badge");
      await pageIs(page, ({ broken }) => broken);
      writing.open();
      assert.deepEqual(await app.pictured(page, "Add a badge"), { before: "red", after: "green" });
      await showsErrors(page, "Add a badge", []);
    });
  });
}
