// What a selection says in an app built on query, form, table, mocking and styling libraries.
import assert from "node:assert/strict";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { once } from "node:events";
import { test } from "node:test";
import { createApp, readFiles, startVite } from "../harness/app.mjs";
import { closePage, launchBrowser, openPage } from "../harness/browser.mjs";
import { leave, pick, readyFrame } from "../harness/picker.mjs";
import { createSandbox, repo } from "../harness/sandbox.mjs";
import { read } from "./app.mjs";

const modules = "e2e/frameworks/stores";

/** A port on which nothing listens any more. */
async function closedPort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Makes requests from the page, one after another, each to its end. */
function request(page, urls) {
  return page.evaluate(async (all) => {
    for (const url of all) {
      await fetch(url)
        .then((response) => response.text())
        .catch(() => {});
    }
  }, urls);
}

const requestByXhr = (page, url) =>
  page.evaluate(
    (address) =>
      new Promise((resolve) => {
        const xhr = Object.assign(new XMLHttpRequest(), { onloadend: () => resolve() });
        xhr.open("GET", address);
        xhr.send();
      }),
    url,
  );

async function failedFetches(page) {
  const { failedFetches = [] } = (await pick(page, page.locator("#plan"))).page;
  await leave(page);
  return failedFetches.map(({ status, path }) => `${status} ${path}`);
}

test("an app built on data libraries", async (t) => {
  const box = createSandbox(t);
  const worker = fs.readFileSync(path.join(repo, modules, "node_modules/msw/lib/mockServiceWorker.js"));
  const files = { ...readFiles(path.join(repo, "e2e/picker/stores")), "public/mockServiceWorker.js": worker };
  const root = createApp(box, { example: false, modules, files });
  const [{ url }, browser] = await Promise.all([startVite(box, root), launchBrowser(box)]);

  async function open(t) {
    const page = await openPage(browser, "about:blank");
    t.after(() => closePage(page));
    await page.addInitScript(() => (window.searched = "CANARY words"));
    await page.goto(url);
    await page.getByText("No invoices").waitFor();
    await readyFrame(page);
    return page;
  }

  await t.test("TanStack Query's hooks are their keys and statuses", async (t) => {
    const page = await open(t);
    await page.locator("#orders").click();
    await page.getByText("orders error").waitFor();
    assert.deepEqual((await read(page, page.locator("#orders"))).chain[0].state, [
      'query ["orders", {page: 2}, •••]: error',
      'query ["drafts"]: pending, disabled',
      'query ["tags"]: success, empty',
      "mutation: error",
    ]);
  });

  await t.test("a component has the query of what it wraps the element in", async (t) => {
    const page = await open(t);
    const [notes] = (await read(page, page.locator("#notes"))).chain;
    assert.deepEqual([notes.name, notes.state], ["Notes", ['query ["notes"]: error']]);
  });

  await t.test("SWR's hooks are their keys and statuses", async (t) => {
    const page = await open(t);
    const selection = await pick(page, page.locator("#invoices"));
    assert.deepEqual(selection.elements[0].chain[0].state, [
      'query "/api/200/invoices": success, empty',
      'query ["/api/403/totals", •••]: error',
      "query null: disabled",
    ]);
    assert.doesNotMatch(JSON.stringify(selection), /CANARY/);
  });

  await t.test("a form, a router, a store and a table give their data and not their insides", async (t) => {
    const page = await open(t);
    await page.locator("#submit").click();
    await page.getByText("Required").waitFor();
    const [submit, signup] = (await read(page, page.locator("#submit"))).chain;
    assert.deepEqual(submit.props, { cart: "{items: 2}", size: '"small"' });
    assert.deepEqual(signup.state, ["form(isSubmitted, errors in nickname)"]);
    const [cell] = (await read(page, page.locator("#plan"))).chain;
    assert.deepEqual(cell.props, { row: 'row({id: 7, plan: "pro"})', getValue: "function", renderValue: "function" });
    const [plans] = (await read(page, page.locator("p[data-sorted]"), { position: { x: 2, y: 2 } })).chain;
    assert.deepEqual(plans.state, ["true"]);
  });

  await t.test("failed requests are seen once the page's buffer is full, and the dev server's are not", async (t) => {
    const page = await open(t);
    const port = await closedPort();
    await request(
      page,
      Array.from({ length: 260 }, (_, index) => `/api/200/${index}`),
    );
    assert.equal(await page.evaluate(() => performance.getEntriesByType("resource").length), 250);
    await request(page, ["/api/404/users/7?token=CANARY", `http://127.0.0.1:${port}/down`, "/@fs/absent.js"]);
    await requestByXhr(page, "/api/503/old");
    await page.evaluate(async () => {
      await fetch("/api/200/find?never", { signal: AbortSignal.timeout(100) }).catch(() => {});
      await (await fetch("/api/200/find?again")).text();
    });
    const fetches = await failedFetches(page);
    assert.deepEqual(fetches.slice(2), ["404 /api/404/users/7", `0 127.0.0.1:${port}/down`, "503 /api/503/old"]);
    assert.deepEqual(fetches.slice(0, 2).sort(), ["403 /api/403/totals", "500 /api/500/orders"]);
  });

  await t.test("so are those that a service worker answers", async (t) => {
    const page = await open(t);
    await page.evaluate(() => window.startMocks().then(() => {}));
    await request(page, ["http://api.test/teapot", "http://api.test/fine", "/mocked/broken"]);
    await requestByXhr(page, "/mocked/gone");
    assert.deepEqual((await failedFetches(page)).slice(2), [
      "418 api.test/teapot",
      "0 /mocked/broken",
      "410 /mocked/gone",
    ]);
  });

  await t.test("thirty of Tailwind's utilities leave room for the variables and the font", async (t) => {
    const page = await open(t);
    const { rules, classes } = await read(page, page.locator("#styled"));
    assert.ok(rules.length <= 20);
    assert.deepEqual(
      rules.slice(0, 2).map(({ selector }) => selector),
      [".bg-brand", ".hover\\:bg-brand\\/90:hover"],
    );
    const selectors = rules.flatMap(({ selector }) => selector.replaceAll("\\", "").split(", "));
    assert.deepEqual(
      classes.filter((name) => !selectors.some((selector) => selector.startsWith(`.${name}`))),
      [],
    );
    const declarations = (role) => rules.flatMap((rule) => (rule.role === role && rule.properties) || []);
    assert.ok(declarations("variable").includes("--brand: rgb(0, 90, 200)"));
    assert.match(declarations("inherited").join(), /^font-family: /);
    assert.deepEqual(JSON.stringify(rules).match(/"--tw-[\w-]+/g), ['"--tw-shadow']);
  });
});
