// Picking, on pages built to be awkward.
import assert from "node:assert/strict";
import { test } from "node:test";
import { boxOf } from "../harness/panel.mjs";
import { clickWith, leave, moveTo, part, pick, readyFrame, selectionAfter } from "../harness/picker.mjs";
import { until } from "../harness/sandbox.mjs";
import { labelled, marked, sharedApp, show, typeInBox } from "./app.mjs";

const app = sharedApp();
const awkward = (text) => app.at("src/awkward.jsx", text);
const places = (selection) => selection.elements.map((element) => show(element.place));

test("awkward elements are picked, and the app hears nothing of it", async (t) => {
  const page = await app.open(t, "/awkward.html");
  await page.getByLabel("Search").focus();
  await page.evaluate(() => (window.heard.length = 0));
  const cases = {
    "a disabled button": [page.getByText("Disabled"), awkward("<button disabled")],
    "pointer-events: none": [page.getByText("Untouchable"), awkward('<a className="ghost"')],
    "an untouchable icon over a field": [page.locator(".search i"), awkward("<i>")],
    "a link": [page.getByText("A link"), awkward('<a href="/away">')],
    "a shape in a drawing": [page.locator("main rect"), awkward("<rect")],
    "a whole icon": [page.locator("#icon circle"), awkward('<svg id="icon"')],
    "a shadow root": [page.getByText("In a shadow root"), awkward("<button>In a shadow")],
    "a portal": [page.getByText("In a portal"), awkward("<mark>")],
    "a transformed container": [page.getByText("Turned"), awkward("<em>")],
    "a scrolled container": [page.getByText("Row four"), awkward("<p key")],
    "a same-origin frame": [
      page.frameLocator('[title="Inner page"]').getByText("In a frame"),
      app.at("src/framed.jsx", "<button"),
    ],
  };
  for (const [name, [locator, place]] of Object.entries(cases)) {
    await t.test(name, async () => {
      assert.deepEqual(places(await pick(page, locator)), [place]);
      await marked(page, ".picked", name === "a whole icon" ? page.locator("#icon") : locator);
      assert.equal(await typeInBox(page, "typed"), "typed");
      await leave(page);
      assert.deepEqual(await page.evaluate(() => window.heard), []);
      assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), "Search");
    });
  }
  await page.keyboard.type("back");
  assert.equal(await page.getByLabel("Search").inputValue(), "back");
  assert.equal(await page.locator("main [style]").count(), 0);
  await page.getByText("Turned").click();
  assert.ok((await page.evaluate(() => window.heard)).includes("click"), "a plain click reaches the app");
});

test("a frame from another origin is picked as a whole", async (t) => {
  const page = await app.open(t, "/awkward.html");
  const foreign = page.getByTitle("Foreign page");
  const selection = await selectionAfter(page, async () => {
    await page.keyboard.down("Alt");
    await moveTo(page, foreign, { x: 2, y: 2 });
    await labelled(page, /iframe/);
    await clickWith(page, ["Alt"], foreign);
  });
  assert.deepEqual(places(selection), [awkward('<iframe title="Foreign')]);
});

test("menus that open under the pointer stay open while the user types, and close afterwards", async (t) => {
  const page = await app.open(t, "/awkward.html");
  for (const [opener, item, tag] of [
    ["Hover menu", "Hover item", "<li>Hover"],
    ["Scripted menu", "Scripted item", "<p>Scripted"],
  ]) {
    await page.getByText(opener).hover();
    const selection = await pick(page, page.getByText(item));
    assert.deepEqual(places(selection), [awkward(tag)]);
    assert.doesNotMatch(selection.elements[0].html, /style/);
    await boxOf(await readyFrame(page)).hover();
    await page.mouse.move(5, 790, { steps: 3 });
    assert.equal(await typeInBox(page, "still open"), "still open");
    assert.ok(await page.getByText(item).isVisible());
    await leave(page);
    await page.getByText(item).waitFor({ state: "hidden" });
  }
});

