// The page reloads, or the daemon is killed, at a random moment while a note is kept or a review is sent. The user
// presses the keys again if the words are still there. In the end each note must exist exactly once.
import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { test } from "node:test";
import { daemonOf } from "../harness/daemon.mjs";
import { pickIn, reload } from "../harness/panel-stage.mjs";
import { boxOf, inView, panelOf } from "../harness/panel.mjs";
import { part } from "../harness/picker.mjs";
import { seeded } from "../harness/random.mjs";
import { createSandbox, until } from "../harness/sandbox.mjs";
import { notesOf, panelIn, press, serveShop } from "./app.mjs";

const FAULTS = 100;
const SEND_EVERY = 10;
/** Keeping a note takes about this long, so the faults fall before, in and after it. */
const SPREAD_MS = 80;

test(`no note is lost or doubled over ${FAULTS} reloads and kills`, { timeout: 900_000 }, async (t) => {
  const box = createSandbox(t);
  const { root, visit } = await serveShop(box);
  const page = await visit({ after: box.defer });
  const random = seeded(17);
  const meant = [];

  async function killDaemon() {
    const { pid } = daemonOf(box, root);
    process.kill(pid, "SIGKILL");
    await until(
      "a new daemon that the panel has reached",
      async () => daemonOf(box, root).pid !== pid && notesOf(page),
    );
    await panelIn(page).locator(".offline").waitFor({ state: "detached" });
  }
  async function fault() {
    await pause(random(SPREAD_MS));
    if (random(2)) await killDaemon();
    else await reload(page);
  }
  const waiting = async () => (await notesOf(page)).map(({ text }) => text);

  /** Presses Ctrl+Enter for as long as the box has the words, and ends with the box closed. */
  const keepOnceMore = (words) =>
    until(`"${words}" to be kept`, async () => {
      const panel = await panelOf(page);
      if (!(await boxOf(panel).count())) return (await waiting()).includes(words);
      await inView(panel);
      await boxOf(panel).press("Control+Enter", { timeout: 1000 });
    });

  async function keep(words) {
    await pickIn(page, page.locator("h1"));
    await page.keyboard.type(words);
    meant.push(words);
    await page.keyboard.press("Control+Enter");
    await fault();
    await keepOnceMore(words);
    await part(page, ".shield").waitFor({ state: "hidden" });
  }

  async function send() {
    const name = `Send ${(await waiting()).length} notes`;
    await press(page, name);
    await fault();
    await until("the review to be made", async () => {
      if (!(await waiting()).length) return true;
      await inView(await panelOf(page));
      await panelIn(page).getByRole("button", { name }).click({ timeout: 1000 });
    });
  }

  for (let step = 1; step <= FAULTS; step++) {
    await (step % SEND_EVERY ? keep(`note ${step}`) : send());
    const { call } = daemonOf(box, root);
    const sent = (await call("requests")).flatMap(({ notes }) => notes.map(({ text }) => text));
    assert.deepEqual([...sent, ...(await waiting())], meant, `after step ${step}`);
  }
});
