// Undo through the CLI, after turns of a real agent.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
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

    await t.test("a shell command's edits and the user's own are named, and --all takes them", async () => {
      const before = read("src/Card.tsx");
      const { promise: userSaved, resolve } = Promise.withResolvers();
      const ended = turn("second request", [
        ...edit("src/Card.tsx", "Nine", "Ten"),
        { ...shell("mv src/old.css src/renamed.css"), after: userSaved },
      ]);
      await until("the agent's edit", () => read("src/Card.tsx").includes("Ten"));
      fs.writeFileSync(file("notes.md"), "saved mid-turn\n");
      await aponta(1, "undo");
      resolve();
      await ended;

      const { err } = await aponta(3, "undo");
      assert.match(err, /notes\.md\s+src\/old\.css\s+src\/renamed\.css/);
      assert.equal(read("src/Card.tsx"), before);
      assert.equal(read("notes.md"), "saved mid-turn\n");

      const all = await aponta(0, "undo", "--all");
      assert.deepEqual(["src/old.css", "src/renamed.css", "notes.md"].map(read), ["a {}\n", undefined, undefined]);
      const [copies] = /\/\S+\/displaced\/[\w-]+/.exec(all.err + all.out);
      assert.equal(fs.readFileSync(path.join(copies, "notes.md"), "utf8"), "saved mid-turn\n");
    });

    await t.test("the next request says what was undone", async () => {
      await turn("third request", []);
      assert.match(model.turns("third request")[0].prompt, /und(id|one)[^]*src\/Card\.tsx/);
    });
  });
}