test("dialogs, menus and popovers stay open, and the box takes the typing", async (t) => {
  const cases = [
    ["/awkward.html", "Open native", "Native button", "Native title"],
    ["/awkward.html", "Open popover", "Popover text"],
    ["/", "Talk to sales", "Not now", "Tell us what you need"],
    ["/", "Account", "Sign out", "Profile"],
  ];
  for (const [route, opener, text, second] of cases) {
    await t.test(opener, async (t) => {
      const page = await app.open(t, route);
      await page.getByText(opener).click();
      await page.getByText(text).hover();
      const focus = await page.evaluateHandle(() => document.activeElement);
      const { elements } = await pick(page, page.getByText(text));
      assert.deepEqual(elements[0].texts, [text]);
      assert.equal(await typeInBox(page, "sign here"), "sign here");
      await boxOf(await readyFrame(page)).click();
      if (second) {
        const both = await selectionAfter(page, () =>
          clickWith(page, ["Shift"], page.getByText(second), { x: 3, y: 3 }),
        );
        assert.deepEqual(
          both.elements.flatMap((element) => element.texts),
          [text, second],
        );
        assert.equal(await typeInBox(page, "both"), "both");
      }
      await leave(page);
      assert.ok(await page.getByText(text).isVisible());
      assert.ok(await focus.evaluate((element) => element === document.activeElement));
    });
  }
});

test("holding Alt outlines, names and shades the element, and letting go clears it", async (t) => {
  const page = await app.open(t, "/awkward.html");
  await moveTo(page, page.locator(".model"), { x: 5, y: 5 });
  await page.keyboard.down("Alt");
  await labelled(page, `Awkward › div awkward.jsx:${awkward('<div className="model"').split(":")[1]}`);
  await marked(page, ".outline", page.locator(".model"));
  const sides = (mark) => part(page, mark).evaluate((node) => getComputedStyle(node).borderWidth);
  assert.deepEqual([await sides(".margin"), await sides(".padding")], ["10px 20px", "6px 14px"]);
  assert.deepEqual(await part(page, ".gap").evaluateAll((gaps) => gaps.map((gap) => gap.offsetWidth)), [12, 12]);
  await page.keyboard.up("Alt");
  await part(page, ".outline").waitFor({ state: "detached" });
});

test("the pointer has no listener while the picker is idle", async (t) => {
  const page = await app.open(t);
  const devtools = await page.context().newCDPSession(page);
  const motionListeners = async () => {
    const { result } = await devtools.send("Runtime.evaluate", { expression: "window" });
    const { listeners } = await devtools.send("DOMDebugger.getEventListeners", { objectId: result.objectId });
    // Playwright has a "mousemove" listener of its own.
    return listeners
      .map(({ type }) => type)
      .filter((type) => /^pointermove|^(pointer|mouse)(over|out|enter|leave)/.test(type));
  };
  assert.deepEqual(await motionListeners(), []);
  await page.keyboard.down("Alt");
  assert.ok((await motionListeners()).includes("pointermove"));
  await page.keyboard.up("Alt");
  assert.deepEqual(await motionListeners(), []);
});

test("arrow keys and the breadcrumb walk the tree, and the box never covers the element", async (t) => {
  const page = await app.open(t);
  const texts = async (act) => (await selectionAfter(page, act)).elements[0].texts[0];
  await pick(page, page.getByText("SMS and chat alerts"));
  await typeInBox(page, "x");
  await page.keyboard.press("Backspace");
  assert.equal(await texts(() => page.keyboard.press("ArrowUp")), "50 monitors");
  assert.equal(await texts(() => page.keyboard.press("ArrowDown")), "SMS and chat alerts");
  assert.equal(await texts(() => page.keyboard.press("ArrowRight")), "A public status page");
  assert.equal(await texts(() => part(page, "nav").getByText("Card").click()), "Most popular");
  const card = page.locator(".card-popular");
  await marked(page, ".picked", card);
  const [box, target] = [await part(page, "dialog").boundingBox(), await card.boundingBox()];
  assert.ok(box.x >= target.x + target.width || box.y >= target.y + target.height, JSON.stringify(box));
  assert.equal(await typeInBox(page, "the focus is back"), "the focus is back");
});

