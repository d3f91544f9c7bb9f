// The main job in Firefox and in WebKitGTK, with real Vite, the real Claude Code, and input from the X server.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import { createApp, editFile, startVite } from "../harness/app.mjs";
import { startClaude } from "../harness/claude.mjs";
import { createSandbox, until } from "../harness/sandbox.mjs";
import { BROWSERS, openDesktop } from "./desktop.mjs";
import { AS_A_USER, clickInPanel, inPage, inPanel, inPicker } from "./stage.mjs";
import { leaveBox, pageFiles, panelReady, showPage, typeAtOnce } from "./stage.mjs";

const box = createSandbox({ after });
const app = {};
const PRO = inPage("button", "Choose Pro");
const TARGET = inPage("#t");
const START = '<!doctype html><meta charset="utf-8"><body style="margin:120px;font:16px sans-serif">\n';
const pages = {
  seeds: `${START}<p id="t">Seeds</p>\n`,
  link: `${START}<a id="t" href="/elsewhere" onclick="window.clicked = true">Seeds</a>`,
  keys: `${START}<p id="t">Seeds</p><script>onkeydown = ({ key }) => (window.key = key)</script>`,
  field: `${START}<input><p id="t">Seeds</p>`,
  buttons: `${START}<p>\n<button autofocus>Sow</button>\n<b>Reap</b></p>`,
  dialog: `${START}<dialog id="d" style="width:700px;height:500px"><input>\n<b id="t">Delete it?</b></dialog>
    <script>d.showModal()</script>`,
  popover: `${START}<div id="p" popover style="width:700px;height:500px"><b id="t">Saved</b></div>
    <script>p.showPopover()</script>`,
  paste: `${START}<p id="t">Seeds</p><textarea></textarea>`,
};

before(async () => {
  app.root = createApp(box, { files: pageFiles(pages) });
  editFile(app.root, "index.html", "</head>", `${AS_A_USER}</head>`);
  const [{ model }, plain, secure] = await Promise.all([
    startClaude(box, app.root),
    startVite(box, app.root),
    startSecureVite(),
  ]);
  Object.assign(app, { model, url: plain.url, secureUrl: secure.url });
});

async function startSecureVite() {
  const root = createApp(box, { name: "secure" });
  editFile(root, "index.html", "</head>", `${AS_A_USER}</head>`);
  const server = 'server: { port: 5443, https: { key: "key.pem", cert: "cert.pem" } }';
  editFile(root, "vite.config.ts", "plugins:", `${server}, plugins:`);
  const request =
    "req -x509 -config /dev/null -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem";
  assert.equal((await box.run("openssl", request.split(" "), { cwd: root })).code, 0);
  return startVite(box, root);
}

const prompt = (words) => until(`the model to get "${words}"`, () => app.model.turns(words)[0]?.prompt, 20_000);

/** Presses Enter, and resolves to the message that the agent gets. The card is closed afterwards. */
async function send(desktop, words) {
  await desktop.press("Return");
  const message = await prompt(words);
  await closeCard(desktop, "done");
  return message;
}

async function closeCard(desktop, state) {
  const close = inPanel(`article[data-state="${state}"] button`, "Close");
  await desktop.find(close);
  // The frame may still be on its way to its corner.
  await until("the card to close", async () => {
    if (await desktop.peek(close)) await desktop.click(close);
    return !(await desktop.peek(inPicker("dialog:popover-open")));
  });
}

/** Saves the page's file, so that Vite reloads it, and waits until the box is back. */
async function reloadUnder(desktop) {
  const saved = `Saved at ${Date.now()}.`;
  fs.appendFileSync(path.join(app.root, "seeds.html"), `\n<footer>${saved}</footer>`);
  await desktop.find(inPage("footer", saved));
  await desktop.find(inPicker("nav button"));
}

