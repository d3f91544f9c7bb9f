// What the tests of a card's errors and pictures share.
import fs from "node:fs";
import path from "node:path";
import { closePage, launchBrowser, openPage } from "../harness/browser.mjs";
import { startClaude } from "../harness/claude.mjs";
import { buttonOf, click, pickIn } from "../harness/panel-stage.mjs";
import { cardWith, panelOf, send } from "../harness/panel.mjs";
import { readyFrame } from "../harness/picker.mjs";
import { until, writeFiles } from "../harness/sandbox.mjs";

export const FIX = "The page shows a new error since your last change.";

/** Backgrounds that tell in a picture which version of an element it shows. */
export const COLOURS = { red: "#ff0000", green: "#00ff00", blue: "#0000ff", yellow: "#ffff00" };

/** Runs in the panel. Names the colour that most of a stored picture's pixels have. */
async function colourOf([picture, colours]) {
  const headers = {
    Authorization: `Bearer ${document.querySelector("[name=aponta-secret]").content}`,
    "Content-Type": "application/json",
  };
  const answer = await fetch("/api/picture", { method: "POST", headers, body: JSON.stringify(picture) });
  const image = await createImageBitmap(new Blob([Uint8Array.fromBase64((await answer.json()).data)]));
  const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
  pen.drawImage(image, 0, 0);
  const { data } = pen.getImageData(0, 0, image.width, image.height);
  const counts = {};
  for (let at = 0; at < data.length; at += 4) {
    const hex = `#${new Uint8Array(data.buffer, at, 3).toHex()}`;
    counts[hex] = (counts[hex] ?? 0) + 1;
  }
  const seen = Object.keys(colours).filter((name) => counts[colours[name]]);
  return seen.sort((a, b) => counts[colours[b]] - counts[colours[a]])[0] ?? "other";
}

/** Opens a browser and Claude Code on a running app. Each test starts with `files` as they are given. */
export async function stageResults(box, root, url, files) {
  const [browser, { model }] = await Promise.all([launchBrowser(box), startClaude(box, root)]);
  const absolute = (name) => path.join(root, name);
  const read = (name) => fs.readFileSync(absolute(name), "utf8");
  const requestOf = async (words) => (await box.list(root, "requests")).findLast(({ text }) => text.includes(words));

  async function open(t, route = "") {
    const page = await openPage(browser, url + route);
    t.after(() => closePage(page));
    await readyFrame(page);
    return page;
  }

  function restore() {
    const changed = Object.entries(files).filter(([name, text]) => read(name) !== text);
    writeFiles(root, Object.fromEntries(changed));
  }

  /** Such as `{ before: "red", after: "green" }`. */
  async function picturesOf(page, words) {
    const { pictures = [] } = await requestOf(words);
    const panel = await panelOf(page);
    const named = pictures.map(async (picture) => [picture.kind, await panel.evaluate(colourOf, [picture, COLOURS])]);
    return Object.fromEntries(await Promise.all(named));
  }

  return {
    model,
    open,
    read,
    restore,
    picturesOf,
    /** The steps of one edit. `after` holds it back. */
    edit: (name, from, to, after) => [
      { read: absolute(name), after },
      { edit: absolute(name), from, to },
    ],
    write: (name, content, after) => [{ write: absolute(name), content, after }],
    ended: (words) => until(`"${words}" to end`, async () => (await requestOf(words))?.state === "done"),
    async pictured(page, words) {
      const hasAfter = async () => (await requestOf(words)).pictures.some(({ kind }) => kind === "after");
      await until(`the picture after "${words}"`, hasAfter);
      return picturesOf(page, words);
    },
  };
}

export async function ask(page, locator, words) {
  await pickIn(page, locator);
  await send(page, words);
}

/** The card of a request, in whichever panel the page has after its reloads. */
export const cardIn = (page, words) => cardWith(page.frameLocator("aponta-picker iframe"), words).last();

export const press = (page, words, button) => click(buttonOf(cardIn(page, words), button));

export async function followUp(page, words, reply) {
  const field = cardIn(page, words).getByRole("textbox", { name: "Reply" });
  await click(field);
  await field.fill(reply);
  await field.press("Enter");
}

/** Waits until a card's errors, each as its place and its words, match the patterns. */
export async function showsErrors(page, words, patterns) {
  let shown;
  const matches = async () => {
    shown = await cardIn(page, words).locator(".new-error :has(> pre)").allInnerTexts();
    return shown.length === patterns.length && patterns.every((pattern, at) => pattern.test(shown[at]));
  };
  await cardIn(page, words).waitFor();
  await until(() => `the errors ${patterns} in ${JSON.stringify(shown)}`, matches);
}

/** Resolves once the picker's last word to the panel is that its page is as `like` says. */
export function pageIs(page, like) {
  const last = async () => (await panelOf(page)).evaluate(() => window.heard.findLast(({ type }) => type === "page"));
  return until(`a page state like ${like}`, async () => like((await last()).state));
}
