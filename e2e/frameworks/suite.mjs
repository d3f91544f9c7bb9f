// What every framework must do: pick, check the places, edit the file so that its lines shift, and pick again.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { commandOf, createApp, editFile, outputOf, readFiles, startServer } from "../harness/app.mjs";
import { closePage, launchBrowser, openPage } from "../harness/browser.mjs";
import { leave, pick, readyFrame } from "../harness/picker.mjs";
import { createSandbox, repo, until } from "../harness/sandbox.mjs";

export const fixture = (name, prefix) => readFiles(path.join(repo, "e2e/frameworks/testdata", name), prefix);
export const shop = fixture("shop", "src/");

/** One browser for a test file. Call the result inside a test. */
export function sharedBrowser() {
  const box = createSandbox({ after });
  let browser;
  before(async () => (browser = await launchBrowser(box)));
  return () => browser;
}

export async function visit(t, browser, url, options) {
  const page = await openPage(browser, url, options);
  t.after(() => closePage(page));
  return page;
}

/** Where the last `text` stands in a file now, as "file:line:column". */
export function placeOf(root, file, text) {
  const source = fs.readFileSync(path.join(root, file), "utf8");
  assert.ok(source.includes(text), `${file} holds ${text}`);
  const lines = source.slice(0, source.lastIndexOf(text)).split("\n");
  return `${file}:${lines.length}:${lines.at(-1).length + 1}`;
}

export const show = (place) => place && `${place.file}:${place.line}:${place.column}`;

/** Picks an element, leaves the panel, and returns what the picker saw. */
export async function pickOne(page, locator) {
  const { elements } = await pick(page, locator).catch((cause) => {
    throw new Error(`No pick on ${page.url()}, which logged: ${page.logged.join("\n")}`, { cause });
  });
  await leave(page);
  return elements[0];
}

/**
 * A row is one app under one dev server:
 *   modules, copy, files  as for createApp; `modules` is a folder of e2e/frameworks
 *   command               a package and the arguments of its command
 *   readyWhen             for a server that shows a loading page first: what its real page holds
 *   paths                 the pages to test
 *   extension             of src/Shop, src/Card and src/Button
 *   gives                 what the framework makes knowable, of "chain", "sites", "keys" and "props"
 *   ownNoise              what the page logs without us too
 *   warns                 the warnings that the row provokes in the terminal
 *   more(app)             further checks on the running app
 */
export function testRows(rows, browser = sharedBrowser()) {
  for (const row of rows) {
    test(row.name, async (t) => {
      const app = await startRow(createSandbox(t), row);
      for (const route of row.paths ?? ["/"]) {
        await t.test(`picks on ${route}, before and after an edit`, (t) => checkPage(t, browser(), app, route));
      }
      await row.more?.({ ...app, t, browser: browser() });
      const lines = outputOf(app.child)
        .match(/\[aponta\].*/g)
        ?.filter((line) => !row.warns?.test(line));
      assert.equal(lines?.length, 1, outputOf(app.child));
      assert.match(lines[0], /Alt\+click/);
    });
  }
}

export function createRow(box, { modules, copy, files }) {
  return createApp(box, { example: false, modules: modules && `e2e/frameworks/${modules}`, copy, files });
}

export async function startRow(box, row, root = createRow(box, row)) {
  const [name, ...args] = row.command ?? ["vite"];
  const env = { NEXT_TELEMETRY_DISABLED: "1", DO_NOT_TRACK: "1", ...row.env };
  const { url, child } = await startServer(box, root, [commandOf(root, name), ...args], env);
  if (row.readyWhen) await until("the first page", async () => row.readyWhen.test(await get(url)), 120_000);
  return { box, row, root, child, origin: new URL(url).origin, edits: 0 };
}

