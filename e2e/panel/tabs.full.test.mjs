// A seeded walk through two tabs, corrections, holds and reloads, with the real Claude Code. Whatever the order, each
// request must reach it once, in its turn, with the user's last words and its own element.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { startClaude } from "../harness/claude.mjs";
import { gate } from "../harness/model.mjs";
import { buttonOf, click, pickIn, reload, setStage } from "../harness/panel-stage.mjs";
import { boxOf, inView } from "../harness/panel.mjs";
import { leave } from "../harness/picker.mjs";
import { seeded } from "../harness/random.mjs";
import { createSandbox, until } from "../harness/sandbox.mjs";

const STEPS = 40;
const ELEMENTS = { h1: "<h1> written at", ".brand": "<span> written at", h2: "<h2> written at" };

const box = createSandbox({ after });
let root, visit, model;

const requests = () => box.list(root, "requests");
const hasFocus = (field) => until("the focus", () => field.evaluate((node) => node.matches(":focus")));

before(async () => {
  ({ root, visit } = await setStage(box));
  ({ model } = await startClaude(box, root));
});

/** The user, who remembers what they mean apart from what the product keeps. */
function createUser(seed) {
  const random = seeded(seed);
  const choose = (list) => list[random(list.length)];
  const queued = [];
  let count = 0;
  const word = () => `s${seed}w${++count}x`;
  const cardOf = (tab, id) => tab.panel.locator(`article[data-id="${id}"]`);

  async function closeBox(tab) {
    if (tab.element) await leave(tab.page);
    tab.element = undefined;
  }
  async function type(tab) {
    if (!tab.element) {
      tab.element = choose(Object.keys(ELEMENTS));
      await pickIn(tab.page, tab.page.locator(tab.element).first());
    }
    const typed = word();
    await boxOf(tab.panel).press("End");
    await tab.page.keyboard.type(typed);
    tab.words += typed;
  }
  async function send(tab) {
    await type(tab);
    const request = { words: tab.words, element: tab.element, answer: gate() };
    model.on(request.words, [{ say: choose(["Which one?", "It is so already."]), after: request.answer }]);
    await inView(tab.panel);
    await tab.page.keyboard.press("Enter");
    await boxOf(tab.panel).waitFor({ state: "detached" });
    queued.push({ ...request, id: (await requests()).at(-1).id });
    Object.assign(tab, { words: "", element: undefined });
  }
  async function correct(tab) {
    await closeBox(tab);
    if (!tab.correcting) {
      const all = await requests();
      const blocked = all.some(({ state, paused }) => paused || ["delivered", "working"].includes(state));
      const free = queued.filter(
        ({ id, editing }) => !editing && all.find((each) => each.id === id).state === "waiting",
      );
      if (!blocked || !free.length) return;
      tab.correcting = Object.assign(choose(free), { editing: true });
      const card = cardOf(tab, tab.correcting.id);
      // Past the head of the queue, a card is folded.
      if ((await card.locator(".summary").getAttribute("aria-expanded")) === "false")
        await click(card.locator(".summary"));
      await click(buttonOf(card, "Edit"));
    }
    const field = cardOf(tab, tab.correcting.id).locator("textarea");
    const typed = word();
    await field.press("End");
    await hasFocus(field);
    await tab.page.keyboard.type(typed);
    tab.correcting.words += typed;
  }
  async function saveCorrection(tab) {
    if (!tab.correcting) return;
    await closeBox(tab);
    const card = cardOf(tab, tab.correcting.id);
    await click(buttonOf(card, "Save"));
    await buttonOf(card, "Save").waitFor({ state: "detached" });
    tab.correcting.editing = false;
    tab.correcting = undefined;
  }
  async function reloadTab(tab) {
    tab.panel = await reload(tab.page);
    if (tab.element) await hasFocus(boxOf(tab.panel));
  }
  async function endTurn() {
    const running = (await requests()).find(({ state }) => ["claimed", "delivered", "working"].includes(state));
    if (!running) return;
    queued.find(({ id }) => id === running.id).answer.open();
    await until("the turn to end", async () => (await requests()).find(({ id }) => id === running.id).state === "done");
  }
  async function goAhead() {
    if ((await requests()).some(({ paused }) => paused)) await box.aponta(root, ["requests", "--go-ahead"]);
  }
  const steps = [
    type,
    send,
    send,
    send,
    closeBox,
    correct,
    correct,
    saveCorrection,
    reloadTab,
    reloadTab,
    endTurn,
    goAhead,
  ];
  return { queued, choose, steps, send, saveCorrection, goAhead };
}

for (const seed of [1, 2]) {
  test(`no words are lost, reordered or sent with another element: seed ${seed}`, async (t) => {
    const user = createUser(seed);
    const tabs = [await visit(t), await visit(t)].map((tab) => ({ ...tab, words: "" }));
    for (let step = 0; step < STEPS; step++) {
      const [act, tab] = [user.choose(user.steps), user.choose(tabs)];
      t.diagnostic(`${act.name} in tab ${tabs.indexOf(tab)}`);
      await act(tab);
    }
    for (const tab of tabs) {
      await user.saveCorrection(tab);
      await user.send(tab);
    }
    user.queued.forEach(({ answer }) => answer.open());
    await until("every request to be done", async () => {
      await user.goAhead();
      return (await requests()).every(({ state }) => state === "done");
    });

    const got = model.turns(`s${seed}w`).map(({ prompt }) => ({
      words: /s\d+w\w+/.exec(prompt)[0],
      element: Object.keys(ELEMENTS).find((element) => prompt.includes(ELEMENTS[element])),
    }));
    assert.deepEqual(
      got,
      user.queued.map(({ words, element }) => ({ words, element })),
    );
    await buttonOf(tabs[0].panel, "Close").first().press("Escape");
  });
}
