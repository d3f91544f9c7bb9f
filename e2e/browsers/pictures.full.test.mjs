// Our pictures against what Firefox and WebKitGTK put on the screen. Both are left in e2e/.artifacts/browsers.
import assert from "node:assert/strict";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import { createApp, startVite } from "../harness/app.mjs";
import { artifacts, createSandbox, until, writeFiles } from "../harness/sandbox.mjs";
import { otherOrigin, publicFiles } from "../picture/app.mjs";
import { compare, shownBox } from "../picture/compare.mjs";
import { pages } from "../picture/pages.mjs";
import { BROWSERS, openDesktop } from "./desktop.mjs";
import { BOX, inPicker, pageFiles, showPage } from "./stage.mjs";

const SAMPLE = [
  "right to left",
  "reversed list",
  "fixed bar over a scrolled page",
  "escapes a clip",
  "popover",
  "focus and hover",
  "cut text that is scrolled",
  "an ellipsis in place of a line's last part",
  "generated content",
  "a list with marks of its own",
  "drawings",
  "images",
  "web font",
];
/** What one browser draws in a way of its own. `strong` and `faint` are the shares of cells that may then differ. */
const OWN_CASES = {
  Firefox: {
    "text that is cut": { caveats: ["plain"], strong: 0.002, faint: 0.01 },
    "right to left": { caveats: ["plain"] },
    popover: { caveats: ["plain"] },
    "focus and hover": { caveats: ["plain"] },
    "modal dialog": { caveats: ["plain"] },
    frame: { caveats: ["plain"] },
  },
  WebKitGTK: { "text that is cut": {}, controls: {}, frame: {} },
};
const ZOOMED = '<body style="zoom:1.25"><p id="t" style="margin:0;width:500px;height:400px;background:#fc6">Seeds</p>';

const box = createSandbox({ after });
const other = otherOrigin();
const app = {};

before(async () => {
  await other.listening;
  const written = Object.entries(pages).map(([name, about]) => [name, other.page(about.html ?? about)]);
  app.root = createApp(box, {
    files: { ...publicFiles, ...pageFiles({ ...Object.fromEntries(written), zoomed: other.page(ZOOMED) }) },
  });
  app.url = (await startVite(box, app.root)).url;
});

/** Runs in the page: waits until it has been painted, without the picker's button, and its transitions have ended. */
async function comeToRest() {
  document.querySelector("aponta-picker").shadowRoot.querySelector(".launcher").style.visibility = "hidden";
  await document.fonts.ready;
  await Promise.allSettled(document.getAnimations().map((animation) => animation.finished));
  for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
}

/** The browser paints a little after the page's frame, so the screen is read until it stays the same. */
async function screenAtRest(desktop) {
  let last = Buffer.alloc(0);
  return until("the screen to rest", async () => {
    const earlier = last;
    await desktop.evaluate(comeToRest);
    last = desktop.screenshot();
    return last.equals(earlier) && last;
  });
}

/** Runs in the panel: the picture of the selection that came after `count` others, and that selection's name. */
function shotAfter(count) {
  const selection = window.heard.filter(({ type }) => type === "selection")[count];
  const shot = window.heard.find(({ type, serial }) => type === "picture" && serial === selection?.serial);
  return shot && { ...shot, id: selection.selection.elements[0].id };
}

/** Picks #t, going up from whichever part of it is under the pointer. */
async function pictureOfTarget(desktop) {
  await desktop.inPanel(() => {
    window.heard = [];
    addEventListener("message", ({ data }) => window.heard.push(data));
  });
  await desktop.evaluate(() => window.focus());
  await desktop.act("keydown", "alt", "click", 1, "keyup", "alt");
  for (let steps = 0; steps < 5; steps++) {
    const shot = await until("a picture", () => desktop.inPanel(shotAfter, steps), 30_000);
    if (shot.id === "t") return shot;
    await desktop.find(BOX);
    await desktop.press("Up");
  }
  throw new Error("The pointer is not over the target");
}

/** Stands in for Playwright's locator of the element that an expression gives, in the page or in its frame. */
function locator(desktop, element, inFrame) {
  const run = ({ script, inFrame }) =>
    (inFrame ? document.querySelector("div iframe").contentWindow : window).eval(script);
  return { evaluate: (code) => desktop.evaluate(run, { script: `(${code})(${element})`, inFrame }) };
}

async function takeBoth(desktop, name) {
  const { position, inFrame } = pages[name].html ? pages[name] : {};
  await showPage(desktop, app, name);
  const target = locator(desktop, "window.t", inFrame);
  await target.evaluate((element) => {
    const { left, bottom } = element.getBoundingClientRect();
    if (left < 0 || bottom > innerHeight) element.scrollIntoView({ block: "center", inline: "center" });
  });
  const shown = await shownBox(target);
  const whole = await target.evaluate((element) => element.getBoundingClientRect().toJSON());
  const x = position ? whole.x + position.x : (shown.left + shown.right) / 2;
  const y = position ? whole.y + position.y : (shown.top + shown.bottom) / 2;
  await desktop.act("mousemove", Math.round(x + desktop.viewport.x), Math.round(y + desktop.viewport.y));
  const real = await screenAtRest(desktop);
  const differing = await desktop.evaluate(() => document.querySelectorAll(".differs").length);
  const ignored = [];
  for (let index = 0; index < differing; index++) {
    ignored.push(await shownBox(locator(desktop, `document.querySelectorAll(".differs")[${index}]`)));
  }
  const shot = await pictureOfTarget(desktop);
  await desktop.press("Escape");
  // An Esc that came late would stop the next page from loading.
  await desktop.gone(inPicker(".shield"));
  return { shot, real, boxes: [shown], ignored };
}

for (const browser of BROWSERS) {
  describe(browser, () => {
    const own = createSandbox({ after });
    let desktop;
    before(async () => (desktop = await openDesktop(own, browser)));

    for (const name of new Set([...SAMPLE, ...Object.keys(OWN_CASES[browser])])) {
      const { gap, caveats = [], strong = 0, faint = 0.005 } = { ...pages[name], ...OWN_CASES[browser][name] };
      test(name, async () => {
        const { shot, real, boxes, ignored } = await takeBoth(desktop, name);
        assert.ok(shot.data, "there is a picture");
        writeFiles(path.join(artifacts, "browsers", browser, "pictures"), {
          [`${name}.png`]: Buffer.from(shot.data, "base64"),
          [`${name}.real.png`]: real,
        });
        assert.deepEqual(shot.caveats ?? [], caveats);
        const result = await compare(desktop, { ours: shot.data, real, boxes, gap, ignored });
        const isFaithful = result.sized && result.outlined && result.strong <= strong && result.faint < faint;
        assert.ok(isFaithful, JSON.stringify(result));
      });
    }

    test("a zoomed page gets a picture only where the browser tells the zoom", async () => {
      await showPage(desktop, app, "zoomed");
      await desktop.moveTo({ selector: "#t" }, { x: 200, y: 200 });
      const tellsZoom = await desktop.evaluate(() => "currentCSSZoom" in document.body);
      assert.equal(!!(await pictureOfTarget(desktop)).data, tellsZoom);
    });
  });
}
