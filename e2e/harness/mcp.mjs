// An MCP client that stands in for an agent, so that a test makes a turn's changes itself.
import { createInterface } from "node:readline";
import { binary, until } from "./sandbox.mjs";

/** Starts `aponta mcp`, and resolves to a function that calls one of its tools. */
export const startMcp = (box, root, flags = []) => connectMcp(box.start(binary, ["mcp", ...flags], { cwd: root }));

/** The same for any MCP server. */
export async function connectMcp(child) {
  const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  let id = 0;
  async function nextAnswer() {
    const message = JSON.parse((await answers.next()).value);
    // A server may send notices of its own.
    return message.method ? nextAnswer() : message;
  }
  async function ask(method, params) {
    child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: ++id, method, params })}\n`);
    const { result, error } = await nextAnswer();
    if (error || result.isError) throw new Error(`${method}: ${JSON.stringify(error ?? result)}`);
    return result.content?.[0].text;
  }
  const clientInfo = { name: "scripted", version: "0" };
  await ask("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
  child.stdin.write('{"jsonrpc":"2.0","method":"notifications/initialized"}\n');
  return (name, input = {}) => ask("tools/call", { name, arguments: input });
}

const clients = new Map();

/** The one client that plays a project's turns. With a second, the user would have to choose. */
export function clientOf(box, root) {
  if (!clients.has(root)) clients.set(root, startMcp(box, root));
  return clients.get(root);
}

/** Runs `change` as one turn. `send` makes the request, by default from the CLI. */
export async function playTurn(box, root, change, send = () => box.aponta(root, ["send", "Change it"])) {
  const tool = await clientOf(box, root);
  const waited = tool("wait_for_request", { seconds: 15 });
  await send();
  let message = await waited;
  await until("the request", async () => {
    if (/aponta-\w+:/.test(message)) return true;
    message = await tool(message.includes("take_request") ? "take_request" : "wait_for_request");
  });
  try {
    await change();
  } finally {
    await tool("finish_request", { summary: "Done." });
  }
  return box.reaches(root, "done");
}
