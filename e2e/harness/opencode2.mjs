// The real opencode 2 TUI and its background service, talking to the scripted model.
import fs from "node:fs";
import path from "node:path";
import { chatCompletions } from "./chat.mjs";
import { oncePerBox, startModel } from "./model.mjs";
import { installPlugin, offline, opencodeDriver, settingsFor, settingsWithFormatter } from "./opencode.mjs";
import { laterAgent } from "./plugins.mjs";
import { until, writeFiles } from "./sandbox.mjs";
import { openTerminal } from "./terminal.mjs";

const program = laterAgent("opencode");

function toolOf(step) {
  if (step.read) return ["read", { path: step.read }];
  if (step.edit) return ["edit", { path: step.edit, oldString: step.from, newString: step.to }];
  if (step.write) return ["write", { path: step.write, content: step.content }];
  if (step.shell) return ["shell", { command: step.shell }];
  return step.tool && [step.tool, step.input];
}

/** Where the box's background service listens, with its process id and password. */
export const serviceOf = (box) =>
  JSON.parse(fs.readFileSync(path.join(box.home, ".local/state/opencode/service.json"), "utf8"));

function writeSettings(box, model, more) {
  writeFiles(box.home, { ".config/opencode/opencode.json": JSON.stringify({ ...settingsFor(model), ...more }) });
}

const modelOf = oncePerBox(async (box) => {
  const model = await startModel(box, chatCompletions(toolOf));
  writeSettings(box, model);
  return model;
});

// A terminal would start the service by itself, but on a fixed port, and it would outlive the test.
const startService = oncePerBox(async (box) => {
  const service = box.start(program, ["serve", "--service", "--port", "0"], { cwd: box.home, env: offline() });
  await until(
    () => `opencode's service: ${service.err}`,
    () => serviceOf(box),
  );
  return service;
});

/** Opens opencode 2 in `cwd`. The TUIs of one box share a model and a service. `settings` must come with the first. */
export async function startOpencode2(box, cwd, { plugin = true, args = [], settings } = {}) {
  const model = await modelOf(box);
  if (settings) writeSettings(box, model, settings);
  if (plugin) installPlugin(cwd);
  const service = await startService(box);
  const terminal = openTerminal(box, [program, ...args], { cwd, env: offline() });
  await terminal.shows(/· First Model scripted/);
  return { model, terminal, service };
}

export const opencode2Driver = {
  ...opencodeDriver,
  start: (box, cwd) => startOpencode2(box, cwd),
  startWithFormatter: (box, cwd, program) => startOpencode2(box, cwd, { settings: settingsWithFormatter(program) }),
  outlivesTerminal: true,
};
