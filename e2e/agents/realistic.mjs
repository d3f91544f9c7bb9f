// A turn as real models make it, with the user working meanwhile, and what undo does afterwards.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, describe, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { gate } from "../harness/model.mjs";
import { until, writeFiles } from "../harness/sandbox.mjs";
import { stagesFor } from "./stage.mjs";

const app = `import { h } from "./h.js";

export const App = () => h("button", "Buy");

export const title = "Shop";
export const version = 1;
`;
const sources = { "src/App.js": app, "src/theme.css": "button { color: red; }\n", "notes.md": "# Notes\n" };
const agentsFiles = ["src/App.js", "src/Badge.js", "src/theme.css"];
const saved = "// saved by the user\n";

const scripts = {
  "format.sh": `for file in \${@:-src/*.js}; do if grep -q "'" "$file"; then sed -i "s/'/\\"/g" "$file"; fi; done`,
  // It lasts longer than a brief command may, and until the user has saved.
  "slow.sh": "touch ../slow-began; sleep 4; until grep -q saved notes.md; do sleep 0.1; done",
};

/** The time that a person takes to get from one window to another. It is an input here, not a wait for anything. */
const switchWindows = () => pause(1000);

async function startInProject(driver, box, root) {
  writeFiles(root, sources);
  for (const [name, body] of Object.entries(scripts)) {
    fs.writeFileSync(path.join(root, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  }
  await box.run("git", ["add", "-A"], { cwd: root });
  await box.run("git", ["-c", "user.name=A", "-c", "user.email=a@example.test", "commit", "-m", "Begin"], {
    cwd: root,
  });
  return driver.startWithFormatter(box, root, path.join(root, "format.sh"));
}

const contents = ({ root }) =>
  Object.fromEntries(
    fs
      .globSync(["src/*", "notes.md"], { cwd: root })
      .map((name) => [name, fs.readFileSync(path.join(root, name), "utf8")]),
  );

async function save({ root }, name) {
  await switchWindows();
  fs.appendFileSync(path.join(root, name), saved);
  await switchWindows();
}

/** The agent's work up to its pause. The formatter turns its single quotes into double ones. */
function firstSteps(root) {
  const [appFile, badge, theme] = agentsFiles.map((name) => path.join(root, name));
  return [
    { think: "Both files matter.", together: [{ read: appFile }, { read: theme }] },
    {
      together: [
        { write: badge, content: "export const Badge = () => 'New';\n" },
        { edit: appFile, from: "no such words", to: "a failed edit" },
      ],
    },
    { think: "Try again.", edit: appFile, from: `"./h.js";`, to: `"./h.js";\nimport { Badge } from './Badge.js';` },
  ];
}

/** Runs the whole turn. `middle` is a step in its middle, and `meanwhile` is the user's part once that has been asked for. */
async function runTurn(stage, words, middle, meanwhile) {
  const { root, cli, model } = stage;
  fs.rmSync(path.join(root, "src/Badge.js"), { force: true });
  writeFiles(root, sources);
  const earlier = model.calls.length;
  const steps = firstSteps(root);
  const recolour = { shell: "sed -i s/red/blue/ src/theme.css", ask: false };
  model.on(words, [...steps, middle, recolour, { think: "That is all.", say: "Added the badge." }]);

  const id = await cli.send(words);
  await until("the middle of the turn", () => model.calls.length > earlier + steps.length);
  await meanwhile(id);
  await cli.reaches("done", id);
  const now = contents(stage);
  assert.match(now["src/App.js"], /import \{ Badge \} from "\.\/Badge\.js";/);
  assert.equal(now["src/Badge.js"], `export const Badge = () => "New";\n`);
  assert.match(now["src/theme.css"], /blue/);
}

function saveWhileItThinks(stage, words, name) {
  const thought = gate();
  const middle = { think: "A long thought.", read: path.join(stage.root, "src/theme.css"), after: thought };
  return runTurn(stage, words, middle, () => save(stage, name).then(thought.open));
}

/** Checks that a plain undo only prints a list, and resolves to the arguments of the command that it offers. */
async function undoAsks(stage, { ticked, unticked = [] }) {
  const before = contents(stage);
  const { code, out, err } = await stage.box.aponta(stage.root, ["undo"]);
  assert.deepEqual([code, out, contents(stage)], [1, "", before], err);
  const listed = (box) => [...err.matchAll(/\[(.)\] (\S+)/g)].filter((row) => row[1] === box).map((row) => row[2]);
  assert.deepEqual([listed("x"), listed(" ")], [ticked, unticked], err);
  return { err, offered: /aponta (undo \w+(?: --only \S+)+)/.exec(err)[1].split(" ") };
}

async function undoLeavesOnlyTheSave(stage, args, name) {
  const { code, err } = await stage.box.aponta(stage.root, args);
  assert.deepEqual(contents(stage), { ...sources, [name]: sources[name] + saved }, err);
  return { code, err };
}

const cases = {
  async "another file is saved: one undo takes all the agent's work, and leaves the save"(stage) {
    await saveWhileItThinks(stage, "add a badge", "notes.md");
    const { code, err } = await undoLeavesOnlyTheSave(stage, ["undo"], "notes.md");
    assert.equal(code, 0, err);
    assert.match(err, /notes\.md/);
  },

  async "the same file is saved: undo writes nothing and lists the files, and --only applies the list"(stage) {
    await saveWhileItThinks(stage, "add the badge again", "src/App.js");
    const { offered } = await undoAsks(stage, { ticked: agentsFiles });
    const { code, err } = await undoLeavesOnlyTheSave(stage, offered, "src/App.js");
    assert.equal(code, 0, err);
  },

  async "a save during an approval wait is in doubt"(stage) {
    const { driver, cli, terminal } = stage;
    await runTurn(stage, "ask, then add a badge", { shell: "touch ../approved" }, async (id) => {
      await cli.reaches("needs-you", id);
      await terminal.shows(driver.permissionPrompt);
      await save(stage, "notes.md");
      await driver.approve(terminal);
    });
    const { err, offered } = await undoAsks(stage, { ticked: agentsFiles, unticked: ["notes.md"] });
    assert.match(err, /notes\.md .*approval/);
    await undoLeavesOnlyTheSave(stage, offered, "notes.md");
  },

  async "a save during a long command is in doubt"(stage) {
    await runTurn(stage, "add a badge slowly", { shell: "./slow.sh", ask: false }, async () => {
      await until("the command", () => fs.existsSync(path.join(stage.box.dir, "slow-began")));
      await save(stage, "notes.md");
    });
    // Nothing says that the script does not write it.
    const { err } = await undoAsks(stage, { ticked: ["notes.md", ...agentsFiles] });
    assert.match(err, /notes\.md .*command/);
    await undoLeavesOnlyTheSave(stage, ["undo", ...agentsFiles.flatMap((name) => ["--only", name])], "notes.md");
  },
};

/**
 * Registers these cases for one agent. Beyond what `conformance` needs, the driver has `startWithFormatter(box, cwd,
 * program)`. That agent runs `program` after each edit, asks before `touch`, and runs `sed` and `./slow.sh` unasked.
 */
export function realisticTurns(driver, title = driver.agent) {
  describe(`a realistic turn of ${title}`, () => {
    const stages = stagesFor({ ...driver, start: (box, root) => startInProject(driver, box, root) });
    after(stages.close);
    for (const [name, check] of Object.entries(cases).slice(0, driver.mainFlow ? 1 : undefined)) {
      test(name, { timeout: 240_000 }, (t) => stages.run(t, check, { conversation: true }));
    }
  });
}
