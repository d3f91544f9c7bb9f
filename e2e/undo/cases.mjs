// Undo through the CLI, after turns of a real agent.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gate } from "../harness/model.mjs";
import { createSandbox, until } from "../harness/sandbox.mjs";

const card =
  "export const Card = () => (\n  <div>\n    <h1>Pro</h1>\n    <p>Nine a month</p>\n    <button>Buy</button>\n  </div>\n);\n";
const saved = "\uFEFFconst título = 'old';\r\nconst size = 1;\r\n";

/** `start(box, root)` opens the agent so that it runs shell commands unasked; `shell(command)` is the step for one. */
export function testUndo(agent, start, shell = (command) => ({ shell: command })) {
  test(`undo with ${agent}`, async (t) => {
    const box = createSandbox(t);
    const root = box.project({ "src/Card.tsx": card, "src/windows file.ts": saved, "src/old.css": "a {}\n" });
    const file = (name) => path.join(root, name);
    const read = (name) => (fs.existsSync(file(name)) ? fs.readFileSync(file(name), "utf8") : undefined);
    const edit = (name, from, to) => [{ read: file(name) }, { edit: file(name), from, to }];
    const { model } = await start(box, root);
    await until("the conversation", async () => (await box.list(root, "agents")).some(({ problem }) => !problem));

    async function aponta(code, ...args) {
      const result = await box.aponta(root, args);
      assert.equal(result.code, code, `aponta ${args.join(" ")}: ${result.out}${result.err}`);
      return result;
    }
    async function turn(words, steps) {
      model.on(words, steps);
      await aponta(0, "send", "--wait", words);
      return (await box.list(root, "requests")).at(-1).id;
    }

    const thinking = (words, steps) =>
      until("the model's last call", () =>
        model.calls.some(({ prompt, step }) => prompt.includes(words) && step === steps.length),
      );

    await t.test("reported edits are undone, around the user's later edit", async () => {
      const id = await turn("first request", [
        ...edit("src/Card.tsx", "Buy", "Pay"),
        ...edit("src/windows file.ts", "size = 1", "size = 2"),
        { write: file("src/new/Badge.tsx"), content: "export const Badge = 1;\n" },
      ]);
      const { out: patch } = await aponta(0, "diff");
      const check = await box.run("git", ["apply", "--reverse", "--check"], { cwd: root, input: patch });
      assert.equal(check.code, 0, check.err);

      const windowsFile = read("src/windows file.ts");
      fs.writeFileSync(file("src/Card.tsx"), read("src/Card.tsx").replace("Pro", "Mine"));
      await aponta(0, "stop");
      await aponta(0, "undo");
      assert.equal(read("src/Card.tsx"), card.replace("Pro", "Mine"));
      assert.equal(read("src/windows file.ts"), saved);
      assert.ok(!fs.existsSync(file("src/new")));

      await aponta(0, "redo");
      assert.equal(read("src/Card.tsx"), card.replace("Pro", "Mine").replace("Buy", "Pay"));
      assert.equal(read("src/windows file.ts"), windowsFile);
      assert.equal(read("src/new/Badge.tsx"), "export const Badge = 1;\n");

      fs.appendFileSync(file("src/new/Badge.tsx"), "// mine\n");
      assert.match((await aponta(1, "undo", id)).err, /src\/new\/Badge\.tsx/);
      assert.equal(read("src/windows file.ts"), windowsFile);
    });

    await t.test("a shell command's edits are undone, and the user's own stay until --all", async () => {
      const before = read("src/Card.tsx");
      const userSaved = gate();
      const steps = [...edit("src/Card.tsx", "Nine", "Ten"), shell("mv src/old.css src/renamed.css")];
      const ended = turn("second request", [...steps, { say: "Renamed.", after: userSaved }]);
      await thinking("second request", steps);
      fs.writeFileSync(file("notes.md"), "saved mid-turn\n");
      await aponta(1, "undo");
      userSaved.open();
      const id = await ended;

      assert.match((await aponta(0, "undo")).err, /What you saved.*\s+notes\.md/);
      assert.equal(read("src/Card.tsx"), before);
      assert.deepEqual(["src/old.css", "src/renamed.css"].map(read), ["a {}\n", undefined]);
      assert.equal(read("notes.md"), "saved mid-turn\n");

      const all = await aponta(0, "undo", "--all", id);
      assert.equal(read("notes.md"), undefined);
      const [copies] = /\/\S+\/displaced\/[\w-]+/.exec(all.err + all.out);
      assert.equal(fs.readFileSync(path.join(copies, "notes.md"), "utf8"), "saved mid-turn\n");
    });

    await t.test("the next request says what was undone", async () => {
      await turn("third request", []);
      assert.match(model.turns("third request")[0].prompt, /und(id|one)[^]*src\/Card\.tsx/);
    });

    await t.test("a mixed file is listed, and the printed command takes only the agent's part", async () => {
      const before = read("src/Card.tsx");
      const userSaved = gate();
      const steps = [...edit("src/Card.tsx", "Nine", "Two"), { write: file("src/$new one.ts"), content: "new\n" }];
      const ended = turn("fourth request", [...steps, { say: "Edited.", after: userSaved }]);
      await thinking("fourth request", steps);
      fs.appendFileSync(file("src/Card.tsx"), "// mine\n");
      await aponta(1, "undo");
      userSaved.open();
      const id = await ended;

      const { code, err } = await box.aponta(file("src"), ["undo"]);
      assert.equal(code, 1);
      assert.match(err, /\[x\] \$new one\.ts\n {2}\[x\] Card\.tsx {2}You and the agent both changed it/);
      assert.ok(err.endsWith(`  aponta undo ${id} --only '$new one.ts' --only Card.tsx\n`), err);
      assert.equal(read("src/$new one.ts"), "new\n");

      const undone = await box.aponta(file("src"), ["undo", id, "--only", "$new one.ts", "--only", "Card.tsx"]);
      assert.deepEqual([undone.code, undone.out], [0, "$new one.ts\nCard.tsx\n"]);
      assert.deepEqual(["src/Card.tsx", "src/$new one.ts"].map(read), [`${before}// mine\n`, undefined]);

      await aponta(0, "redo", "--only", "src/$new one.ts");
      assert.deepEqual(["src/Card.tsx", "src/$new one.ts"].map(read), [`${before}// mine\n`, "new\n"]);
      assert.match((await aponta(1, "undo", id, "--only", "nowhere.ts")).err, /did not change nowhere\.ts/);
    });

    await t.test("an ignored file that a command changed is named", async () => {
      fs.appendFileSync(file(".gitignore"), "\n.env*\n");
      fs.writeFileSync(file(".env.example"), "KEY=1\n");
      await turn("fifth request", [shell("mv .env.example .env.local")]);
      assert.match((await aponta(3, "undo")).err, /no copy[^]*\.env\.example\s+\.env\.local/);
    });
  });
}
