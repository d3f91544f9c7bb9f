// Pages that are zoomed, transformed, too wide, strict about scripts, full of workers, or served under another name.
import assert from "node:assert/strict";
import test from "node:test";
import { buttonOf, click, fitted, pickIn } from "../harness/panel-stage.mjs";
import { boxOf, cardOf, panelOf, send } from "../harness/panel.mjs";
import { clickWith, moveTo, part, posted, readyFrame, selectionAfter } from "../harness/picker.mjs";
import { until } from "../harness/sandbox.mjs";
import { marked } from "../picker/app.mjs";
import { assertWithin, buttonAt, hostApp, html, shoot } from "./app.mjs";

const shop = `<main style="padding:40px;min-height:1400px">
<p style="margin:200px 0 0 420px">Tomato <button id="buy" style="padding:10px">Add to basket</button></p>
</main>`;

const DISTORTIONS = {
  "html-zoom": "html{zoom:.8}",
  "body-zoom": "html{zoom:1.1}body{zoom:1.4}",
  transform: "body{transform:scale(.9) translateZ(0)}",
  filter: "body{filter:grayscale(1)}",
};

const wide = `<div style="width:1200px;height:1500px;padding:200px 0 0 240px"><button id="buy">Add to basket</button></div>`;

const strict = `<meta http-equiv="Content-Security-Policy" content="require-trusted-types-for 'script'; trusted-types 'none'">
${html(
  `<section><h2>Tomato</h2><img src="/leaf.svg" alt=""><svg width="20" height="20"><use href="/leaf.svg#leaf"/></svg>
  <input value="two"><select><option>Small</select><canvas width="20" height="20"></canvas><ol><li>Sow</ol></section>`,
  "h2::before{content:'*'}section{width:300px;background:url(/leaf.svg)}",
)}`;

// A computed import makes Vite add its client to a worker.
const worker = `addEventListener("unhandledrejection", ({ reason }) => postMessage(String(reason)));
const load = (url) => import(/* @vite-ignore */ url);
onmessage = () => load("/nothing.js").then(() => postMessage("done"));`;

const app = hostApp(
  {
    ...Object.fromEntries(Object.entries(DISTORTIONS).map(([name, css]) => [`${name}.html`, html(shop, css)])),
    "index.html": html(shop),
    "wide.html": html(wide),
    "strict.html": `<!doctype html>${strict}`,
    "leaf.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"><circle id="leaf" r="9"/></svg>',
    "worker.js": worker,
    "nothing.js": "",
  },
  {
    server: { host: "127.0.0.1", allowedHosts: ["app.test"] },
    browser: { args: ["--host-resolver-rules=MAP app.test 127.0.0.1"] },
  },
);

async function outlinesAndSends(page, words, width, height) {
  const buy = page.locator("#buy");
  await readyFrame(page);
  await buttonAt(page, width - 33, height - 33);
  await page.keyboard.down("Alt");
  await moveTo(page, buy);
  await marked(page, ".outline", buy);
  await part(page, ".pill code").waitFor();
  await assertWithin(part(page, ".pill"), width, height);
  await page.keyboard.up("Alt");
  await pickIn(page, buy);
  await marked(page, ".picked", buy);
  await fitted(await panelOf(page));
  await shoot(page, words);
  await assertWithin(part(page, "dialog"), width, height);
  const [box, target] = [await part(page, "dialog").boundingBox(), await buy.boundingBox()];
  assert.ok(Math.abs(box.y - target.y - target.height - 12) <= 1, "the box is right under its element");
  const panel = await send(page, words);
  await buttonOf(panel, "Remove").press("Enter");
  await cardOf(panel, "cancelled").waitFor();
  await assertWithin(part(page, "dialog"), width, height);
  await panel.locator(".summary").first().press("Escape");
}

for (const name of Object.keys(DISTORTIONS)) {
  test(`outline, box and button under ${name}`, async (t) => {
    await outlinesAndSends(await app.open(t, `${name}.html`), name, 1280, 800);
  });
}

test("outline, box and button in a page that is wider than the phone", async (t) => {
  const page = await app.open(t, "wide.html", { viewport: { width: 390, height: 700 }, isMobile: true });
  assert.ok(await page.evaluate(() => innerWidth > 1000 && visualViewport.width < 400));
  await outlinesAndSends(page, "wide", 390, 700);
});

test("a pick, its picture and the menu raise no error under Trusted Types", async (t) => {
  const page = await app.open(t, "strict.html");
  await assert.rejects(
    page.evaluate(() => (document.createElement("p").innerHTML = "x")),
    /TrustedHTML/,
  );
  await until("the browser to report that", () => page.logged.splice(0).length);
  const pickSection = () => clickWith(page, ["Alt"], page.locator("section"), { x: 290, y: 60 });
  assert.ok((await posted(page, { kind: "before" }, pickSection)).data);
  await selectionAfter(page, () => page.keyboard.press("ArrowUp"));
  await page.keyboard.press("Escape");
  await part(page, ".launcher").hover();
  await page.getByRole("button", { name: "Settings" }).click();
  await page.getByRole("radio", { name: "Top left" }).check();
  assert.deepEqual(page.logged, []);
});

test("a worker that loads Vite's client loads nothing more of ours, and has no error", async (t) => {
  const page = await app.open(t, "/");
  await readyFrame(page);
  const started = page.waitForEvent("worker");
  const first = page.evaluate(
    () =>
      new Promise((resolve) => {
        const worker = new Worker("/worker.js", { type: "module" });
        worker.onmessage = worker.onerror = (event) => resolve(event.data ?? event.message);
        worker.postMessage("go");
      }),
  );
  assert.equal(await first, "done");
  const loaded = await (await started).evaluate(() => String(performance.getEntries().map(({ name }) => name)));
  assert.match(await (await fetch(`${app.url}worker.js`)).text(), /@vite\/client/);
  assert.match(loaded, /nothing\.js/);
  assert.doesNotMatch(loaded, /aponta\//);
  assert.deepEqual(page.logged, []);
});

test("Preview, Send and Copy work at http://app.test, which is no secure context", async (t) => {
  const page = await app.open(t, app.url.replace("127.0.0.1", "app.test"));
  await pickIn(page, page.locator("#buy"));
  const panel = await panelOf(page);
  assert.equal(await panel.evaluate(() => isSecureContext), false);
  await boxOf(panel).fill("sent from a name");
  await click(panel.getByRole("button", { name: "Preview what the agent gets" }));
  await panel
    .getByText(/written at index\.html:\d+:\d+/)
    .first()
    .waitFor();
  await send(page, "sent from a name");
  assert.ok((await app.texts()).includes("sent from a name"));

  await pickIn(page, page.locator("#buy"));
  await boxOf(panel).fill("copied from a name");
  await click(buttonOf(panel, "Copy instead of sending"));
  await cardOf(panel, "copied").waitFor();
  await page.evaluate(() => document.body.prepend(document.createElement("textarea")));
  const field = page.locator("body > textarea");
  await field.click();
  await until("the message on the clipboard", async () => {
    await field.press("Control+v");
    return /copied from a name.*index\.html:\d+:\d+/s.test(await field.inputValue());
  });
  assert.deepEqual(page.logged, []);
});
