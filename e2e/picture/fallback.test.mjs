// What a picture hides, and what is sent when no true picture can be drawn.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { boxOf, inView } from "../harness/panel.mjs";
import { leave, moveTo, part, readyFrame } from "../harness/picker.mjs";
import { until } from "../harness/sandbox.mjs";
import { pictureApp, shotOf } from "./app.mjs";
import { compare, patchOf, screenshotOf, shownBox } from "./compare.mjs";

const app = pictureApp();
const BUTTON = '<style>#t{margin:150px;padding:10px;background:#fc6}</style><button id="t">Add to basket</button>';
const CORNER = { x: 3, y: 3 };

/** Copies the open request, and resolves to its report and the names of the files beside it. */
async function reportOf(page) {
  const reports = () => fs.globSync(path.join(app.root, ".aponta/*/report.md"));
  const known = reports();
  const panel = await readyFrame(page);
  await inView(panel);
  await boxOf(panel).fill("make it green");
  await panel.getByRole("button", { name: "Copy instead of sending" }).click();
  await part(page, ".shield").waitFor({ state: "hidden" });
  const file = await until("a report", () => reports().find((one) => !known.includes(one)));
  return { report: fs.readFileSync(file, "utf8"), files: fs.readdirSync(path.dirname(file)).sort() };
}

test("no field's value changes the picture", async (t) => {
  const form = ({ text, level, checked, colour, day, choice }) => `<div id="t" style="margin:150px;padding:20px">
    <input value="${text}"> <input type="password" value="${text}"> <textarea>${text}</textarea>
    <input type="range" value="${level}"> <input type="checkbox" ${checked}> <input type="radio" ${checked}>
    <input type="color" value="${colour}"> <input type="date" value="${day}">
    <select style="width:90px"><option>${choice}</select><div contenteditable>${text}</div><p>You typed ${text}</p></div>`;
  const pictures = [];
  for (const values of [
    { text: "tomato", level: 0, checked: "", colour: "#ff0000", day: "2020-01-01", choice: "Bean" },
    { text: "a long courgette", level: 100, checked: "checked", colour: "#0000ff", day: "2031-12-24", choice: "Pea" },
  ]) {
    const page = await app.show(t, form(values));
    const shot = await shotOf(page, page.locator("#t"), CORNER);
    assert.deepEqual(shot.caveats, ["masked"]);
    pictures.push(shot.data);
    await leave(page);
  }
  assert.ok(pictures[0] === pictures[1]);
});

test("a slider and a checkbox look masked, and WebGL that cannot be read looks left out", async (t) => {
  /** The reds in a short row of pixels, inside the corner of the element that `html` makes. */
  async function cornerOf(html) {
    const page = await app.show(t, `<style>#t{display:block;margin:150px;width:120px;height:120px}</style>${html}`);
    const { data } = await shotOf(page, page.locator("#t"));
    await leave(page);
    const patch = await patchOf(page, data, 2 * (96 + 10), 2 * (96 + 10), 24, 1);
    return new Set(patch.filter((_, index) => index % 4 === 0));
  }
  const GREY = new Set([0x77]);
  assert.deepEqual(await cornerOf('<input id="t" type="range">'), GREY);
  assert.deepEqual(await cornerOf('<input id="t" type="checkbox" checked>'), GREY);
  const stripes = await cornerOf('<canvas id="t"></canvas><script>t.getContext("webgl")</script>');
  assert.ok(stripes.size > 1, "the canvas is striped");
});

test("the page's own states and rules are back once the box closes", async (t) => {
  const page = await app.show(t, `<style>#t:hover{color:red}#t:focus-visible{color:blue}</style>${BUTTON}`);
  const stateOf = () =>
    page.evaluate(() => [
      [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText)),
      document.documentElement.outerHTML.replace(/<aponta-picker.*/s, ""),
      document.getAnimations().length,
    ]);
  await page.keyboard.press("Tab");
  const before = await stateOf();
  await shotOf(page, page.locator("#t"));
  assert.notDeepEqual(await stateOf(), before);
  await leave(page);
  assert.deepEqual(await stateOf(), before);
});

test("a style attribute is back as it was written, unless the app has changed it", async (t) => {
  const written = "color:#c33;-moz-appearance:none;display:block";
  const page = await app.show(t, `<p style="margin:150px"><b id="t" style="${written}">Tomato</b></p>`);
  await shotOf(page, page.locator("#t"));
  await page.locator("body > p").evaluate(({ style }) => (style.margin = "100px"));
  await leave(page);
  assert.equal(await page.locator("#t").getAttribute("style"), written);
  assert.equal(await page.locator("body > p").getAttribute("style"), "margin: 100px;");
});

test("an element in surroundings too crowded to draw is drawn alone, and the agent is told", async (t) => {
  const dots = `<div style="position:absolute;inset:60px auto auto 60px;width:80px;display:flex;flex-wrap:wrap">
    ${'<i style="width:1px;height:1px;background:#36c"></i>'.repeat(6000)}</div>`;
  const page = await app.show(t, `<body style="background:#123">${BUTTON}${dots}`, {
    permissions: ["clipboard-write"],
  });
  const button = page.locator("#t");
  await moveTo(page, button);
  const real = await screenshotOf(page);
  const shot = await shotOf(page, button);
  assert.deepEqual(shot.caveats, ["alone"]);
  const result = await compare(page, {
    ours: shot.data,
    real,
    boxes: [await shownBox(button)],
    margin: 12,
    ignored: [],
  });
  assert.ok(result.sized && result.outlined && !result.strong, JSON.stringify(result));
  const { report, files } = await reportOf(page);
  assert.deepEqual(files, ["report.md", "screenshot.png"]);
  assert.match(report, /alone/);
});

const unpictured = {
  "too many parts": `<div id="t" style="margin:150px;padding:9px;display:flex;flex-wrap:wrap;width:200px">
    ${'<i style="width:1px;height:1px;background:#36c"></i>'.repeat(6000)}</div>`,
  "could not draw this page": `<meta http-equiv="content-security-policy" content="img-src 'self'">${BUTTON}`,
  "came out blank": `<p id="t" style="margin:150px;color:#fff">White on white</p>`,
};

for (const [reason, html] of Object.entries(unpictured)) {
  test(`the request goes without a picture: ${reason}`, async (t) => {
    const page = await app.show(t, html, { permissions: ["clipboard-write"] });
    assert.equal((await shotOf(page, page.locator("#t"), CORNER)).data, undefined);
    await part(page, ".toast").getByText(reason).waitFor();
    const { report, files } = await reportOf(page);
    assert.deepEqual(files, ["report.md"]);
    assert.match(report, /no screenshot/i);
  });
}

test("a picture in which the element is not where the page has it is never sent", async (t) => {
  const page = await app.show(t, BUTTON);
  // Stands for a browser that paints the copy 20 pixels off.
  await page.evaluate(() => {
    const { drawImage } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.drawImage = function (image, x, ...rest) {
      drawImage.call(this, image, x + 20, ...rest);
    };
  });
  assert.equal((await shotOf(page, page.locator("#t"))).data, undefined);
  await part(page, ".toast").getByText("did not match the page").waitFor();
});
