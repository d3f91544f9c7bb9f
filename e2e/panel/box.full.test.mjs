// The request box in a real browser, with the real daemon and no agent open.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, afterEach, before, test } from "node:test";
import { editFile } from "../harness/app.mjs";
import { buttonOf, click, inspect, openHistory, pickIn, setStage, shows } from "../harness/panel-stage.mjs";
import { boxOf, cardOf, inView, panelOf, send } from "../harness/panel.mjs";
import { clickWith, leave, part } from "../harness/picker.mjs";
import { createSandbox, until } from "../harness/sandbox.mjs";

const box = createSandbox({ after });
const opened = path.join(box.dir, "opened");
let root, visit;

const requests = () => box.list(root, "requests");
const texts = async () => (await requests()).map(({ text }) => text);
const pro = (page) => page.getByRole("button", { name: "Choose Pro" });
const hasFocus = (locator) => until("the focus", () => locator.evaluate((node) => node.matches(":focus")));

async function remove(panel) {
  await click(buttonOf(panel, "Remove"));
  await close(cardOf(panel, "cancelled"));
}

async function close(card, name = "Close") {
  await click(buttonOf(card, name));
  await until("the card to stay closed", async () => (await requests()).at(-1).seen);
}

before(async () => {
  const editor = path.join(box.dir, "code");
  fs.writeFileSync(editor, `#!/bin/sh\necho "$@" >> "${opened}"\n`, { mode: 0o755 });
  box.env.APONTA_EDITOR = editor;
  ({ root, visit } = await setStage(box));
});

afterEach(async () =>
  assert.deepEqual(
    (await requests()).filter(({ state }) => state === "waiting"),
    [],
  ),
);

test("an empty history, and no script for it before it is opened", async (t) => {
  const { page, panel } = await visit(t);
  const scripts = () =>
    panel.evaluate(() =>
      performance
        .getEntriesByType("resource")
        .map(({ name }) => name)
        .join(),
    );
  assert.doesNotMatch(await scripts(), /panel-later/);
  await openHistory(page);
  await shows(panel, "No requests yet.");
  assert.match(await scripts(), /panel-later/);
  await inspect(page, "no-history");
});

test("with the keyboard alone: pick, walk, write two lines, send, remove", async (t) => {
  const { page, panel } = await visit(t);
  await pro(page).focus();
  await page.keyboard.press("Alt+a");
  await page.keyboard.press("Enter");
  await shows(panel.locator("header"), "<Button>");
  await hasFocus(boxOf(panel));
  await page.keyboard.press("ArrowUp");
  await shows(panel.locator("header"), "<Card>");
  await page.keyboard.press("Enter");
  await shows(panel.getByRole("alert"), "Say what you want changed first.");

  const oneLine = (await boxOf(panel).boundingBox()).height;
  await page.keyboard.type("one");
  await page.keyboard.press("Shift+Enter");
  await page.keyboard.type("two");
  await page.keyboard.press("ArrowUp");
  assert.equal((await boxOf(panel).boundingBox()).height, oneLine + 20);
  // Past the buttons that keep a note and that send.
  for (let stop = 0; stop < 3; stop++) await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await shows(panel, `Open your coding agent in ${root}.`);
  await inspect(page, "no-agent");
  await page.keyboard.press("Escape");
  await hasFocus(boxOf(panel));
  await page.keyboard.press("Enter");

  await shows(panel.getByRole("status"), "Waiting: Waiting for an agent.");
  await hasFocus(pro(page));
  const { text, summaries } = (await requests()).at(-1);
  assert.deepEqual([text, summaries[0].name], ["one\ntwo", "Card"]);
  for (let tabs = 0; !(await buttonOf(panel, "Remove").evaluate((node) => node.matches(":focus"))); tabs++) {
    assert.ok(tabs < 20, "Tab does not reach the card");
    await page.keyboard.press("Tab");
  }
  await until("the card to take input", () => buttonOf(panel, "Remove").isEnabled());
  await page.keyboard.press("Enter");
  await cardOf(panel, "cancelled").waitFor();
  await page.keyboard.press("Escape");
  await until("the card to close", async () => (await requests()).at(-1).seen);
});

test("Enter that ends an IME composition does not send", async (t) => {
  const { page, panel } = await visit(t);
  await pickIn(page, pro(page));
  const input = await page.context().newCDPSession(page);
  await input.send("Input.imeSetComposition", { text: "みどり", selectionStart: 3, selectionEnd: 3 });
  await input.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 13 });
  await input.send("Input.insertText", { text: "緑" });
  await input.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
  await page.keyboard.type("!");
  await page.keyboard.press("Enter");
  await cardOf(panel, "waiting").waitFor();
  assert.deepEqual(
    (await texts()).filter((text) => /み|緑/.test(text)),
    ["緑!"],
  );
  await remove(panel);
});

