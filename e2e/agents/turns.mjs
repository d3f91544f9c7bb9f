// Turns that several agents' own tests go through. Each takes an open project with its `model` and `terminal`.
import assert from "node:assert/strict";
import path from "node:path";
import { gate } from "../harness/model.mjs";
import { typePrompt } from "./user.mjs";

export async function cancelDuringRetry({ box, root, cli, model }) {
  model.on("keep failing", [{ error: 500 }]);
  const id = await cli.send("keep failing");
  assert.equal((await cli.mentions(id, /retrying: .*scripted failure/)).state, "working");
  assert.equal((await box.aponta(root, ["cancel", id])).code, 0);
  await cli.reaches("cancelled", id);
}

/** `taken` is what the terminal shows once the agent has the words "and mine too". */
export async function typeIntoOurTurn({ root, cli, model, terminal }, taken) {
  const typed = gate();
  model.on("share this turn", [{ write: path.join(root, "shared.txt"), content: "x", after: typed }]);
  const id = await cli.send("share this turn");
  await cli.reaches("working", id);
  await typePrompt(terminal, "and mine too");
  await terminal.shows(taken).finally(typed.open);
  assert.ok((await cli.reaches("done", id)).changes.doubt);
}
