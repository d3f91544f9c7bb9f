// The round button and the modifier key keep out of the app's way.
import assert from "node:assert/strict";
import test from "node:test";
import { clickWith, leave, moveTo, part, pick, readyFrame, selectionAfter } from "../harness/picker.mjs";
import { until } from "../harness/sandbox.mjs";
import { buttonAt, drag, hostApp, html, middleOf, shoot } from "./app.mjs";

const corners = `<h1>Seed shop</h1>
<p id="under" style="position:fixed;right:0;bottom:0;margin:0;padding:30px">v1.2</p>
<script>
  window.addControl = (place) => {
    const control = Object.assign(document.createElement("button"), { textContent: "?" });
    control.style.cssText = "position:fixed;width:36px;height:36px;" + place;
    document.body.append(control);
  };
</script>`;

const drawing = `<h1>Seed shop</h1>
<canvas width="400" height="200" style="display:block;background:#cde"></canvas>
<div id="card" draggable="true" style="width:200px;padding:20px">Card</div>
<div id="handle" style="width:200px;padding:20px;cursor:grab">Handle</div>
<div id="bin" ondragover="event.preventDefault()" style="width:200px;padding:20px">Bin</div>
<script>
  window.heard = [];
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "dragstart", "drop"]) {
    addEventListener(type, (event) => heard.push([type, event.altKey && "alt", event.clientX].filter(Boolean).join(" ")));
  }
</script>`;

const app = hostApp({ "corners.html": html(corners), "drawing.html": html(drawing) });

const pickButton = (page) => page.getByRole("button", { name: /^Pick an element/ });
const takeHeard = (page) => page.evaluate(() => window.heard.splice(0));

async function openMenu(page) {
  await pickButton(page).hover();
  await page.getByRole("button", { name: "Settings" }).click();
  await page.getByRole("dialog", { name: "aponta's settings" }).waitFor();
}

test("the button leaves each corner that gets a control, and then moves along an edge", async (t) => {
  const page = await app.open(t, "corners.html");
  await buttonAt(page, 1247, 767);
  for (const [place, x, y] of [
    ["right:16px;bottom:16px", 33, 767],
    ["left:0;bottom:0", 1247, 33],
    ["right:40px;top:8px", 33, 33],
    ["left:16px;top:16px", 1247, 711],
  ]) {
    await page.evaluate((css) => window.addControl(css), place);
    await buttonAt(page, x, y);
  }
});

test("what is under the button can be picked, and a drag moves the button for good", async (t) => {
  const page = await app.open(t, "corners.html");
  const { elements } = await pick(page, pickButton(page));
  assert.equal(elements[0].id, "under");
  await leave(page);

  await drag(page, [], { x: 1247, y: 767 }, { x: 400, y: 200 });
  await buttonAt(page, 33, 33);
  assert.equal(await pickButton(page).getAttribute("aria-pressed"), "false");
  await page.reload();
  await buttonAt(page, 33, 33);
});

test("the keyboard alone hides the button for good, and brings it back", async (t) => {
  const page = await app.open(t, "corners.html");
  const focusOn = (name) => page.getByRole("radio", { name }).and(page.locator(":focus")).waitFor();
  await pickButton(page).waitFor();
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await focusOn("A free corner");
  await shoot(page, "menu");
  await page.keyboard.press("ArrowDown");
  await pickButton(page).waitFor({ state: "hidden" });

  await page.reload();
  await readyFrame(page);
  assert.equal(await pickButton(page).count(), 0);
  for (const key of ["Alt+a", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await focusOn("Hidden");
  for (const key of ["ArrowUp", "ArrowUp", "ArrowUp", "Escape"]) await page.keyboard.press(key);
  await buttonAt(page, 33, 767);
  assert.equal(await page.getByRole("radio").count(), 0);
});

test("an Alt+drag on a canvas or a draggable is the app's, and an Alt+click there is ours", async (t) => {
  const page = await app.open(t, "drawing.html");
  await readyFrame(page);
  for (const selector of ["canvas", "#handle"]) {
    const { y } = await middleOf(page.locator(selector));
    await drag(page, ["Alt"], { x: 50, y }, { x: 170, y });
    const whole = ["pointerdown alt 50", "mousedown alt 50", "pointerup alt 170", "mouseup alt 170", "click alt 170"];
    assert.deepEqual(await takeHeard(page), whole);
  }
  await drag(page, ["Alt"], await middleOf(page.locator("#card")), await middleOf(page.locator("#bin")));
  assert.match(String(await takeHeard(page)), /^pointerdown alt.*dragstart.*drop/);
  assert.ok(await part(page, ".shield").isHidden());

  for (const selector of ["canvas", "#card", "#handle"]) {
    const { elements } = await pick(page, page.locator(selector));
    assert.ok(selector.endsWith(elements[0].id ?? elements[0].tag));
    await leave(page);
  }
  const area = await selectionAfter(page, () => drag(page, ["Alt"], { x: 900, y: 600 }, { x: 0, y: 290 }));
  assert.ok(area.elements.length > 1);
  assert.deepEqual(await takeHeard(page), []);
});

test("the menu changes the modifier for good, or turns it off", async (t) => {
  const page = await app.open(t, "drawing.html");
  const title = page.locator("h1");
  const reachesApp = async (key) => {
    await clickWith(page, [key], title);
    await until(`the app to hear ${key}+click`, async () => String(await takeHeard(page)).includes("click"));
    assert.ok(await part(page, ".shield").isHidden());
  };
  await openMenu(page);
  await page.getByRole("radio", { name: "Ctrl" }).check();
  assert.deepEqual(await takeHeard(page), []);
  await page.reload();
  await readyFrame(page);
  await reachesApp("Alt");
  await page.keyboard.down("Control");
  await part(page, ".outline").waitFor();
  await page.keyboard.up("Control");
  await selectionAfter(page, () => clickWith(page, ["Control"], title));
  await leave(page);

  await openMenu(page);
  await page.getByRole("radio", { name: "None" }).check();
  await page.keyboard.press("Escape");
  await reachesApp("Alt");
  await reachesApp("Control");
  await moveTo(page, title);
  await page.keyboard.press("Alt+a");
  await selectionAfter(page, () => clickWith(page, [], title));
});