test("while the daemon is away the text is kept, and it is sent once when it is back", async (t) => {
  const { page, panel } = await visit(t);
  await pickIn(page, pro(page));
  await box.aponta(root, ["stop"]);
  await shows(panel, "Reconnecting to aponta");
  await page.keyboard.type("typed in the dark");
  await page.keyboard.press("Enter");
  await shows(panel.getByRole("alert"), "aponta did not answer.");
  await inspect(page, "offline");

  const earlier = await texts();
  const back = await until("the panel to reconnect", async () => {
    const frame = await panelOf(page);
    return !(await frame.locator(".offline").count()) && (await boxOf(frame).count()) && frame;
  });
  assert.equal(await boxOf(back).inputValue(), "typed in the dark");
  await boxOf(back).press("Enter");
  await cardOf(back, "waiting").waitFor();
  assert.deepEqual(await texts(), [...earlier, "typed in the dark"]);
  await remove(back);
  await openHistory(page);
  await until("the whole history", async () => (await back.locator(".history article").count()) === earlier.length + 1);
});

test("a request whose answer was lost is not made twice, and an oversized one is kept", async (t) => {
  const { page, panel } = await visit(t);
  await pickIn(page, pro(page));
  await assert.rejects(send(page, "x".repeat(33_000)), /longer than the limit of 32 KB/);
  assert.equal((await boxOf(panel).inputValue()).length, 33_000);

  await panel.evaluate(() => {
    const real = window.fetch;
    window.fetch = async (url, options) => {
      const answer = await real(url, options);
      if (url !== "/api/submit") return answer;
      window.fetch = real;
      throw new TypeError("connection reset");
    };
  });
  await assert.rejects(send(page, "only once"), /did not answer/);
  await boxOf(panel).press("Enter");
  await cardOf(panel, "waiting").waitFor();
  assert.equal((await texts()).filter((text) => text === "only once").length, 1);
  await remove(panel);
});

test("nothing is sent or copied while the panel cannot be seen", async (t) => {
  const { page, panel } = await visit(t);
  const earlier = await texts();
  await pickIn(page, pro(page));
  await page.keyboard.type("in plain sight");
  const restyle = (opacity) => part(page, "iframe").evaluate((frame, value) => (frame.style.opacity = value), opacity);
  await restyle("0.01");
  await panel.locator('main[data-steady="false"]').waitFor();
  await page.keyboard.press("Enter");
  await shows(panel.getByRole("alert"), "hides or covers this panel");
  await page.keyboard.type("!");
  await panel.getByRole("alert").locator("p").waitFor({ state: "detached" });
  await buttonOf(panel, "Copy instead of sending").press("Enter");
  await shows(panel.getByRole("alert"), "hides or covers this panel");
  assert.deepEqual(await texts(), earlier);

  await restyle("");
  await inView(panel);
  await boxOf(panel).press("Enter");
  await shows(panel.getByRole("alert"), "Read it, then try again.");
  assert.deepEqual(await texts(), earlier);
  await boxOf(panel).press("Enter");
  await cardOf(panel, "waiting").waitFor();
  await remove(panel);
});

