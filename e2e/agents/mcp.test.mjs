import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { cliFor } from "./user.mjs";
import { startGemini } from "../harness/gemini.mjs";
import { gate } from "../harness/model.mjs";
import { createSandbox, until } from "../harness/sandbox.mjs";

// A call older than this is only told of a request. Its age is what these tests pause for.
const freshMs = 4000;
const tool = (name, input, after) => ({ tool: `mcp_aponta_${name}`, input, after });

test("Gemini CLI pulls requests through MCP", async (t) => {
  const box = createSandbox(t);
  const root = box.project({ "card.txt": "a red button\n" });
  const cli = cliFor(box, root);
  const { terminal, ask } = await startGemini(box, root);

  // `agents --json` lists only the agents that we push to.
  const agents = async () => (await box.aponta(root, ["agents"])).out;
  const listed = (status) => until(agents, async () => (await agents()).match(` mcp +gemini-cli +${status} `));

  const settled = (timeout) => until("the turn to end", () => !terminal.screen().includes("esc to cancel"), timeout);

  await t.test("an idle server starts no daemon and is no conversation", async () => {
    const state = path.join(box.home, ".local/state/aponta");
    assert.deepEqual(fs.existsSync(state) ? fs.readdirSync(state) : [], []);
    assert.doesNotMatch(await agents(), /mcp/);
  });

  await t.test("a wait learns of the next request, and progress, edits and last words come back", async () => {
    const finish = gate();
    const result = await ask("watch the browser", [
      tool("wait_for_request"),
      tool("take_request"),
      tool("report_progress", { doing: "editing", detail: "card.txt" }),
      { edit: path.join(root, "card.txt"), from: "red", to: "blue" },
      tool("finish_request", { summary: "Now blue." }, finish),
    ]);
    await listed("idle");
    await pause(freshMs);

    const id = await cli.send("make it blue, ação");
    assert.match(await result(0), /Call take_request now/);
    assert.match(await result(1), /make it blue, ação/);
    await cli.mentions(id, /"kind":"editing","detail":"card.txt"/);
    await result(3);
    assert.equal((await box.aponta(root, ["stop"])).code, 0);
    finish.open();
    const { said, changes } = await cli.reaches("done", id);
    assert.deepEqual([said, changes.files.map((file) => file.path)], ["Now blue.", ["card.txt"]]);
    await terminal.shows("Done.");

    assert.equal((await box.aponta(root, ["undo", "--all"])).code, 0);
    assert.equal(fs.readFileSync(path.join(root, "card.txt"), "utf8"), "a red button\n");
  });

  await t.test("a take gets a waiting request once, and calls out of turn are explained", async () => {
    const id = await cli.send("move it left");
    const result = await ask("take what is there", [
      tool("finish_request", { summary: "Too early." }),
      tool("take_request"),
      tool("take_request"),
      tool("finish_request", { summary: "No room on the left.", failed: true }),
      tool("wait_for_request", { seconds: 1 }),
      tool("get_selection"),
      { say: "That was all." },
    ]);
    assert.match(await result(0), /no request is in hand/);
    assert.match(await result(1), /move it left/);
    assert.match(await result(2), /call finish_request first/);
    assert.match(await result(4), /No request yet/);
    assert.match(await result(5), /Alt\+click/);
    assert.match((await cli.reaches("failed", id)).why.en, /No room on the left/);
    await terminal.shows("That was all.");
  });

  await t.test("a wait that Esc has abandoned is handed no request, and the next call gets it", async () => {
    await ask("wait a long time", [tool("wait_for_request", { seconds: 500 })]);
    await listed("idle");
    await terminal.shows("esc to cancel");
    // Gemini CLI can miss an Esc that comes just as a tool call starts.
    await until("Esc to end the turn", () => {
      terminal.press("Escape");
      return settled(4000);
    });
    await pause(freshMs);
    const id = await cli.send("after the Esc");
    await listed("busy");
    assert.equal((await cli.request(id)).state, "waiting");

    const result = await ask("look again", [tool("take_request"), tool("finish_request", { summary: "Got it." })]);
    assert.match(await result(0), /after the Esc/);
    await cli.reaches("done", id);
    await settled();
  });

  await t.test("an agent that vanishes fails its request and leaves the list", async () => {
    const id = await cli.send("make it round");
    await ask("take and hang", [tool("wait_for_request"), { say: "Never said.", after: gate() }]);
    await cli.reaches("working", id);
    terminal.kill();
    assert.match((await cli.reaches("failed", id)).why.en, /closed before it finished/);
    assert.doesNotMatch(await agents(), /mcp/);
  });
});