test("Shift+click and a dragged area select several elements, up to the limit", async (t) => {
  const page = await app.open(t, "/awkward.html");
  const tags = async (act) => (await selectionAfter(page, act)).elements.map((element) => element.tag);
  const drag = async (locator) => {
    const { x, y, width, height } = await locator.boundingBox();
    await page.keyboard.down("Alt");
    await page.mouse.move(x + 3, y + 3);
    await page.mouse.down();
    await page.mouse.move(x + width - 3, y + height - 3, { steps: 3 });
    await part(page, ".area").waitFor();
    await page.mouse.up();
    await page.keyboard.up("Alt");
  };
  await pick(page, page.getByText("A link"));
  assert.deepEqual(await tags(() => clickWith(page, ["Shift"], page.getByText("Disabled"))), ["a", "button"]);
  assert.deepEqual(await tags(() => clickWith(page, ["Shift"], page.getByText("A link"))), ["button"]);
  await leave(page);

  assert.deepEqual(await tags(() => drag(page.locator(".model"))), ["u", "s", "q"]);
  await typeInBox(page, "kept");
  await drag(page.locator(".dots"));
  await part(page, ".toast").getByText("That is 21 elements; the limit is 20.").waitFor();
  assert.equal(await part(page, ".picked").count(), 3);
  assert.equal(await boxOf(await readyFrame(page)).inputValue(), "kept");
});

test("choosing all instances outlines the others", async (t) => {
  const page = await app.open(t);
  await pick(page, page.getByText("Choose Pro"));
  const panel = await readyFrame(page);
  await panel.getByRole("button", { name: "All 3" }).click();
  await marked(page, ".alike", page.getByText("Choose Starter"));
  await marked(page, ".alike", page.getByText("Choose Team"));
  assert.equal(await part(page, ".alike").count(), 2);
  await panel.getByRole("button", { name: "Only this one" }).click();
  await until("the outlines to go", async () => !(await part(page, ".alike").count()));
});

test("the keyboard alone picks, and each step is announced", async (t) => {
  const page = await app.open(t);
  await page.getByText("Choose Starter").focus();
  await page.keyboard.press("Alt+a");
  await page.keyboard.press("Tab");
  await marked(page, ".outline", page.getByText("Choose Pro"));
  await page.keyboard.press("ArrowUp");
  await part(page, ".spoken")
    .getByText(/^App › Card App\.tsx:\d+$/)
    .waitFor({ state: "attached" });
  const { elements } = await selectionAfter(page, () => page.keyboard.press("Enter"));
  assert.equal(elements[0].chain[0].key, "pro");
  assert.equal(await typeInBox(page, "by keys"), "by keys");
  await leave(page);
  assert.equal(await page.evaluate(() => document.activeElement.textContent), "Choose Pro");
});

test("the launcher turns picking on for a tap", async (t) => {
  const page = await app.open(t, "/", { hasTouch: true, viewport: { width: 390, height: 700 } });
  await page.getByRole("button", { name: "Pick an element (Alt+A)" }).tap();
  const { x, y } = await page.getByText("Yearly").boundingBox();
  const { elements } = await selectionAfter(page, () => page.touchscreen.tap(x + 9, y + 9));
  assert.deepEqual(elements[0].texts, ["Yearly, 20% off"]);
  assert.equal(await page.locator("main").getByText("Yearly").getAttribute("aria-pressed"), "false");
  const box = await part(page, "dialog").boundingBox();
  assert.ok(box.x >= 0 && box.x + box.width <= 390);
});

test("the shortcut follows the layout, and stays out of the way of typing", async (t) => {
  const page = await app.open(t, "/awkward.html");
  const devtools = await page.context().newCDPSession(page);
  const turnsOn = async (key, code, letter, modifiers = 1) => {
    const event = { key, code, windowsVirtualKeyCode: letter.charCodeAt(0), modifiers };
    for (const type of ["rawKeyDown", "keyUp"]) await devtools.send("Input.dispatchKeyEvent", { type, ...event });
    const on = (await part(page, "[aria-pressed]").getAttribute("aria-pressed")) === "true";
    await page.keyboard.press("Escape");
    return on;
  };
  assert.equal(await turnsOn("ф", "KeyA", "A"), true, "Russian");
  assert.equal(await turnsOn("å", "KeyA", "A"), true, "Option+A on a Mac");
  assert.equal(await turnsOn("a", "KeyQ", "A"), true, "a layout that moves the letter");
  assert.equal(await turnsOn("q", "KeyA", "Q"), false, "another letter on the QWERTY key");
  assert.equal(await turnsOn("ą", "KeyA", "A", 3), false, "AltGr");
  await page.getByLabel("Search").click();
  assert.equal(await turnsOn("å", "KeyA", "A"), false, "in a field");
  await page.keyboard.down("Alt");
  assert.equal(await part(page, ".outline").count(), 0);
});
