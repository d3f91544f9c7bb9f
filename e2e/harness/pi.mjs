// The real pi TUI, talking to the scripted model.
import path from "node:path";
import { chatCompletions } from "./chat.mjs";
import { oncePerBox, startModel } from "./model.mjs";
import { bundleOf, laterAgent } from "./plugins.mjs";
import { writeFiles } from "./sandbox.mjs";
import { openTerminal } from "./terminal.mjs";

function toolOf(step) {
  if (step.read) return ["read", { path: step.read }];
  if (step.edit) return ["edit", { path: step.edit, edits: [{ oldText: step.from, newText: step.to }] }];
  if (step.write) return ["write", { path: step.write, content: step.content }];
  if (step.shell) return ["bash", { command: step.shell }];
  return step.tool && [step.tool, step.input];
}

// pi has neither permission prompts nor formatters. Its users add them with extensions like this one.
const usersExtension = `import { execFileSync } from "node:child_process";

export default function (pi) {
  pi.on("tool_call", async ({ toolName, input }, { ui }) => {
    if (toolName !== "bash" || !/^(node|touch) /.test(input.command)) return;
    if (!(await ui.confirm("Allow this command?", input.command))) return { block: true, reason: "Declined" };
  });
  pi.on("tool_result", ({ toolName, input, isError }) => {
    const formats = process.env.FORMATTER && !isError && ["edit", "write"].includes(toolName);
    if (formats) execFileSync(process.env.FORMATTER, [input.path]);
  });
}
`;

const modelOf = oncePerBox(async (box) => {
  const model = await startModel(box, chatCompletions(toolOf));
  const models = [{ id: "first-model", input: ["text", "image"] }];
  const scripted = { baseUrl: `${model.url}/v1`, api: "openai-completions", apiKey: "dummy", models };
  writeFiles(path.join(box.home, ".pi/agent"), {
    "models.json": JSON.stringify({ providers: { scripted } }),
    "settings.json": JSON.stringify({
      defaultProvider: "scripted",
      defaultModel: "first-model",
      retry: { enabled: false },
    }),
    "extensions/users.js": usersExtension,
  });
  return model;
});

export const pi = { program: laterAgent("pi"), env: { PI_OFFLINE: "1" } };

export async function startPi(box, cwd, { plugin = true, trusted = true, args = [], env } = {}) {
  const model = await modelOf(box);
  if (plugin) writeFiles(cwd, { ".pi/extensions/aponta.js": bundleOf("pi") });
  const command = [pi.program, trusted ? "--approve" : "--no-approve", ...args];
  const terminal = openTerminal(box, command, { cwd, env: { ...pi.env, ...env } });
  await terminal.shows(/\[Extensions\][^]*first-model/);
  return { model, terminal };
}

export const piDriver = {
  agent: "pi",
  start: startPi,
  startWithFormatter: (box, cwd, program) => startPi(box, cwd, { env: { FORMATTER: program } }),
  permissionPrompt: "Allow this command?",
  approve: (terminal) => terminal.press("Enter"),
  interrupt: (terminal) => terminal.press("Escape"),
  canCancel: true,
};
