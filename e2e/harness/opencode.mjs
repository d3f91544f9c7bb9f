// The real opencode TUI, talking to the scripted model.
import fs from "node:fs";
import path from "node:path";
import { callsOf, sendEvents, startModel } from "./model.mjs";
import { repo, until, writeFiles } from "./sandbox.mjs";
import { openTerminal } from "./terminal.mjs";

let calls = 0;

function toolOf(step) {
  if (step.read) return ["read", { filePath: step.read }];
  if (step.edit) return ["edit", { filePath: step.edit, oldString: step.from, newString: step.to }];
  if (step.write) return ["write", { filePath: step.write, content: step.content }];
  if (step.shell) return ["bash", { command: step.shell, description: "Runs a command" }];
  return step.tool && [step.tool, step.input];
}

const toolCall = ([name, input], index) => ({
  index,
  id: `call_${++calls}`,
  type: "function",
  function: { name, arguments: JSON.stringify(input) },
});

const chunk = (delta, finish = null) => ({ choices: [{ index: 0, delta, finish_reason: finish }] });

const chatCompletions = {
  parse(_url, body) {
    if (!body.tools) return undefined;
    const last = body.messages.findLastIndex((message) => message.role === "user");
    const { content } = body.messages[last];
    return {
      prompt: typeof content === "string" ? content : content.map((part) => part.text ?? "").join(""),
      step: body.messages.slice(last).filter((message) => message.role === "tool").length,
    };
  },
  reply(response, step = { say: "Scripted title" }) {
    const thinking = step.think ? [chunk({ reasoning_content: step.think })] : [];
    const tools = callsOf(step).map(toolOf).filter(Boolean);
    const answer = tools.length
      ? [chunk({ tool_calls: tools.map(toolCall) }), chunk({}, "tool_calls")]
      : [chunk({ content: step.say }), chunk({}, "stop")];
    sendEvents(response, [...thinking, ...answer, "[DONE]"]);
  },
};

// With these in a config folder, opencode does not try to install its plugin package there.
const installed = {
  "node_modules/.keep": "",
  "package-lock.json": JSON.stringify({ packages: { "": { dependencies: { "@opencode-ai/plugin": "*" } } } }),
};

const offline = {
  OPENCODE_DISABLE_MODELS_FETCH: "1",
  OPENCODE_DISABLE_AUTOUPDATE: "1",
  OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
  OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
};

async function createHome(box) {
  const model = await startModel(box, chatCompletions);
  const modalities = { input: ["text", "image"], output: ["text"] };
  const variants = { high: { reasoningEffort: "high" } };
  const scripted = {
    npm: "@ai-sdk/openai-compatible",
    options: { baseURL: `${model.url}/v1`, apiKey: "dummy" },
    // A model with "gpt-" in its id edits with apply_patch.
    models: { first: { name: "First Model", modalities }, "gpt-2nd": { name: "Second Model", modalities, variants } },
  };
  const config = { model: "scripted/first", enabled_providers: ["scripted"], share: "disabled" };
  writeFiles(path.join(box.home, ".config/opencode"), {
    ...installed,
    "opencode.json": JSON.stringify({ ...config, permission: { bash: "ask" }, provider: { scripted } }),
  });
  return model;
}

const models = new WeakMap();

function modelOf(box) {
  if (!models.has(box)) models.set(box, createHome(box));
  return models.get(box);
}

/** Runs `opencode serve` in `cwd`, and resolves to `{ model, server, url }`. */
export async function serveOpencode(box, cwd, { env } = {}) {
  const model = await modelOf(box);
  const server = box.start("opencode", ["serve", "--port", "0"], { cwd, env: { ...offline, ...env } });
  const [url] = await until("opencode's server", () => server.out.match(/http:\/\/[\d.]+:\d+(?=\s)/));
  return { model, server, url };
}

/**
 * Opens opencode in `cwd`. The TUIs of one box share a model and a database.
 *
 * `plugin` installs the built plugin in `cwd`; without it the folder's own `.opencode` is left as it is. `port` opens
 * opencode's HTTP server on a free port, and turns `plugin` off unless that is given. `ready` is the text to wait for.
 */
export async function startOpencode(box, cwd, { port = false, plugin = !port, args = [], env, ready } = {}) {
  const model = await modelOf(box);
  const folder = path.join(cwd, ".opencode");
  if (plugin) {
    const source = fs.readFileSync(path.join(repo, "dist/opencode.js"));
    writeFiles(folder, { "aponta.js": source, "tui.json": JSON.stringify({ plugin: ["./aponta.js"] }) });
  }
  if (fs.existsSync(folder)) writeFiles(folder, installed);
  const command = ["opencode", ...args, ...(port ? ["--port", "0"] : [])];
  const terminal = openTerminal(box, command, { cwd, env: { ...offline, ...env } });
  // Not the home screen's words: a waiting request can replace it before it is seen.
  await terminal.shows(ready ?? /· First Model scripted/);
  return { model, terminal };
}

/** opencode's side of the conformance suite, through the plugin. */
export const opencodeDriver = {
  agent: "opencode",
  start: startOpencode,
  startWithFormatter(box, cwd, program) {
    const formatter = { quotes: { command: [program, "$FILE"], extensions: [".js"] } };
    const permission = { bash: { "*": "allow", "touch *": "ask" }, external_directory: "allow" };
    return startOpencode(box, cwd, { env: { OPENCODE_CONFIG_CONTENT: JSON.stringify({ formatter, permission }) } });
  },
  permissionPrompt: "Permission required",
  approve: (terminal) => terminal.press("Enter"),
  async interrupt(terminal) {
    await terminal.shows("esc interrupt");
    terminal.press("Escape");
    await terminal.shows("esc again to interrupt");
    terminal.press("Escape");
  },
  canCancel: true,
};
