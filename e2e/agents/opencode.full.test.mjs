// What only opencode does, on its real TUI.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import path from "node:path";
import { test } from "node:test";
import { cancelDuringRetry } from "./turns.mjs";
import { cliFor, explained, typePrompt } from "./user.mjs";
import { gate } from "../harness/model.mjs";
import { serveOpencode, startOpencode } from "../harness/opencode.mjs";
import { createSandbox, until, writeFiles } from "../harness/sandbox.mjs";

const indented = `<main>\n${["a", "b", "c", "d", "red", "", "f", "g", "h", "i"].map((word) => `      ${word}\n`).join("")}</main>\n`;

function open(t) {
  const box = createSandbox(t);
  const root = box.project({
    "deep.html": indented,
    "crlf.txt": "\ufeffum\r\ndois\r\ntrês\r\n",
    "old.txt": "one\ntwo\n",
  });
  return { box, root, cli: cliFor(box, root), file: (name) => path.join(root, name) };
}

const ranAsPlan = (call) => /plan mode/i.test(call.prompt);

async function openHome(terminal, cli) {
  const [before] = await cli.agents();
  terminal.press("C-x", "n");
  await until("the home screen", async () => (await cli.lists(1))[0].id !== before.id);
}

async function openModels(terminal) {
  terminal.press("C-x", "m");
  await terminal.shows("Select model");
}

/** Picks the second model and its one variant, and sends nothing with them. */
async function pickSecondModel(terminal) {
  await openModels(terminal);
  terminal.type("Second");
  await terminal.hides("● First Model");
  terminal.press("Enter");
  await terminal.shows("Select variant");
  terminal.press("Down", "Enter");
  await terminal.shows(/Second Model scripted · high/);
}

