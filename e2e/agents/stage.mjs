// Where a conformance case runs: a project with one agent's conversation.
import { createSandbox, writeFiles } from "../harness/sandbox.mjs";
import { cliFor } from "./user.mjs";

/** A stage begins with no conversation. `open()` gives it its `model`, its `terminal` and the conversation's `id`. */
function createStage(driver) {
  const cleanups = [];
  const box = createSandbox({ after: (cleanup) => cleanups.push(cleanup) });
  const root = box.project();
  const cli = cliFor(box, root);
  const stage = {
    driver,
    box,
    root,
    cli,
    async open() {
      Object.assign(stage, await driver.start(box, root, {}));
      const [listed] = await cli.lists(1);
      stage.id = listed.id;
    },
    /** Opens a second conversation in the project, after which the stage serves no other case. */
    async openSecond() {
      stage.reusable = false;
      const { terminal } = await driver.start(box, root, { model: stage.model });
      const { id } = (await cli.lists(2)).find((listed) => listed.id !== stage.id);
      return { terminal, id };
    },
    reusable: true,
    close: () => Promise.all(cleanups.map((cleanup) => cleanup())),
  };
  return stage;
}

/**
 * Gives each case a stage with an idle conversation, or with none. Starting a TUI takes longer than most cases, so
 * one that passes hands its stage on. One that fails or times out does not, and cannot fail the next.
 */
export function stagesFor(driver) {
  let spare;

  async function close() {
    await spare?.close();
    spare = undefined;
  }

  async function run(t, check, { conversation }) {
    if (!conversation) await close();
    const stage = spare ?? createStage(driver);
    spare = undefined;
    let passed = false;
    t.after(async () => {
      if (passed && stage.reusable) {
        spare = stage;
        return;
      }
      if (!passed) t.diagnostic(screenOf(stage));
      await stage.close();
    });

    writeFiles(stage.root, { "card.txt": "a red button\n" });
    if (conversation && !stage.terminal) await stage.open();
    await check(stage);
    if (stage.reusable) await stage.cli.lists(1);
    passed = true;
  }

  return { run, close };
}

function screenOf({ terminal }) {
  try {
    return terminal.screen();
  } catch {
    return "No terminal is open.";
  }
}