const cases = {
  async "from Alt+click to the edited page, and back with Undo"(desktop) {
    const card = path.join(app.root, "src/components/Card.tsx");
    const written = fs.readFileSync(card, "utf8");
    const words = `make it green in ${desktop.name}`;
    const green = '<Button style={plan.popular ? { background: "green" } : {}} variant';
    app.model.on(words, [{ read: card }, { edit: card, from: "<Button variant", to: green }, { say: "It is green." }]);
    const isGreen = () => document.querySelector("button[style]")?.style.background === "green";
    await desktop.goto(app.url);
    await panelReady(desktop);

    await desktop.act("keydown", "alt", ...(await desktop.reach(PRO)));
    await desktop.find(inPicker(".pill", "Card.tsx:20"));
    desktop.keep("pointing");
    await desktop.act("click", 1, "keyup", "alt");
    await typeAtOnce(desktop, words);
    await desktop.find(inPanel("header b.tag", "Button"));
    desktop.keep("composing");
    await desktop.press("Return");

    const message = await prompt(words);
    assert.match(message, /<Button> written at src\/components\/Card\.tsx:20:7\n/);
    assert.match(message, /inside <Card key="pro"> at src\/App\.tsx:34:13; 2 of 3\n/);
    const report = fs.readFileSync(path.join(app.root, /\.aponta\/\w+\/report\.md/.exec(message)[0]), "utf8");
    for (const detail of ["primary", "background", "screenshot.png"]) assert.ok(report.includes(detail), detail);
    await desktop.find(inPanel('article[data-state="done"]', "It is green."));
    await until("the button to turn green", () => desktop.evaluate(isGreen));

    const [blue, greenNow] = await until("Before and After", () => desktop.inPanel(coloursOfPictures));
    assert.ok(blue[2] > 200 && blue[0] < 80, `Before is ${blue}`);
    assert.ok(greenNow[1] > 100 && greenNow[2] < 20, `After is ${greenNow}`);
    await clickInPanel(desktop, "article button", "Undo");
    await until("the undo", () => fs.readFileSync(card, "utf8") === written);
    await desktop.find(inPanel("article button", "Redo"));
    desktop.keep("undone");
    await closeCard(desktop, "done");
  },

  async "Alt+click on a link picks it, and the browser does nothing of its own"(desktop) {
    await showPage(desktop, app, "link");
    await desktop.altClick(TARGET);
    await typeAtOnce(desktop, "a link");
    const state = await desktop.evaluate(() => [location.pathname, innerHeight, !!window.clicked]);
    // Firefox's menu bar, which Alt opens, would take some of the height.
    assert.deepEqual(state, ["/link.html", desktop.viewport.height, false]);
    await leaveBox(desktop);
  },

  async "Alt held over an element and let go leaves the keys with the page"(desktop) {
    await showPage(desktop, app, "keys");
    await desktop.moveTo(TARGET);
    await desktop.find(inPage("#t:hover"));
    await desktop.act("keydown", "alt");
    await desktop.find(inPicker(".outline"));
    await desktop.act("keyup", "alt", "key", "f");
    await until("the key", () => desktop.evaluate(() => window.key === "f"), 10_000);
    await desktop.gone(inPicker(".outline"));
  },

  async "Alt+click from inside the app's field, and Esc gives the field its keys back"(desktop) {
    await showPage(desktop, app, "field");
    await desktop.click(inPage("input"));
    await desktop.type("be");
    await desktop.altClick(TARGET);
    await typeAtOnce(desktop, "ours");
    await leaveBox(desktop);
    await desktop.type("an");
    await until("the field's word", async () => (await desktop.peek(inPage("input"))).value === "bean", 10_000);
  },

  async "the keyboard alone picks and sends"(desktop) {
    await showPage(desktop, app, "buttons");
    const words = `by keys in ${desktop.name}`;
    await desktop.press("alt+a");
    await desktop.find(inPicker(".pill", "buttons.html:3"));
    await desktop.press("Right");
    await desktop.find(inPicker(".pill", "buttons.html:4"));
    await desktop.press("Return");
    await typeAtOnce(desktop, words);
    assert.match(await send(desktop, words), /<b> written at buttons\.html:4:1/);
  },

  async "the box takes keys and clicks over the app's modal dialog"(desktop) {
    await showPage(desktop, app, "dialog");
    const words = `in a dialog in ${desktop.name}`;
    await desktop.altClick(TARGET);
    await typeAtOnce(desktop, words);
    desktop.keep("over a modal dialog");
    await clickInPanel(desktop, "button.send");
    assert.match(await prompt(words), /<b> written at dialog\.html:3:1/);
    await desktop.find(inPanel('article[data-state="done"]'));
    assert.deepEqual(await desktop.evaluate(() => [window.d.open, document.querySelector("input").value]), [true, ""]);
    await desktop.evaluate(() => window.d.close());
    await closeCard(desktop, "done");
  },

  async "the box lies over the app's popover, which stays open"(desktop) {
    await showPage(desktop, app, "popover");
    await desktop.altClick(TARGET);
    await typeAtOnce(desktop, "popover");
    await clickInPanel(desktop, "button", "Preview");
    await desktop.find(inPanel("pre", "popover"));
    desktop.keep("over a popover");
    assert.equal(await desktop.evaluate(() => window.p.matches(":popover-open")), true);
    await desktop.press("Escape");
    await leaveBox(desktop);
  },

  async "Copy puts the message on the clipboard"(desktop) {
    await showPage(desktop, app, "paste");
    await desktop.altClick(TARGET);
    await typeAtOnce(desktop, "copy me");
    await clickInPanel(desktop, "button", "Copy instead of sending");
    await desktop.find(inPanel('article[data-state="copied"]'));
    await desktop.click(inPage("textarea"));
    await desktop.press("ctrl+v");
    const pasted = await until("the paste", async () => (await desktop.peek(inPage("textarea"))).value, 10_000);
    assert.match(pasted, /copy me.*<p> written at paste\.html:2:1/s);
    await closeCard(desktop, "copied");
  },

  async "a reload in the middle of a request keeps its words, its element and the keys"(desktop) {
    await showPage(desktop, app, "seeds");
    const words = `reloaded in ${desktop.name}`;
    await desktop.altClick(TARGET);
    await typeAtOnce(desktop, "reloaded");
    await desktop.find(inPanel("header b.tag"));
    await reloadUnder(desktop);
    await typeAtOnce(desktop, words.slice("reloaded".length), "reloaded");
    assert.match(await send(desktop, words), /<p> written at seeds\.html:2:1/);
  },

  async "after a reload, Enter alone sends what the box holds"(desktop) {
    await showPage(desktop, app, "seeds");
    const words = `only Enter in ${desktop.name}`;
    await desktop.altClick(TARGET);
    await typeAtOnce(desktop, words);
    await desktop.find(inPanel("header b.tag"));
    await reloadUnder(desktop);
    await desktop.find(inPanel('main[data-steady="true"]'));
    await send(desktop, words);
  },

  async "an HTTPS page opens the box, or else says the true reason"(desktop) {
    await desktop.goto(app.secureUrl);
    await desktop.altClick(PRO);
    if (desktop.name === "Firefox") {
      await desktop.find(inPanel("header b.tag", "Button"));
      return leaveBox(desktop);
    }
    await desktop.find(inPicker(".notice p", "do not let an HTTPS page embed it"));
    await desktop.find(inPicker(".notice code", "src/components/Card.tsx:20:7"));
    desktop.keep("HTTPS");
  },

  async "a panel that the page shrinks sends nothing"(desktop) {
    await showPage(desktop, app, "seeds");
    const words = `unseen in ${desktop.name}`;
    await desktop.altClick(TARGET);
    await typeAtOnce(desktop, words);
    await desktop.find(inPanel('main[data-steady="true"]'));
    const limitWidth = (width) => {
      document.querySelector("aponta-picker").shadowRoot.querySelector("iframe").style.maxWidth = width;
    };
    await desktop.evaluate(limitWidth, "20px");
    await desktop.find(inPanel('main[data-steady="false"]'));
    await desktop.press("Return");
    await desktop.find(inPanel("[role=alert] p", "hides or covers"));
    assert.deepEqual(app.model.turns(words), []);
    await desktop.evaluate(limitWidth, "");
    await desktop.find(inPanel('main[data-steady="true"]'));
    await send(desktop, words);
  },

  async "Alt+double-click retypes a text in its source"(desktop) {
    const file = path.join(app.root, "src/App.tsx");
    const written = fs.readFileSync(file, "utf8");
    await desktop.goto(app.url);
    await panelReady(desktop);
    const heading = await desktop.reach(inPage("h1"));
    await desktop.act(...heading, "keydown", "alt", "click", "--repeat", 2, "--delay", 120, 1, "keyup", "alt");
    const field = inPanel(".edit :is(textarea, input)");
    await until("the source's words", async () => (await desktop.peek(field)).value.startsWith("Know before"), 20_000);
    await desktop.press("ctrl+a");
    await desktop.type("Know first");
    await desktop.find(inPage("h1", "Know first"));
    await desktop.press("Return");
    await until("the write", () => fs.readFileSync(file, "utf8").includes("Know first"), 20_000);
    await desktop.find(inPanel("article button", "Undo"));
    desktop.keep("retyped");
    await clickInPanel(desktop, "article button", "Undo");
    await until("the undo", () => fs.readFileSync(file, "utf8") === written, 20_000);
    await closeCard(desktop, "done");
  },
};

/** Runs in the panel: the colour of each of a card's two pictures, a quarter of the way across its middle. */
function coloursOfPictures() {
  const images = [...document.querySelectorAll(".pictures img")];
  if (images.length !== 2 || !images.every((image) => image.naturalWidth)) return undefined;
  return images.map((image) => {
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    pen.drawImage(image, -Math.round(image.naturalWidth / 4), -Math.round(image.naturalHeight / 2));
    return [...pen.getImageData(0, 0, 1, 1).data];
  });
}

for (const browser of BROWSERS) {
  describe(browser, () => {
    const own = createSandbox({ after });
    let desktop;
    before(async () => (desktop = await openDesktop(own, browser)));
    for (const [name, run] of Object.entries(cases)) {
      test(name, () =>
        run(desktop).catch(async (error) => {
          desktop.keep(`failed: ${name}`);
          await desktop.act("keyup", "alt", "key", "ctrl+a", "BackSpace", "Escape");
          throw error;
        }),
      );
    }
  });
}
