// What a script in the app's own page, or another page, can and cannot get out of the panel.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import test from "node:test";
import { closePage, launchBrowser, openPage } from "../harness/browser.mjs";
import { startClaude } from "../harness/claude.mjs";
import { daemonOf } from "../harness/daemon.mjs";
import { boxOf, cardOf, panelOf, send } from "../harness/panel.mjs";
import { leave, part, pick, readyFrame } from "../harness/picker.mjs";
import { binary, createSandbox, until } from "../harness/sandbox.mjs";

const source = '<button id="buy">Buy</button>\n';

async function serveApp(box, html) {
  const server = createServer((request, response) => {
    const headers = Object.fromEntries(new URL(request.url, "http://app").searchParams);
    response.writeHead(200, { "content-type": "text/html", ...headers }).end(html());
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  box.defer(() => server.close().closeAllConnections());
  return `http://localhost:${server.address().port}`;
}

test("the panel's frame", async (t) => {
  const box = createSandbox(t);
  const root = box.project({ "index.html": source });
  const file = path.join(root, "index.html");
  const html = () => `<!doctype html><title>App</title>${serve.out}<button data-aponta-loc="index.html:1:1">Buy</button>`;
  const url = await serveApp(box, html);
  const serve = box.start(binary, ["serve", "--origin", url], { cwd: root });
  await until("the script tag", () => serve.out.includes("<script"));
  const daemon = `http://127.0.0.1:${daemonOf(box, root).port}`;
  const { model, entry } = await startClaude(box, root);
  const browser = await launchBrowser(box);
  const count = async () => (await box.list(root, "requests")).length;
  const buy = (page) => page.getByRole("button", { name: "Buy" });
  const open = async (context, address = url, options) => {
    const page = await openPage(browser, address, options);
    context.after(() => closePage(page));
    return page;
  };
  const styleFrame = (page, css) =>
    part(page, "iframe").evaluate((frame, [name, value]) => frame.style.setProperty(name, value, "important"), css);
  const refusal = (panel) => panel.getByRole("alert").getByText(/cover|hid|visible/);

  await t.test("the page's script cannot send, undo or read; the user can", async (context) => {
    const page = await open(context);
    await page.addInitScript(() => {
      window.overheard = [];
      addEventListener("message", (event) => window.overheard.push(event.data), true);
    });
    await page.reload();
    const markup = '<img src=x onerror="document.title=1"><b>canary words</b>';
    model.on("make it Pay", [{ read: file }, { edit: file, from: "Buy", to: "Pay" }, { say: markup }]);
    await pick(page, buy(page));
    const panel = await send(page, "make it Pay");
    await cardOf(panel, "done").getByText(markup).waitFor();
    const { id } = await box.reaches(root, "done");

    const outcomes = await part(page, "iframe").evaluate(
      async (frame, [daemon, id]) => {
        const body = JSON.stringify({ id, text: "from the page", origin: location.origin });
        const attempt = (action) => new Promise((done) => done(action())).then(() => "worked", () => "refused");
        const json = { "content-type": "application/json" };
        for (const type of ["submit", "send", "undo", "copy", "open", "draft", "compose", "history", "close"]) {
          frame.contentWindow.postMessage({ type, id, text: "from the page" }, "*");
        }
        for (const route of ["api/submit", "api/undo", "control/submit", "control/undo", "control/stop"]) {
          await fetch(`${daemon}/${route}`, { method: "POST", mode: "no-cors", body }).catch(() => {});
        }
        const socket = (route) =>
          new Promise((onopen, onerror) => Object.assign(new WebSocket(`ws${daemon.slice(4)}/${route}`), { onopen, onerror }));
        return Promise.all(
          [
            () => frame.contentWindow.document.title,
            () => fetch(`${daemon}/panel`),
            () => fetch(`${daemon}/api/submit`, { method: "POST", headers: json, body }),
            () => socket("api/events"),
            () => socket("control/attach"),
          ].map(attempt),
        );
      },
      [daemon, id],
    );
    assert.deepEqual(outcomes, Array(5).fill("refused"));
    await pick(page, buy(page));
    assert.equal(await boxOf(panel).inputValue(), "");
    await leave(page);
    assert.equal(await count(), 1);
    assert.match(fs.readFileSync(file, "utf8"), /Pay/);
    const overheard = JSON.stringify(await page.evaluate(() => window.overheard));
    assert.match(overheard, /"layout"/);
    for (const secret of ["canary", "make it", "index.html", entry().name, id, root]) {
      assert.ok(!overheard.includes(secret), `the page was told ${secret}`);
    }
  });

  await t.test("a click on an invisible Undo does nothing; on a visible one it undoes", async (context) => {
    const page = await open(context);
    const panel = await readyFrame(page);
    await part(page, "iframe").evaluate((frame) => frame.contentWindow.postMessage({ type: "history" }, "*"));
    const undo = panel.getByRole("button", { name: "Undo", exact: true });
    await until("Undo", async () => (await undo.isVisible()) || void (await cardOf(panel).click({ timeout: 1000 })));
    await styleFrame(page, ["opacity", "0"]);
    await hiddenTo(panel);
    await undo.click({ force: true });
    await refusal(panel).waitFor();
    assert.match(fs.readFileSync(file, "utf8"), /Pay/);
    await styleFrame(page, ["opacity", "1"]);
    await until("the undo", async () => {
      if (fs.readFileSync(file, "utf8") === source) return true;
      await undo.click({ timeout: 1000 });
    });
  });

  for (const flash of [false, true]) {
    await t.test(`typing into an invisible panel sends nothing${flash ? ", even if it shows just after Enter" : ""}`, async (context) => {
      const page = await open(context);
      await pick(page, buy(page));
      const panel = await panelOf(page);
      const before = await count();
      await styleFrame(page, ["opacity", "0"]);
      await hiddenTo(panel);
      await page.keyboard.type("meant for the app, not for an agent", { delay: 50 });
      await page.keyboard.press("Enter");
      if (flash) await styleFrame(page, ["opacity", "1"]);
      await until("a verdict", async () => (await refusal(panel).count()) || (await count()) > before);
      assert.equal(await count(), before);
      await styleFrame(page, ["opacity", "1"]);
      await until("the visible panel to send", async () => (await count()) > before || page.keyboard.press("Enter"));
      await box.reaches(root, "done");
    });
  }

  await t.test("a page on another port cannot embed the panel", async (context) => {
    const page = await open(context, await serveApp(box, html));
    await until("the browser to refuse the frame", () => page.logged.some((line) => line.includes("frame-ancestors")));
    assert.equal(await part(page, "iframe:not([hidden])").count(), 0);
  });

  await t.test("it loads at both names of loopback, and in a cross-origin isolated app", async (context) => {
    const isolated = ["require-corp", "credentialless"].map((mode) => `${url}/?cross-origin-embedder-policy=${mode}`);
    for (const address of [url.replace("localhost", "127.0.0.1"), ...isolated]) {
      const page = await open(context, address);
      await pick(page, buy(page));
      await (await panelOf(page)).getByText(entry().name).first().waitFor();
    }
  });

  await t.test("an eighth tab sends, and Copy reaches the clipboard", async (context) => {
    let page = await open(context, url, { permissions: ["clipboard-read", "clipboard-write"] });
    for (let tabs = 1; tabs < 8; tabs++) {
      await readyFrame(page);
      page = await page.context().newPage();
      await page.goto(url);
    }
    await pick(page, buy(page));
    const panel = await send(page, "from the eighth tab");
    await until("the model to get it", () => model.turns("from the eighth tab").length);
    await pick(page, buy(page));
    await boxOf(panel).fill("for the clipboard");
    await panel.locator(".composer").getByRole("button", { name: /Copy/ }).click();
    await box.reaches(root, "copied");
    await until("the message", async () => /for the clipboard.*index\.html:1:1/s.test(await page.evaluate(() => navigator.clipboard.readText())));
    assert.equal(model.turns("for the clipboard").length, 0);
  });
});

/** Resolves once the browser has told the frame that it cannot be seen. */
const hiddenTo = (panel) =>
  panel.evaluate(
    () =>
      new Promise((resolve) => {
        const told = (entries) => entries.at(-1).isVisible || setTimeout(resolve, 100);
        new IntersectionObserver(told, { trackVisibility: true, delay: 100 }).observe(document.body);
      }),
  );