test("Copy claims the request; if the clipboard refuses, the message is shown", async (t) => {
  const { page, panel } = await visit(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await pickIn(page, pro(page));
  await page.keyboard.type("for the clipboard");
  await click(buttonOf(panel, "Copy instead of sending"));
  await shows(cardOf(panel, "copied"), "Paste it into any agent");
  const clipboard = (words) =>
    until(`${words} on the clipboard`, async () => {
      const text = await page.evaluate(() => navigator.clipboard.readText());
      return text.includes(words) && text;
    });
  const copied = await clipboard("for the clipboard");
  assert.match(copied, /for the clipboard\n\n<Button> written at src\/components\/Card\.tsx:20:7/);
  assert.ok(fs.existsSync(path.join(root, /\.aponta\/\w+\/report\.md/.exec(copied)[0])));
  await inspect(page, "copied");

  await pickIn(page, pro(page));
  await send(page, "removed first");
  await click(buttonOf(panel, "Remove"));
  await click(buttonOf(cardOf(panel, "cancelled"), "Copy"));
  await shows(cardOf(panel, "copied"), "removed first");
  await clipboard("removed first\n\n<Button>");

  await pickIn(page, pro(page));
  await send(page, "copied later");
  await panel.evaluate(() => void (navigator.clipboard.write = () => Promise.reject(new Error("denied"))));
  await click(buttonOf(panel, "Copy"));
  assert.match(
    await panel.getByRole("textbox", { name: /refused the clipboard/ }).inputValue(),
    /copied later\n\n<Button>/,
  );
  await inspect(page, "uncopied");
  await close(cardOf(panel, "copied"));
});

test("each place opens in the editor, where it now is", async (t) => {
  const { page, panel } = await visit(t);
  const lastOpened = (place) => until(place, () => fs.readFileSync(opened, "utf8").trim().endsWith(`${root}/${place}`));
  await pickIn(page, pro(page));
  await click(panel.getByTitle("Open src/components/Card.tsx:20 in the editor"));
  await lastOpened("src/components/Card.tsx:20:7");
  await click(buttonOf(panel, "All places"));
  editFile(root, "src/components/ui/button.tsx", "interface", "// One more line.\ninterface");
  await click(panel.getByTitle("Open src/components/ui/button.tsx:11 in the editor"));
  await lastOpened("src/components/ui/button.tsx:12:10");
  await page.keyboard.press("Escape");
  await leave(page);
});

test("several elements; and one with no place, which gets candidates", async (t) => {
  fs.writeFileSync(path.join(root, "banner.tmpl"), '<div>\n  <aside id="cookie-bar">{{.Notice}}</aside>\n</div>\n');
  const { page, panel } = await visit(t);
  await pickIn(page, page.locator("h1"));
  await clickWith(page, ["Shift"], page.locator(".brand"));
  await shows(panel.locator("header"), "2 elements");
  await click(buttonOf(panel, "All places"));
  assert.match(await panel.locator(".places").innerText(), /<h1>[^]*App.tsx\s*:20[^]*<span>[^]*App.tsx\s*:14/);
  await inspect(page, "several");
  await page.keyboard.press("Escape");
  await leave(page);

  await page.evaluate(() =>
    document.documentElement.insertAdjacentHTML("afterbegin", '<aside id="cookie-bar">We use cookies</aside>'),
  );
  await pickIn(page, page.locator("#cookie-bar"));
  await shows(panel, "The page does not say where this element is written.");
  await panel.getByTitle("Open banner.tmpl:2 in the editor").waitFor();
  await inspect(page, "unstamped");
  await leave(page);
});

test("the preview names the lines of a CSS module's rules, as Vite serves them", async (t) => {
  const rules = ".other {}\n.lede {\n  font-style: italic;\n  @media (min-width: 600px) {\n    margin: 0;\n  }\n}\n";
  fs.writeFileSync(path.join(root, "src/App.module.css"), rules);
  editFile(root, "src/App.tsx", "import { plans }", 'import css from "./App.module.css"; import { plans }');
  editFile(root, "src/App.tsx", "<p>Uptime", "<p className={css.lede}>Uptime");
  const { page, panel } = await visit(t);
  await pickIn(page, page.locator("p[class*=lede]"));
  await click(buttonOf(panel, "Preview what the agent gets"));
  await shows(panel.locator(".preview"), /styled at .*src\/App\.module\.css:2/);
  await page.keyboard.press("Escape");
  await leave(page);
});

test("in Portuguese, on a narrow screen", async (t) => {
  const { page, panel } = await visit(t, { locale: "pt-BR", viewport: { width: 340, height: 700 } });
  assert.equal(await panel.locator("html").getAttribute("lang"), "pt-BR");
  await pickIn(page, pro(page));
  await panel.getByPlaceholder("O que deve mudar?").fill("deixe verde");
  await inspect(page, "narrow-pt");
  const overflowing = () =>
    [...document.querySelectorAll("button")].filter((node) => node.getBoundingClientRect().right > innerWidth).length;
  assert.equal(await panel.evaluate(overflowing), 0);
  await click(buttonOf(panel, "Ver o que o agente recebe"));
  await shows(panel, /o usuário selecionou um elemento[^]*<Button> escrito em/);
  await boxOf(panel).press("Enter");
  await shows(cardOf(panel, "waiting"), /agente/);
  await inspect(page, "waiting-pt");
  assert.equal((await requests()).at(-1).lang, "pt");
  await click(buttonOf(panel, "Remover"));
  await close(cardOf(panel, "cancelled"), "Fechar");
});
