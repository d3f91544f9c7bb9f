// The real Codex TUI, talking to the scripted model.
import fs from "node:fs";
import path from "node:path";
import { callsOf, sendEvents, startModel } from "./model.mjs";
import { until, writeFiles } from "./sandbox.mjs";
import { openTerminal } from "./terminal.mjs";

let items = 0;

const lines = (mark, text) => text.replace(/\n$/, "").replace(/^/gm, mark);
const patch = (body) => ({
  type: "custom_tool_call",
  name: "apply_patch",
  input: `*** Begin Patch\n${body}\n*** End Patch\n`,
});
const call = (name, input) => ({ type: "function_call", name, arguments: JSON.stringify(input) });
const words = (text) => ({ type: "message", role: "assistant", content: [{ type: "output_text", text }] });
const reasoning = (text) => ({ type: "reasoning", summary: [{ type: "summary_text", text }] });
const withId = (item) => ({ ...item, ...(item.name ? { call_id: `call_${++items}` } : { id: `msg_${++items}` }) });

/** A patch replaces whole lines, so the edit is widened to the lines that hold it. */
function edit({ edit: file, from, to }) {
  const source = fs.readFileSync(file, "utf8");
  const at = source.indexOf(from);
  if (at < 0) return patch(`*** Update File: ${file}\n@@\n${lines("-", from)}\n${lines("+", to)}`);
  const start = at === 0 ? 0 : source.lastIndexOf("\n", at - 1) + 1;
  const end = `${source}\n`.indexOf("\n", at + from.length - 1);
  const old = source.slice(start, end + 1);
  const changed = old.replace(from, () => to);
  return patch(`*** Update File: ${file}\n@@\n${lines("-", old)}\n${lines("+", changed)}`);
}

/**
 * Beyond the common steps: `{ patch: body }`, `{ shell, ask: false }` for a command that needs no approval, and a
 * tool's `namespace`.
 */
function itemOf(step) {
  if (step.read) return call("exec_command", { cmd: `cat '${step.read}'`, login: false });
  if (step.edit) return edit(step);
  if (step.write) return patch(`*** Add File: ${step.write}\n${lines("+", step.content)}`);
  if (step.patch) return patch(step.patch);
  if (step.tool) return { ...call(step.tool, step.input), namespace: step.namespace };
  if (!step.shell) return words(step.say);
  const ask = step.ask === false ? {} : { sandbox_permissions: "require_escalated", justification: "May I?" };
  return call("exec_command", { cmd: step.shell, login: false, ...ask });
}

const responses = {
  parse(_url, body) {
    if (!body.input || body.text?.format) return undefined;
    // The second set of tools for sub-agents gives a task in a message of its own kind.
    const isTask = (item) => item.type === "agent_message" && item.recipient !== "/root";
    const last = body.input.findLastIndex((item) => item.role === "user" || isTask(item));
    const typed = body.input[last].content.map((part) => part.text ?? part.encrypted_content ?? "").join("");
    // Outside Codex's daemon the message only points at its report, which a model would go on to read.
    const report = /the user's request is in (.+)\. Read it/.exec(typed)?.[1];
    return {
      prompt: report ? fs.readFileSync(report, "utf8") : typed,
      step: body.input.slice(last).filter((item) => item.type?.endsWith("_output")).length,
    };
  },
  reply(response, step) {
    const output = step ? callsOf(step).map(itemOf) : [words('{"title":"Scripted title"}')];
    if (step?.think) output.unshift(reasoning(step.think));
    const id = `resp_${++items}`;
    sendEvents(response, [
      { type: "response.created", response: { id } },
      ...output.map((item) => ({ type: "response.output_item.done", item: withId(item) })),
      { type: "response.completed", response: { id } },
    ]);
  },
};

const config = (url) => `
model = "gpt-5.5"
model_provider = "scripted"
approval_policy = "on-request"
sandbox_mode = "workspace-write"
check_for_update_on_startup = false
# Otherwise an Enter that follows fast typing counts as pasted, and adds a line.
disable_paste_burst = true
analytics.enabled = false
features = { plugins = false, apps = false, daemon_updates = false }
notice.model_migrations = { "gpt-5.5" = "gpt-6-sol" }

[model_providers.scripted]
name = "scripted"
base_url = "${url}/v1"
wire_api = "responses"
env_key = "SCRIPTED_API_KEY"
request_max_retries = 0
stream_max_retries = 0
`;