async function checkPage(t, browser, app, route) {
  const page = await openRunning(t, browser, app.origin + route);
  await checkPick(page, app, route);

  const card = `src/Card.${app.row.extension ?? "jsx"}`;
  const heading = `<h2>Edition ${app.edits}</h2>`;
  editFile(app.root, card, heading, `\n\n\n<h2>Edition ${++app.edits}</h2>`);
  await page.getByText(`Edition ${app.edits}`).first().waitFor();
  await page.getByText("Running").waitFor();
  await checkPick(page, app, route);

  assert.deepEqual(
    page.logged.filter((line) => !app.row.ownNoise?.test(line)),
    [],
  );
}

export async function openRunning(t, browser, url) {
  const page = await visit(t, browser, url);
  await page
    .getByText("Running")
    .waitFor()
    .catch((cause) => {
      throw new Error(`${url} does not run: ${page.logged.join("\n")}`, { cause });
    });
  // The browser shows the panel only if the plugin has registered this origin.
  await readyFrame(page);
  return page;
}

async function checkPick(page, { root, row }, route) {
  const { extension = "jsx", gives = ["chain", "sites", "keys", "props"] } = row;
  const at = (name, text) => placeOf(root, `src/${name}.${extension}`, text);
  const element = await pickOne(page, page.getByRole("button", { name: "Choose pro" }));
  const [button, card] = element.chain ?? [];

  assert.equal(show(element.place), at("Button", "<button"));
  // With no call sites, the two buttons of a card cannot be told apart.
  assert.deepEqual(element.instance, gives.includes("sites") ? { index: 2, count: 3 } : { index: 4, count: 6 });
  if (gives.includes("chain")) assert.deepEqual([button?.name, card?.name], ["Button", "Card"]);
  if (gives.includes("sites")) {
    assert.deepEqual([show(button.site), show(card.site)], [at("Card", "<Button"), at("Shop", "<Card")]);
  }
  if (gives.includes("keys")) assert.equal(card.key, "pro");
  if (gives.includes("props")) assert.match(card.props.plan, /pro/);
  assert.equal(Boolean(card?.server), route.includes("/server"));
}

// The stamper's cases, and the files that only a dev server needs beside them.
export const cases = { ...readFiles(path.join(repo, "internal/stamp/testdata/cases")), ...fixture("cases") };
export const caseFile = (name) => String(cases[name]);

/** The files under `folder` of `files`, from there. */
export function under(folder, files) {
  const inside = Object.entries(files).filter(([name]) => name.startsWith(`${folder}/`));
  return Object.fromEntries(inside.map(([name, content]) => [name.slice(folder.length + 1), content]));
}

/** The stamps in served code or HTML, sorted. */
export function stampsIn(text) {
  const found = text.replace(/\/\/# sourceMappingURL.*/, "").matchAll(/data-aponta-loc"?[=:] ?"([^"]+)"/g);
  return [...new Set(Array.from(found, (match) => match[1]))].sort();
}

/** The stamps that the case `name` must get when it is saved as `file`. */
export function expectedStamps(name, file = name) {
  return JSON.parse(caseFile("expected.json"))
    [name].stamp.map((tag) => `${file}:${tag.split(" ")[1]}`)
    .sort();
}

export const get = async (url) => (await fetch(url)).text();

/** Breaks src/Card.jsx under an open page, and mends it. */
export async function reportsBuildErrors({ t, browser, origin, root, row }) {
  const page = await openRunning(t, browser, origin + (row.paths?.[1] ?? "/"));
  async function reported() {
    const told = await (await readyFrame(page)).evaluate(() => window.heard.findLast(({ type }) => type === "page"));
    return (told?.state.errors ?? [])
      .filter(({ build }) => build)
      .map(({ message }) => message)
      .join();
  }
  editFile(root, "src/Card.jsx", "return (", "return = (");
  await until(
    async () => `the file's name in: ${await reported()}`,
    async () => /Card\.jsx/.test(await reported()),
  );
  editFile(root, "src/Card.jsx", "return = (", "return (");
  await until("the error to clear", async () => (await reported()) === "");
}