/** A listener at the port of a daemon that is gone. It sends `calls`, and collects the replies. */
async function startStranger(box, calls) {
  const replies = [];
  const server = createServer().listen(0, "127.0.0.1");
  server.on("upgrade", ({ headers }, socket) => {
    const key = `${headers["sec-websocket-key"]}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
    const accept = createHash("sha1").update(key).digest("base64");
    socket.write(
      `HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`,
    );
    for (const call of calls.map((one) => Buffer.from(JSON.stringify(one))))
      socket.write(Buffer.from([0x81, call.length, ...call]));
    let unread = Buffer.alloc(0);
    socket
      .on("error", () => {})
      .on("data", (data) => {
        for (unread = Buffer.concat([unread, data]); unread.length >= 4;) {
          const [start, length] = (unread[1] & 127) === 126 ? [8, unread.readUInt16BE(2)] : [6, unread[1] & 127];
          if (unread.length < start + length) return;
          const body = unread.subarray(start, start + length).map((byte, i) => byte ^ unread[start - 4 + (i % 4)]);
          if (unread[0] === 0x81) replies.push(JSON.parse(body.toString()));
          unread = unread.subarray(start + length);
        }
      });
    box.defer(() => socket.destroy());
  });
  await once(server, "listening");
  box.defer(() => server.close());
  return { port: server.address().port, replies };
}

test("with the plugin", async (t) => {
  const { box, root, cli, file } = open(t);
  const { model, terminal } = await startOpencode(box, root);

  await t.test("on the home screen, Plan and the draft are kept, even under a dialog", async () => {
    const [home] = await cli.lists(1);
    terminal.type("half a thought");
    terminal.press("Tab");
    await terminal.shows(/half a thought[^]*Plan ·/);
    await openModels(terminal);
    await cli.send("only plan it", "--wait");
    assert.ok(ranAsPlan(model.turns("only plan it")[0]));
    terminal.press("Escape");
    await terminal.hides("Select model");
    await terminal.shows(/only plan it[^]*half a thought[^]*Plan ·/);
    assert.equal((await cli.lists(1))[0].id, home.id);
    terminal.press("C-c");
    await terminal.hides("half a thought");
    terminal.press("Tab");
    await terminal.shows(/Build · First Model scripted/);
  });

  await t.test("edits explain their changes, though opencode cuts the indentation from its patches", async () => {
    model.on("edit them all", [
      // Matched loosely, so only the patch says what was done.
      { edit: file("deep.html"), from: "c\nd", to: "      c\n      D" },
      { edit: file("crlf.txt"), from: "not there", to: "fails" },
      { edit: file("crlf.txt"), from: "dois\ntrês", to: "2\n3" },
      { write: file("new/added.txt"), content: "new\n" },
    ]);
    const request = await cli.request(await cli.send("edit them all", "--wait"));
    assert.deepEqual(explained(request), { "crlf.txt": true, "deep.html": true, "new/added.txt": true });
  });

  await t.test("a subagent's prompt needs the user, and its edits count", async () => {
    const input = { description: "Recolour", prompt: "recolour the page", subagent_type: "general" };
    model.on("hand it over", [{ tool: "task", input }, { say: "The subagent did it." }]);
    model.on("recolour the page", [{ edit: file("deep.html"), from: "red", to: "teal" }, { shell: "true" }]);
    const id = await cli.send("hand it over");
    await cli.reaches("needs-you", id);
    await terminal.shows("Permission required");
    terminal.press("Enter");
    const request = await cli.reaches("done", id);
    assert.deepEqual([request.said, explained(request)], ["The subagent did it.", { "deep.html": true }]);
  });

  await t.test("with a subagent's conversation on screen, a request goes to its parent", async () => {
    const [parent] = await cli.lists(1);
    terminal.press("C-x", "Down");
    await terminal.shows("recolour the page");
    await cli.send("to the parent", "--wait", "--to", parent.id);
    assert.match(JSON.stringify(model.turns("to the parent")[0].body), /hand it over/);
    terminal.press("Up");
    await terminal.shows("to the parent");
  });

  await t.test("a question needs the user, and a declined permission is not success", async () => {
    const options = [{ label: "Red", description: "red" }];
    const questions = [{ question: "Which colour?", header: "Colour", options }];
    model.on("ask me twice", [{ tool: "question", input: { questions } }, { shell: "touch declined" }]);
    const id = await cli.send("ask me twice");
    await cli.mentions(id, /asking you a question/);
    await terminal.shows("Which colour?");
    terminal.press("Enter");
    await cli.mentions(id, /asking for your permission/);
    await terminal.shows("Permission required");
    terminal.press("Escape");
    assert.match((await cli.reaches("cancelled", id)).why.en, /declined/);
  });

  await t.test("a retried error shows, and a cancel during the wait is not success", () =>
    cancelDuringRetry({ box, root, cli, model }),
  );

  await t.test("words that the user types into our turn put its changes in doubt", async () => {
    const typed = gate();
    model.on("share this turn", [{ write: file("shared.txt"), content: "x", after: typed }]);
    model.on("and mine too", [{ say: "Both done." }]);
    const id = await cli.send("share this turn");
    await cli.reaches("working", id);
    await typePrompt(terminal, "and mine too");
    await terminal.shows("QUEUED");
    typed.open();
    const { said, changes } = await cli.reaches("done", id);
    assert.deepEqual([said, Boolean(changes.doubt)], ["Both done.", true]);
  });

  await t.test("a model and variant that are picked and not yet used are kept; its patches explain", async () => {
    await pickSecondModel(terminal);
    const patchText = [
      "*** Begin Patch",
      "*** Update File: deep.html\n@@\n-      teal\n+      plum",
      "*** Update File: old.txt\n*** Move to: moved.txt\n@@\n one\n-two\n+três",
      "*** Delete File: shared.txt\n*** Add File: more.txt\n+  more",
      "*** End Patch",
    ].join("\n");
    model.on("patch them all", [{ tool: "apply_patch", input: { patchText } }]);
    const request = await cli.request(await cli.send("patch them all", "--wait"));
    const { body } = model.turns("patch them all")[0];
    assert.deepEqual([body.model, body.reasoning_effort], ["gpt-2nd", "high"]);
    const names = ["deep.html", "more.txt", "moved.txt", "old.txt", "shared.txt"];
    assert.deepEqual(explained(request), Object.fromEntries(names.map((name) => [name, true])));
  });

  await t.test("/new is another conversation, which does not inherit requests", async () => {
    const [before] = await cli.lists(1);
    await openHome(terminal, cli);
    assert.notEqual((await box.aponta(root, ["send", "--to", before.id, "for the old one"])).code, 0);
    await cli.send("in the new one", "--wait");
    assert.doesNotMatch(JSON.stringify(model.turns("in the new one")[0].body), /hand it over/);
  });

  await t.test("a new daemon finds a conversation that was begun from the home screen and has left it", async () => {
    const finish = gate();
    model.on("begin and hide", [{ say: "Found again.", after: finish }]);
    await openHome(terminal, cli);
    const id = await cli.send("begin and hide");
    await cli.reaches("working", id);
    await openHome(terminal, cli);
    assert.equal((await box.aponta(root, ["stop"])).code, 0);
    finish.open();
    assert.equal((await cli.reaches("done", id)).said, "Found again.");
  });

  await t.test("the plugin takes no command from a stranger at a stale port", async () => {
    const { port, replies } = await startStranger(box, [
      { id: 1, method: "trust" },
      { id: 2, method: "create" },
      { id: 3, method: "screen" },
    ]);
    const stale = { root: box.dir, port, secret: "stale", pid: process.pid };
    writeFiles(box.home, { ".local/state/aponta/stale/daemon.json": JSON.stringify(stale) });
    await until("the replies", () => replies.length >= 3);
    await cli.send("from the real daemon", "--wait");
    assert.deepEqual(
      replies.map((reply) => Boolean(reply.error)),
      [true, true, true],
    );
  });
});

test("without the plugin", async (t) => {
  const { box, root, cli } = open(t);

  await t.test("a plain opencode is listed with the remedy, and a request waits for it", async () => {
    const { terminal } = await startOpencode(box, root, { plugin: false });
    assert.equal((await cli.listsProblem(/aponta init/)).version, "1.19.5");
    const id = await cli.send("cannot go yet");
    assert.equal((await cli.mentions(id, /"why"/)).state, "waiting");
    await box.aponta(root, ["cancel", id]);
    terminal.kill();
  });

  await t.test("a server with a password is listed with the remedy", async () => {
    const { server } = await serveOpencode(box, root, { env: { OPENCODE_SERVER_PASSWORD: "dummy" } });
    await cli.listsProblem(/needs a password/);
    await server.stop();
    await cli.lists(0);
  });

  const { model, url } = await serveOpencode(box, root);

  await t.test("a server with no terminal is never chosen unasked", async () => {
    assert.equal((await cli.lists(1))[0].unsure, true);
  });

  const { terminal } = await startOpencode(box, root, { plugin: false, args: ["attach", url] });

  await t.test("an attached terminal's last agent, model and variant are kept", async () => {
    terminal.press("Tab");
    await terminal.shows("Plan ·");
    await pickSecondModel(terminal);
    await typePrompt(terminal, "my own plan");
    await terminal.shows("Done.");
    assert.equal((await cli.lists(1))[0].unsure, undefined);
    await cli.send("go on planning", "--wait");
    const [call] = model.turns("go on planning");
    assert.deepEqual([ranAsPlan(call), call.body.model, call.body.reasoning_effort], [true, "gpt-2nd", "high"]);
    assert.match(JSON.stringify(call.body), /my own plan/);
  });

  await t.test("a conversation that has left the screen is brought back for the request", async () => {
    terminal.press("C-x", "n");
    await terminal.shows("Ask anything");
    await cli.send("back on screen", "--wait");
    await terminal.shows(/my own plan[^]*back on screen/);
    terminal.kill();
  });

  await t.test("an attached terminal with the plugin stands for its server", async () => {
    const attached = await startOpencode(box, root, { args: ["attach", url] });
    await until("the link", async () => (await cli.lists(1))[0].name === "project");
    await cli.send("through the plugin", "--wait");
    await attached.terminal.shows("through the plugin");
  });
});
