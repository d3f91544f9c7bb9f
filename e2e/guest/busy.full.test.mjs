// The panel tells a busy machine from a page that hides it.
import assert from "node:assert/strict";
import test from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { buttonOf, pickIn } from "../harness/panel-stage.mjs";
import { boxOf, cardOf, closeAllCards } from "../harness/panel.mjs";
import { clickWith, leave, part, readyFrame } from "../harness/picker.mjs";
import { until } from "../harness/sandbox.mjs";
import { hostApp, html } from "./app.mjs";

const app = hostApp({ "index.html": html("<h1>Seed shop</h1>") });

/** Much longer than the blink that the panel allows. */
const STALL_MS = 1800;

/** Runs in the page or the panel: `stall()` then keeps its thread busy. */
function defineStall(milliseconds) {
  window.stall = () => {
    for (const end = performance.now() + milliseconds; performance.now() < end;);
  };
}

async function open(t) {
  const page = await app.open(t, "/");
  const panel = await readyFrame(page);
  for (const where of [page, panel]) await where.evaluate(defineStall, STALL_MS);
  return { page, panel };
}

/** Opens a page whose box has been used and closed, so that all its code is loaded and the panel is out of view. */
async function openUsed(t) {
  const { page, panel } = await open(t);
  await pickIn(page, page.locator("h1"));
  await leave(page);
  await panel.locator('main[data-phase="hidden"][data-steady="false"]').waitFor({ state: "attached" });
  return { page, panel };
}

/** Has the panel type and press Enter the moment that it has its box, and then run `next`. */
const typeAtOnce = (panel, words, next = "") =>
  panel.evaluate(`{
    const watcher = new MutationObserver(() => {
      if (!document.querySelector("textarea")) return;
      watcher.disconnect();
      queueMicrotask(() => {
        (${typeAndEnter})("${words}");
        ${next}
      });
    });
    watcher.observe(document.body, { subtree: true, childList: true });
  }`);

/** Resolves to "sent", or to the panel's refusal. */
function verdict(panel, words) {
  const refusal = panel.locator(".composer [role=alert] p");
  return until("a verdict", async () => {
    if ((await app.texts()).some((text) => text.includes(words))) return "sent";
    return (await refusal.count()) && refusal.textContent();
  });
}

/** The panel types for itself, since the browser hands real keys to the page's thread first, and that may be stalled. */
function typeAndEnter(words) {
  const field = document.querySelector("textarea");
  field.focus();
  document.execCommand("insertText", false, words);
  field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true }));
}

test("a page that stalls as soon as the box is drawn refuses nothing", async (t) => {
  const { page, panel } = await openUsed(t);
  await part(page, ".shield").evaluate((shield) => {
    const afterPaint = () => requestAnimationFrame(() => setTimeout(window.stall));
    new MutationObserver(afterPaint).observe(shield, { attributes: true });
  });
  await typeAtOnce(panel, "the page stalls");
  await clickWith(page, ["Alt"], page.locator("h1"));
  assert.equal(await verdict(panel, "the page stalls"), "sent");
  // The next test needs a panel with no card.
  await buttonOf(panel, "Remove").press("Enter");
  await cardOf(panel, "cancelled").waitFor();
  await closeAllCards(panel);
});

test("a panel that stalls before it has heard that it is in view refuses nothing", async (t) => {
  const { page, panel } = await openUsed(t);
  await typeAtOnce(panel, "the panel stalls", "stall();");
  await clickWith(page, ["Alt"], page.locator("h1"));
  assert.equal(await verdict(panel, "the panel stalls"), "sent");
});

test("a page that stalls as soon as the box has grown refuses nothing", async (t) => {
  const { page, panel } = await open(t);
  await pickIn(page, page.locator("h1"));
  await part(page, "iframe").evaluate((frame) => {
    const { height } = frame.style;
    const watcher = new MutationObserver(() => {
      if (frame.style.height === height) return;
      watcher.disconnect();
      requestAnimationFrame(() => setTimeout(window.stall));
    });
    watcher.observe(frame, { attributes: true });
  });
  // The browser tells a frame of a change in its visibility within a tenth of a second.
  await panel.evaluate(`{
    addEventListener("resize", () => setTimeout(${typeAndEnter}, 200, "the box grows"), { once: true });
    document.execCommand("insertText", false, "one\\ntwo\\nthree\\nfour\\nfive\\n");
  }`);
  assert.equal(await verdict(panel, "the box grows"), "sent");
});

test("a machine that is twenty times slower refuses nothing", async (t) => {
  const { page, panel } = await open(t);
  for (const where of [page, panel]) {
    const devtools = await page.context().newCDPSession(where);
    await devtools.send("Emulation.setCPUThrottlingRate", { rate: 20 });
  }
  await clickWith(page, ["Alt"], page.locator("h1"));
  await boxOf(panel).and(panel.locator(":focus")).waitFor({ state: "attached" });
  await page.keyboard.type("slow");
  await page.keyboard.press("Enter");
  assert.equal(await verdict(panel, "slow"), "sent");
});

const HIDINGS = {
  "made clear": "opacity:0",
  "made invisible": "visibility:hidden",
  "moved off the screen": "position:fixed;top:-2000px",
  "moved so that only its foot shows": "position:fixed;width:384px;top:-70px",
};

for (const [how, css] of Object.entries(HIDINGS)) {
  test(`words typed while the panel is ${how} are refused, though it shows at Enter`, async (t) => {
    const { page, panel } = await open(t);
    await pickIn(page, page.locator("h1"));
    const restyle = (text) =>
      part(page, "iframe").evaluate((frame, rules) => {
        window.sheet ??= frame.getRootNode().adoptedStyleSheets.at(-1);
        if (rules) window.sheet.insertRule(`dialog iframe{${rules}}`);
        else window.sheet.deleteRule(0);
      }, text);
    await restyle(css);
    await panel.locator('main[data-steady="false"]').waitFor({ state: "attached" });
    for (const letter of "meant for the app") {
      await panel.evaluate((key) => document.execCommand("insertText", false, key), letter);
      await pause(80);
    }
    await panel.evaluate(typeAndEnter, how);
    await restyle("");
    assert.match(await verdict(panel, how), /hides or covers/);
  });
}

test("a panel that flickers is refused", async (t) => {
  const { page, panel } = await open(t);
  await pickIn(page, page.locator("h1"));
  await page.keyboard.type("in a flicker");
  await part(page, "iframe").evaluate((frame) => {
    const shows = () => performance.now() % 600 < 150;
    const paint = () => {
      frame.style.opacity = shows() ? "1" : "0";
      requestAnimationFrame(paint);
    };
    paint();
  });
  await panel.locator('main[data-steady="false"]').waitFor();
  await page.keyboard.press("Enter");
  assert.match(await verdict(panel, "in a flicker"), /hides or covers/);
});
