// The picker through a request's life, in every look, and where the panel cannot load.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { test } from "node:test";
import { editFile } from "../harness/app.mjs";
import { closePage, openPage } from "../harness/browser.mjs";
import { startClaude } from "../harness/claude.mjs";
import { send } from "../harness/panel.mjs";
import { clickWith, leave, moveTo, part, pick, posted, readyFrame } from "../harness/picker.mjs";
import { binary, repo, until } from "../harness/sandbox.mjs";
import { focusedBox, labelled, marked, savePicture, sharedApp, shoot, typeDraft, typeInBox } from "./app.mjs";

const app = sharedApp();
const axe = fs.readFileSync(path.join(repo, "e2e/node_modules/axe-core/axe.min.js"), "utf8");

async function assertAccessible(page) {
  await page.evaluate(axe);
  const { violations, passes } = await page.evaluate(() => window.axe.run("aponta-picker", { iframes: false }));
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html)}`),
    [],
  );
  assert.ok(
    passes.some(({ id }) => id === "button-name"),
    "axe saw the picker",
  );
}

for (const [locale, colorScheme, launcher] of [
  ["en-US", "light", "Pick an element (Alt+A)"],
  ["pt-BR", "dark", "Escolher um elemento (Alt+A)"],
]) {
  test(`every state is accessible in ${locale}, ${colorScheme}`, async (t) => {
    const page = await app.open(t, "/", { locale, colorScheme, deviceScaleFactor: 1.5 });
    assert.match((await readyFrame(page)).url(), new RegExp(`\\?lang=${locale.slice(0, 2)}$`));
    await assertAccessible(page);
    await page.getByRole("button", { name: launcher }).click();
    await moveTo(page, page.getByText("Choose Pro"));
    await labelled(page, /^Card › Button Card\.tsx:\d+$/);
    await shoot(page, `aiming-${colorScheme}`);
    await assertAccessible(page);
    await clickWith(page, [], page.getByText("Choose Pro"));
    await typeInBox(page, "make it green");
    await (await readyFrame(page)).locator(".scope button").last().click();
    await marked(page, ".alike", page.getByText("Choose Team"));
    await shoot(page, `composing-${colorScheme}`);
    await assertAccessible(page);
  });
}

test("the box goes back beside its element after a reload, and follows a node that is replaced", async (t) => {
  const page = await app.openReading(t);
  const tab = page.getByText("Tab two");
  await pick(page, tab);
  await typeDraft(page, "half typed");
  // The entry file exports nothing, so Vite reloads the page.
  const reloaded = page.waitForEvent("load");
  editFile(app.root, "src/reading.jsx", "<main>", "<main>\n<h1>A new heading</h1>");
  await reloaded;
  await page.getByText("A new heading").waitFor();
  await marked(page, ".picked", tab);
  assert.equal(await (await focusedBox(page)).inputValue(), "half typed");

  editFile(app.root, "src/parts.jsx", "<span>{label}</span>", "<b style={{ padding: 20 }}>{label}</b>");
  await page.locator("main b").first().waitFor();
  await marked(page, ".picked", tab);
});

test("the picker outlives a body that the app replaces", async (t) => {
  const page = await app.open(t);
  await page.evaluate(() => {
    const body = document.createElement("body");
    body.innerHTML = "<p>Swapped in</p>";
    document.body.replaceWith(body);
  });
  assert.deepEqual((await pick(page, page.getByText("Swapped in"))).elements[0].texts, ["Swapped in"]);
});

test("a selection or a screenshot over its limit is refused by name, and the text is kept", async (t) => {
  const page = await app.openReading(t);
  await page.evaluate(() => {
    const noise = Object.assign(document.createElement("canvas"), { width: 1400, height: 1400 });
    const pixels = Uint8ClampedArray.from({ length: 1400 * 1400 * 4 }, (_, index) =>
      index % 4 < 3 ? Math.random() * 256 : 255,
    );
    noise.getContext("2d").putImageData(new ImageData(pixels, 1400), 0, 0);
    const huge = Object.assign(document.createElement("p"), { textContent: "Huge stamp" });
    huge.dataset.apontaLoc = `${"x".repeat(600_000)}:1:1`;
    document.body.prepend(huge, noise);
  });
  await pick(page, page.locator("canvas"), { position: { x: 50, y: 50 } });
  await part(page, ".toast").getByText("without a screenshot: it is over the limit of 5 MB").waitFor();
  await typeInBox(page, "kept");
  await page.mouse.wheel(0, -2000);
  await clickWith(page, ["Alt"], page.getByText("Huge stamp"), { x: 5, y: 5 });
  await part(page, ".toast").getByText("over the limit of 512 KB").waitFor();
  await pick(page, page.getByText("Flip"));
  assert.equal(await (await focusedBox(page)).inputValue(), "kept");
});

/** A flash is too brief to poll for. The result waits for the next one, and checks that it lies on `locator`. */
async function watchFlash(page) {
  await page.evaluate(() => {
    const shadow = document.querySelector("aponta-picker").shadowRoot;
    const earlier = shadow.querySelector(".flash");
    window.flash = new Promise((resolve) =>
      new MutationObserver(() => {
        const mark = shadow.querySelector(".flash");
        if (!mark || mark === earlier) return;
        resolve({ ...mark.getBoundingClientRect().toJSON(), animations: mark.getAnimations().length });
      }).observe(shadow, { subtree: true, childList: true }),
    );
  });
  return async (locator) => {
    const flash = await page.evaluate(() => window.flash);
    const wanted = await locator.boundingBox();
    for (const side in wanted) assert.ok(Math.abs(flash[side] - wanted[side]) < 10, JSON.stringify([flash, wanted]));
    return flash;
  };
}

test("after an edit and a reload the same instance flashes; the title says when the agent waits", async (t) => {
  const { model, terminal } = await startClaude(app.box, app.root, { mode: "default" });
  const card = path.join(app.root, "src/components/Card.tsx");
  const finish = Promise.withResolvers();
  model.on("reword it", [
    { read: card },
    { edit: card, from: "<h2>{plan.name}</h2>", to: "<hr />\n<h2>The {plan.name} plan</h2>" },
    { say: "Reworded.", after: finish.promise },
  ]);
  const page = await app.open(t, "/", { reducedMotion: "reduce" });
  const title = await page.title();
  await pick(page, page.getByRole("heading", { name: "Pro", exact: true }));
  await send(page, "reword it");
  await until("the title to ask for the user", async () => (await page.title()) === `● Needs you · ${title}`);
  await page.evaluate(() => (document.title = "Renamed"));
  await until("the app's new title to ask too", async () => (await page.title()) === "● Needs you · Renamed");
  await shoot(page, "needs-you");
  terminal.press("Enter");
  await until("the title to be the app's again", async () => (await page.title()) === "Renamed");

  await page.getByText("The Pro plan").waitFor();
  await page.reload();
  await (await readyFrame(page)).locator("article").waitFor();
  const flashed = await watchFlash(page);
  savePicture("after", (await posted(page, { type: "captured" }, finish.resolve)).data);
  assert.equal((await flashed(page.getByText("The Pro plan"))).animations, 0);
  await shoot(page, "ended");

  // An element that is gone is shown by its parent, not by the neighbour that took its place.
  model.on("remove it", [{ read: card }, { edit: card, from: '<p className="summary">{plan.summary}</p>', to: "" }]);
  await pick(page, page.getByText("For a side project."));
  await send(page, "remove it");
  await until("the title to ask for the user", async () => /Needs you/.test(await page.title()));
  const flashedAgain = await watchFlash(page);
  terminal.press("Enter");
  await flashedAgain(page.locator(".card").first());
});

/** A server with no plugin. `/` has the daemon's script tag, and `/strict` a policy that allows no frame. */
async function plainServer(t, tag) {
  const server = createServer((request, response) => {
    const policy = request.url === "/strict" && { "content-security-policy": "frame-src 'none'; style-src 'none'" };
    response.writeHead(200, { "content-type": "text/html", ...policy });
    response.end(`<!doctype html><html lang="en"><title>Plain</title><link rel="icon" href="data:,">
      <h1 data-aponta-loc="page.html:3:5">Plain page</h1>${tag()}`);
  }).listen(0, "::");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  return server.address().port;
}

test("a page with no plugin; and where the panel cannot load, the picker says why and copies the place", async (t) => {
  let tag;
  const port = await plainServer(t, () => tag);
  const root = app.box.project({ "page.html": "\n\n    <h1>Plain page</h1>\n" }, { name: "plain" });
  const serve = app.box.start(binary, ["serve", "--origin", `http://localhost:${port}`], { cwd: root });
  tag = await until("the script tag", () => /<script.*<\/script>/.exec(serve.out)?.[0]);
  const visit = async (url) => {
    const page = await openPage(app.browser, url, { permissions: ["clipboard-read", "clipboard-write"] });
    t.after(() => closePage(page));
    await part(page, ".launcher").waitFor();
    return page;
  };
  const explains = async (page, words) => {
    await clickWith(page, ["Alt"], page.getByText("Plain page"));
    await part(page, ".notice").getByText(words).waitFor();
    await part(page, ".notice code").getByText("<h1> page.html:3:5").waitFor();
  };

  await t.test("the script tag and its options", async () => {
    const plain = tag;
    tag = plain.replace("<script", '<script data-shortcut="Ctrl+Shift+E" data-lang="pt"');
    const page = await visit(`http://localhost:${port}/`);
    assert.equal((await pick(page, page.getByText("Plain page"))).elements[0].place.line, 3);
    await leave(page);
    await page.keyboard.press("Alt+a");
    await page.keyboard.press("Control+Shift+E");
    await page.getByRole("button", { name: "Escolher um elemento (Ctrl+Shift+E)", pressed: true }).waitFor();
    assert.deepEqual(page.logged, []);

    tag = plain.replace("<script", '<script data-shortcut="Hyper+E"');
    const { logged } = await visit(page.url());
    assert.match(await until("a warning", () => logged[0]), /"Hyper\+E" is not like "Ctrl\+Shift\+E"; using Alt\+A/);
    tag = plain;
  });

  await t.test("a strict policy", async () => {
    const page = await visit(`http://localhost:${port}/strict`);
    await explains(page, /Content Security Policy.* add http:\/\/127\.0\.0\.1:\d+ to frame-src/);
    await shoot(page, "notice");
    await assertAccessible(page);
    await page.keyboard.press("Enter");
    await part(page, ".notice").getByText("Copied").waitFor();
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "<h1> page.html:3:5");
    await leave(page);
    assert.deepEqual(await app.box.list(root, "requests"), []);
  });

  await t.test("[::1]", async () => explains(await visit(`http://[::1]:${port}/`), "Open the app at localhost"));

  await t.test("an origin that is not registered", async () => {
    const origin = `http://localhost:${await plainServer(t, () => tag)}`;
    await explains(await visit(origin), `aponta does not know ${origin}`);
  });

  await t.test("a daemon that is out of reach, until it is back", async () => {
    const [local, remote] = [await visit(`http://localhost:${port}/`), await visit(`http://localhost:${port}/`)];
    for (const page of [local, remote]) await page.route("**/panel?*", (route) => route.abort());
    for (const page of [local, remote]) await page.route("**/panel", (route) => route.abort());
    // A phone's view: the app under a name of the network's, and nothing at 127.0.0.1.
    const script = await (await fetch(/src="(.*?)"/.exec(tag)[1])).text();
    await remote.route("**/picker.js", (route) => route.fulfill({ contentType: "text/javascript", body: script }));
    const body = await (await fetch(local.url())).text();
    await remote.route("http://laptop.test/", (route) => route.fulfill({ contentType: "text/html", body }));
    await remote.goto("http://laptop.test/");
    await explains(remote, "only on the computer that runs the dev server");

    await local.reload();
    await explains(local, "aponta is not running");
    const visits = await local.evaluate(() => history.length);
    await local.unrouteAll();
    assert.equal(await typeInBox(local, "it opens by itself"), "it opens by itself");
    await (await readyFrame(local)).getByText("page.html").waitFor();
    assert.equal(await local.evaluate(() => history.length), visits);
  });
});
