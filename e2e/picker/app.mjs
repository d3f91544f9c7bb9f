// The example app with the awkward pages beside it, under one dev server and one browser for a test file.
import fs from "node:fs";
import path from "node:path";
import { after, before } from "node:test";
import { createApp, readFiles, startVite } from "../harness/app.mjs";
import { closePage, launchBrowser, openPage } from "../harness/browser.mjs";
import { boxOf } from "../harness/panel.mjs";
import { leave, part, pick, readyFrame } from "../harness/picker.mjs";
import { artifacts, createSandbox, repo, until } from "../harness/sandbox.mjs";

export function sharedApp(files = {}) {
  const box = createSandbox({ after });
  const app = {
    box,
    /** Opens a page for one test, once its panel has answered. */
    async open(t, route = "/", options) {
      const page = await openPage(app.browser, "about:blank", options);
      t.after(() => closePage(page));
      page.reported = [];
      page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => page.reported.push(String(payload))));
      await page.goto(new URL(route, app.url).href);
      await readyFrame(page);
      return page;
    },
    /** This page's lazy component moves the rows below it when it comes. */
    async openReading(t) {
      const page = await app.open(t, "/reading.html");
      await page.getByText("Lazy").waitFor();
      return page;
    },
    at: (file, text) => placeIn(app.root, file, text),
  };
  before(async () => {
    app.root = createApp(box, { files: { ...readFiles(path.join(repo, "e2e/picker/testdata")), ...files } });
    [{ url: app.url }, app.browser] = await Promise.all([startVite(box, app.root), launchBrowser(box)]);
  });
  return app;
}

/** Where the first `text` stands in a file now, as "file:line:column". */
export function placeIn(root, file, text) {
  const source = fs.readFileSync(path.join(root, file), "utf8");
  if (!source.includes(text)) throw new Error(`${file} does not hold ${text}`);
  const lines = source.slice(0, source.indexOf(text)).split("\n");
  return `${file}:${lines.length}:${lines.at(-1).length + 1}`;
}

/** Picks an element, leaves the box, and resolves to what the picker said of it. */
export async function read(page, locator, options) {
  const { elements } = await pick(page, locator, options);
  await leave(page);
  return elements[0];
}

export const show = (place) => place && `${place.file}:${place.line}:${place.column}`;

export const shoot = (page, name) => page.screenshot({ path: path.join(artifacts, `picker-${name}.png`) });

export function savePicture(name, data) {
  fs.writeFileSync(path.join(artifacts, `picker-${name}.png`), data, "base64");
}

/** Waits until the label reads `words`. */
export function labelled(page, words) {
  let seen;
  return until(
    () => `the label "${words}"; it reads "${seen}"`,
    async () => {
      seen = await part(page, ".pill").evaluate((pill) => !pill.hidden && pill.textContent);
      return words instanceof RegExp ? words.test(seen) : seen === words;
    },
  );
}

/** Waits until a mark lies on `locator`, to within the few pixels by which a ring stands off. */
export function marked(page, mark, locator) {
  return until(`${mark} on ${locator}`, async () => {
    const wanted = await locator.boundingBox();
    const boxes = await Promise.all((await part(page, mark).all()).map((one) => one.boundingBox()));
    return boxes.some((box) => Object.keys(wanted).every((side) => Math.abs(box[side] - wanted[side]) <= 6.5));
  });
}

/** Resolves to the request box once it has the focus. */
export async function focusedBox(page) {
  const box = boxOf(await readyFrame(page));
  await until("the box to have the focus", () => box.evaluate((node) => document.hasFocus() && node.matches(":focus")));
  return box;
}

/** Types over the request box's text with the real keyboard, and returns what the box then holds. */
export async function typeInBox(page, words) {
  const box = await focusedBox(page);
  await page.keyboard.press("Control+a");
  await page.keyboard.type(words);
  return box.inputValue();
}

/** Types into the request box, and waits until the panel has sent the draft to the daemon. */
export async function typeDraft(page, words) {
  await typeInBox(page, words);
  await until("the draft to be sent", () => page.reported.some((frame) => frame.includes(words)));
}
