// Our pictures against Chromium's own screenshots. Both are left in e2e/.artifacts/pictures.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startClaude } from "../harness/claude.mjs";
import { gate } from "../harness/model.mjs";
import { send } from "../harness/panel.mjs";
import { leave, moveTo, posted, readyFrame } from "../harness/picker.mjs";
import { artifacts, until, writeFiles } from "../harness/sandbox.mjs";
import { focusedBox } from "../picker/app.mjs";
import { pictureApp, shotOf } from "./app.mjs";
import { compare, patchOf, screenshotOf, shownBox } from "./compare.mjs";
import { pages } from "./pages.mjs";

const app = pictureApp();

async function assertFaithful(page, name, { shot, real, targets, gap, caveats = [] }) {
  assert.ok(shot.data, "there is a picture");
  writeFiles(`${artifacts}/pictures`, {
    [`${name}.png`]: Buffer.from(shot.data, "base64"),
    [`${name}.real.png`]: real,
  });
  const boxes = await Promise.all(targets.map(shownBox));
  const ignored = await Promise.all((await page.locator(".differs").all()).map(shownBox));
  const result = await compare(page, { ours: shot.data, real, boxes, gap, ignored });
  const isFaithful = result.sized && result.outlined && !result.strong && result.faint < 0.005;
  assert.ok(isFaithful, JSON.stringify(result));
  assert.deepEqual(shot.caveats ?? [], caveats);
}

/** Picks `target`, going up from whichever part of it is under the pointer. */
async function pictureAndScreen(page, target, position) {
  await moveTo(page, target, position);
  const real = await screenshotOf(page);
  const tag = await target.evaluate((element) => element.id || element.localName);
  let shot = await shotOf(page, target, position);
  for (let steps = 0; !(await isSelected(page, tag)); steps++) {
    assert.ok(steps < 5, "the pointer is over the target");
    await focusedBox(page);
    shot = await posted(page, { kind: "before" }, () => page.keyboard.press("ArrowUp"));
  }
  return { real, shot, targets: [target] };
}

async function isSelected(page, name) {
  const latest = () => window.heard.findLast(({ type }) => type === "selection").selection.elements[0];
  const { id, tag } = await (await readyFrame(page)).evaluate(latest);
  return (id || tag) === name;
}

for (const [name, about] of Object.entries(pages)) {
  const { html = about, options, position, inFrame, gap, caveats } = about;
  test(name, async (t) => {
    const page = await app.show(t, html, options);
    const target = (inFrame ? page.frameLocator("div iframe") : page).locator("#t");
    await page.waitForLoadState("load");
    const asked = app.askedOfOther.length;
    await assertFaithful(page, name, { ...(await pictureAndScreen(page, target, position)), gap, caveats });
    assert.deepEqual(app.askedOfOther.slice(asked), []);
  });
}

test("a library's dialog and menu", async (t) => {
  const page = await app.open(t);
  await page.getByText("Talk to sales").click();
  await assertFaithful(page, "library dialog", await pictureAndScreen(page, page.getByText("Request a call")));
  await leave(page);
  await page.keyboard.press("Escape");
  await page.getByText("Account").click();
  await assertFaithful(page, "library menu", await pictureAndScreen(page, page.getByText("Invoices")));
});

test("several elements are outlined, and numbered in the order of the message", async (t) => {
  const page = await app.show(t, `<div style="padding:150px;display:flex;gap:80px"><b>One</b><b>Two</b></div>`);
  const real = await screenshotOf(page);
  const [one, two] = [page.getByText("One"), page.getByText("Two")];
  const pickBoth = async (first, second) => {
    await shotOf(page, first);
    const shot = await shotOf(page, second, undefined, "Shift");
    await leave(page);
    return shot;
  };
  const shot = await pickBoth(one, two);
  await assertFaithful(page, "several", { shot, real, targets: [one, two] });
  const reversed = await pickBoth(two, one);
  const badgeOf = async ({ data }, locator) => {
    const [first, box] = await Promise.all([one, locator].map(shownBox));
    return patchOf(page, data, 2 * (Math.round(box.left - first.left) + 96 - 12), 2 * (96 - 9), 18, 24);
  };
  const likeness = (a, b) => a.filter((value, index) => Math.abs(value - b[index]) < 128).length / a.length;
  const numberOne = await badgeOf(shot, one);
  assert.ok(likeness(numberOne, await badgeOf(reversed, two)) > likeness(numberOne, await badgeOf(reversed, one)));
});

test("the picture after an edit is as true to the screen", async (t) => {
  const { model } = await startClaude(app.box, app.root);
  const file = `${app.root}/tint.css`;
  writeFiles(app.root, { "tint.css": "#t { margin: 150px; width: 200px; background: #fc6 }" });
  const finish = gate();
  model.on("tint it", [{ read: file }, { edit: file, from: "#fc6", to: "#6cf" }, { say: "Tinted.", after: finish }]);
  const page = await app.show(t, '<link rel="stylesheet" href="/tint.css"><p id="t">Tomato</p>');
  const target = page.locator("#t");
  await shotOf(page, target);
  await send(page, "tint it");
  const background = () => target.evaluate((element) => getComputedStyle(element).backgroundColor);
  await until("the edit", async () => (await background()) === "rgb(102, 204, 255)");
  const real = await screenshotOf(page);
  const shot = await posted(page, { type: "captured" }, finish.open);
  await assertFaithful(page, "after", { shot, real, targets: [target] });
});