/** One Codex home has one daemon, which reads its model's address once. */
async function createHome(box, home) {
  const model = await startModel(box, responses);
  // Codex makes no helper programs in a home that lies under its temporary folder.
  const env = { SCRIPTED_API_KEY: "dummy", TMPDIR: fs.mkdtempSync(path.join(box.dir, "t")), CODEX_HOME: home };
  writeFiles(home, { "config.toml": config(model.url) });
  const runCodex = (...args) => box.run("codex", args, { env });
  box.defer(async () => {
    await runCodex("app-server", "daemon", "stop");
    // The updater outlives the daemon that it belongs to.
    const updater = path.join(home, "app-server-daemon/daemon-updater.pid");
    if (fs.existsSync(updater)) await box.run("bash", ["-c", 'kill "$0"', JSON.parse(fs.readFileSync(updater)).pid]);
  });
  return { model, env, runCodex };
}

/** Codex may have added the folder itself, and refuses a second entry. */
function trust(home, cwd) {
  const file = path.join(home, "config.toml");
  const table = `[projects.${JSON.stringify(cwd)}]`;
  if (!fs.readFileSync(file, "utf8").includes(table)) fs.appendFileSync(file, `\n${table}\ntrust_level = "trusted"\n`);
}

/** Codex can drop a key that comes just as its question is drawn, so the choice is made until it shows. */
async function trustHooks(terminal) {
  await terminal.shows("Trust all and continue");
  await until("the choice to trust the hooks", () => {
    if (terminal.screen().includes("› 2. Trust all")) return true;
    terminal.press("2");
  });
  terminal.press("Enter");
}

const homes = new Map();

function homeAt(box, home) {
  if (!homes.has(home)) homes.set(home, createHome(box, home));
  return homes.get(home);
}

/**
 * Opens Codex in `cwd`. The TUIs of one `home` share a model. `args` go to `codex`, and `hooks` to its hooks.json.
 * `runCodex(...args)` in the result runs another Codex command in the same home.
 */
export async function startCodex(
  box,
  cwd,
  { args = [], hooks, trusted = cwd, home = path.join(box.home, ".codex") } = {},
) {
  const { model, env, runCodex } = await homeAt(box, home);
  trust(home, trusted);
  if (hooks) writeFiles(home, { "hooks.json": JSON.stringify({ hooks }) });
  const terminal = openTerminal(box, ["codex", ...args], { cwd, env });
  if (hooks) await trustHooks(terminal);
  await terminal.shows(/gpt-5\.5.*·/i);
  return { model, terminal, runCodex };
}

/** Stores a thread in the Legacy history mode, which the TUI no longer chooses, and resolves to its id. */
export async function createLegacyThread(box, cwd, home = path.join(box.home, ".codex")) {
  const { env } = await homeAt(box, home);
  const server = box.start("codex", ["app-server"], { cwd, env });
  const send = (message) => server.stdin.write(`${JSON.stringify(message)}\n`);
  const prints = (pattern) =>
    until(
      () => `${pattern} in ${server.out}`,
      () => pattern.exec(server.out),
    );
  const clientInfo = { name: "test", version: "0" };
  send({ id: 1, method: "initialize", params: { clientInfo, capabilities: { experimentalApi: true } } });
  send({ method: "initialized" });
  send({ id: 2, method: "thread/start", params: { cwd, historyMode: "legacy" } });
  const [, threadId] = await prints(/"thread":\{"id":"([^"]+)"/);
  send({ id: 3, method: "turn/start", params: { threadId, input: [{ type: "text", text: "long ago" }] } });
  await prints(/turn\/completed/);
  server.stdin.end();
  await server.closed;
  return threadId;
}

/** Codex's side of the conformance suite. */
export const codexDriver = {
  agent: "codex",
  start: startCodex,
  startWithFormatter: (box, cwd, command) =>
    startCodex(box, cwd, {
      hooks: { PostToolUse: [{ matcher: "apply_patch", hooks: [{ type: "command", command }] }] },
    }),
  permissionPrompt: "Would you like to run the following command?",
  approve: (terminal) => terminal.press("y"),
  interrupt: (terminal) => terminal.press("Escape"),
  canCancel: true,
};
