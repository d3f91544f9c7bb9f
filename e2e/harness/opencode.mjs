// The real TUI of opencode 1, or of Kilo, talking to the scripted model.
import fs from "node:fs";
import path from "node:path";
import { chatCompletions } from "./chat.mjs";
import { oncePerBox, startModel } from "./model.mjs";
import { bundleOf, laterAgent } from "./plugins.mjs";
import { until, writeFiles } from "./sandbox.mjs";
import { openTerminal } from "./terminal.mjs";

function toolOf(step) {
  if (step.read) return ["read", { filePath: step.read }];
  if (step.edit) return ["edit", { filePath: step.edit, oldString: step.from, newString: step.to }];
  if (step.write) return ["write", { filePath: step.write, content: step.content }];
  if (step.shell) return ["bash", { command: step.shell, description: "Runs a command" }];
  return step.tool && [step.tool, step.input];
}

/** What differs between opencode and the agents that are built on it. */
const opencode = { name: "opencode", program: "opencode", prefix: "OPENCODE", pluginPackage: "@opencode-ai/plugin" };
const kilo = { name: "kilo", program: laterAgent("kilo"), prefix: "KILO", pluginPackage: "@kilocode/plugin" };

// With these in a config folder, opencode does not try to install its plugin package there.
const installed = ({ pluginPackage }) => ({
  "node_modules/.keep": "",
  "package-lock.json": JSON.stringify({ packages: { "": { dependencies: { [pluginPackage]: "*" } } } }),
});

export const offline = ({ prefix } = opencode) => ({
  [`${prefix}_DISABLE_MODELS_FETCH`]: "1",
  [`${prefix}_DISABLE_AUTOUPDATE`]: "1",
  [`${prefix}_DISABLE_LSP_DOWNLOAD`]: "1",
  [`${prefix}_DISABLE_DEFAULT_PLUGINS`]: "1",
  [`${prefix}_TELEMETRY_LEVEL`]: "off",
});

/** The settings that offer only the scripted model, and ask before a shell command. */
export function settingsFor(model) {
  const modalities = { input: ["text", "image"], output: ["text"] };
  const variants = { high: { reasoningEffort: "high" } };
  const scripted = {
    npm: "@ai-sdk/openai-compatible",
    options: { baseURL: `${model.url}/v1`, apiKey: "dummy" },
    // A model with "gpt-" in its id edits with apply_patch.
    models: { first: { name: "First Model", modalities }, "gpt-2nd": { name: "Second Model", modalities, variants } },
  };
  const config = { model: "scripted/first", enabled_providers: ["scripted"], share: "disabled" };
  return { ...config, permission: { bash: "ask" }, provider: { scripted } };
}

/** Settings for a turn as `realisticTurns` needs it. */
export const settingsWithFormatter = (program) => ({
  formatter: { quotes: { command: [program, "$FILE"], extensions: [".js"] } },
  permission: { bash: { "*": "allow", "touch *": "ask" }, external_directory: "allow" },
});

for (const agent of [opencode, kilo]) {
  agent.modelOf = oncePerBox(async (box) => {
    const model = await startModel(box, chatCompletions(toolOf));
    const settings = { [`${agent.name}.json`]: JSON.stringify(settingsFor(model)) };
    writeFiles(path.join(box.home, ".config", agent.name), { ...installed(agent), ...settings });
    return model;
  });
}

/** Puts the built plugin where `init` would. */
export function installPlugin(cwd, name = "opencode") {
  const entry = name === "opencode" ? "./plugins/aponta/tui.js" : "./aponta.js";
  const files = { [entry]: bundleOf("opencode"), "tui.json": JSON.stringify({ plugin: [entry] }) };
  writeFiles(path.join(cwd, `.${name}`), files);
}

/** Runs `opencode serve` in `cwd`, and resolves to `{ model, server, url }`. */
export async function serveOpencode(box, cwd, { env } = {}) {
  const model = await opencode.modelOf(box);
  const server = box.start("opencode", ["serve", "--port", "0"], { cwd, env: { ...offline(), ...env } });
  const [url] = await until("opencode's server", () => server.out.match(/http:\/\/[\d.]+:\d+(?=\s)/));
  return { model, server, url };
}

/**
 * Opens opencode in `cwd`. The TUIs of one box share a model and a database.
 *
 * `plugin` installs the built plugin in `cwd`; without it the folder's own `.opencode` is left as it is. `port` opens
 * opencode's HTTP server on a free port, and turns `plugin` off unless that is given. `ready` is the text to wait for.
 */
export const startOpencode = (box, cwd, options) => start(opencode, box, cwd, options);

export const startKilo = (box, cwd, options) => start(kilo, box, cwd, options);

async function start(agent, box, cwd, { port = false, plugin = !port, args = [], env, ready } = {}) {
  const model = await agent.modelOf(box);
  const folder = path.join(cwd, `.${agent.name}`);
  if (plugin) installPlugin(cwd, agent.name);
  if (fs.existsSync(folder)) writeFiles(folder, installed(agent));
  const command = [agent.program, ...args, ...(port ? ["--port", "0"] : [])];
  const terminal = openTerminal(box, command, { cwd, env: { ...offline(agent), ...env } });
  // Not the home screen's words: a waiting request can replace it before it is seen.
  await terminal.shows(ready ?? /· First Model scripted/);
  return { model, terminal };
}

const driverFor = (agent) => ({
  agent: agent.name,
  start: (box, cwd, options) => start(agent, box, cwd, options),
  startWithFormatter(box, cwd, program) {
    const env = { [`${agent.prefix}_CONFIG_CONTENT`]: JSON.stringify(settingsWithFormatter(program)) };
    return start(agent, box, cwd, { env });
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
});

/** opencode's and Kilo's side of the conformance suite, through the plugin. */
export const opencodeDriver = driverFor(opencode);
export const kiloDriver = driverFor(kilo);
