// The real Copilot CLI, offline and with no login, talking to the scripted model.
import path from "node:path";
import { chatCompletions } from "./chat.mjs";
import { oncePerBox, startModel } from "./model.mjs";
import { bundleOf, laterAgent } from "./plugins.mjs";
import { writeFiles } from "./sandbox.mjs";
import { openTerminal } from "./terminal.mjs";

function toolOf(step) {
  if (step.read) return ["view", { path: step.read }];
  if (step.edit) return ["edit", { path: step.edit, old_str: step.from, new_str: step.to }];
  if (step.write) return ["create", { path: step.write, file_text: step.content }];
  if (step.shell) return ["bash", { command: step.shell, description: "Runs a command" }];
  return step.tool && [step.tool, step.input];
}

const modelOf = oncePerBox((box) => startModel(box, chatCompletions(toolOf)));

/** Opens Copilot CLI in `cwd`. It edits unasked, and asks before a shell command. `ready` is the text to wait for. */
export async function startCopilot(box, cwd, { plugin = true, experimental = true, trusted = true, ...more } = {}) {
  const model = await modelOf(box);
  const name = more.name ?? "scripted";
  if (plugin) writeFiles(cwd, { ".github/extensions/aponta/extension.mjs": bundleOf("copilot") });
  const config = { trustedFolders: trusted ? [box.dir] : [], askedSetupTerminals: ["tmux"], banner: "never" };
  writeFiles(path.join(box.home, ".copilot"), { "config.json": JSON.stringify(config) });
  const env = {
    COPILOT_OFFLINE: "true",
    COPILOT_AUTO_UPDATE: "false",
    COPILOT_PROVIDER_BASE_URL: `${model.url}/v1`,
    COPILOT_PROVIDER_API_KEY: "dummy",
    COPILOT_MODEL: name,
    // It unpacks itself there, which takes seconds, so all tests share the folder.
    XDG_CACHE_HOME: path.join(process.env.HOME, ".cache"),
  };
  const args = [experimental ? "--experimental" : "--no-experimental", "--allow-tool=write", ...(more.args ?? [])];
  const terminal = openTerminal(box, [laterAgent("copilot"), ...args], { cwd, env });
  await terminal.shows(more.ready ?? /^❯[^]*\? help/m);
  return { model, terminal };
}

/** Copilot CLI has no formatter of its own, and leaves that to a hook. */
function startWithFormatter(box, cwd, program) {
  const hooks = { postToolUse: [{ type: "command", matcher: "edit|create", bash: program }] };
  writeFiles(box.home, { ".copilot/hooks/format.json": JSON.stringify({ version: 1, hooks }) });
  const args = ["--allow-all-paths", "--allow-tool=shell(sed)", "--allow-tool=shell(./slow.sh)"];
  return startCopilot(box, cwd, { args });
}

export const copilotDriver = {
  agent: "copilot",
  start: startCopilot,
  startWithFormatter,
  permissionPrompt: "Do you want to run this command?",
  approve: (terminal) => terminal.press("Enter"),
  async interrupt(terminal) {
    await terminal.shows("esc interrupt");
    terminal.press("C-c");
  },
  canCancel: true,
};
