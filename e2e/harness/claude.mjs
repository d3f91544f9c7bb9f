// The real Claude Code TUI, talking to the scripted model.
import fs from "node:fs";
import path from "node:path";
import { callsOf, sendEvents, startModel } from "./model.mjs";
import { until } from "./sandbox.mjs";
import { openTerminal } from "./terminal.mjs";

const key = "sk-ant-dummy-key-for-the-scripted-model";
let ids = 0;

const blocksOf = ({ content }) => (typeof content === "string" ? [{ type: "text", text: content }] : content);
const isAside = (text) => text.startsWith("<system-reminder>") && !text.includes("<task-notification>");

function toolCall(step, body) {
  if (step.read) return ["Read", { file_path: step.read }];
  if (step.edit) return ["Edit", { file_path: step.edit, old_string: step.from, new_string: step.to }];
  if (step.write) return ["Write", { file_path: step.write, content: step.content }];
  if (step.shell) return ["Bash", { command: step.shell }];
  return step.tool && [step.tool, typeof step.input === "function" ? step.input(body) : step.input];
}

function replyBlock(step, body) {
  const [name, input] = toolCall(step, body) ?? [];
  if (!name) return { start: { type: "text", text: "" }, deltas: [{ type: "text_delta", text: step.say }] };
  return {
    start: { type: "tool_use", id: `toolu_${++ids}`, name, input: {} },
    deltas: [{ type: "input_json_delta", partial_json: JSON.stringify(input) }],
  };
}

const thinkingBlock = (thinking) => ({
  start: { type: "thinking", thinking: "", signature: "" },
  deltas: [
    { type: "thinking_delta", thinking },
    { type: "signature_delta", signature: "scripted" },
  ],
});

const blockEvents = ({ start, deltas }, index) => [
  { type: "content_block_start", index, content_block: start },
  ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
  { type: "content_block_stop", index },
];

/** Anthropic's Messages API. Claude Code refuses to edit a file that it has not read, so script a `read` first. */
export const anthropic = {
  parse(url, body) {
    if (!/^\/v1\/messages(\?|$)/.test(url) || !body.tools?.length) return undefined;
    let prompt = "";
    let step = 0;
    for (const message of body.messages.filter(({ role }) => role === "user")) {
      const blocks = blocksOf(message);
      step += blocks.filter(({ type }) => type === "tool_result").length;
      // A turn that was cut short has no reply, so its prompt shares a message with the next one.
      const text = blocks.findLast((block) => block.text && !isAside(block.text))?.text;
      if (text) [prompt, step] = [text, 0];
    }
    return { prompt, step };
  },

  reply(response, step = { say: "Scripted" }, body) {
    const blocks = callsOf(step).map((call) => replyBlock(call, body));
    if (step.think) blocks.unshift(thinkingBlock(step.think));
    const calls = blocks.some(({ start }) => start.type === "tool_use");
    const usage = { input_tokens: 1, output_tokens: 1 };
    const message = { id: `msg_${++ids}`, type: "message", role: "assistant", model: body.model, content: [], usage };
    sendEvents(response, [
      { type: "message_start", message },
      ...blocks.flatMap(blockEvents),
      { type: "message_delta", delta: { stop_reason: calls ? "tool_use" : "end_turn" }, usage },
      { type: "message_stop" },
    ]);
  },
};

/** What a `claude` process needs to use `model` and nothing else. */
export const claudeEnv = (model) => ({
  ANTHROPIC_BASE_URL: model.url,
  ANTHROPIC_API_KEY: key,
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  CLAUDE_CODE_MAX_RETRIES: "0",
  DISABLE_AUTOUPDATER: "1",
});

/** For `startClaude`: Claude Code waits out a usage limit only if it takes itself for a subscriber's. */
export const subscriberEnv = { ANTHROPIC_API_KEY: "", CLAUDE_CODE_OAUTH_TOKEN: "dummy-token-for-the-scripted-model" };

/** A step that answers with a subscription's usage limit. */
export const usageLimit = (secondsToReset) => ({
  error: 429,
  headers: {
    "anthropic-ratelimit-unified-status": "rejected",
    "anthropic-ratelimit-unified-representative-claim": "five_hour",
    "anthropic-ratelimit-unified-reset": Math.ceil(Date.now() / 1000) + secondsToReset,
  },
});

/** Answers the start-up screens in advance. */
function onboard(file, cwd) {
  const config = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, "utf8")) : {};
  config.hasCompletedOnboarding = true;
  config.customApiKeyResponses = { approved: [key.slice(-20)] };
  config.projects = { ...config.projects, [cwd]: { hasTrustDialogAccepted: true } };
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(`${file}.new`, JSON.stringify(config));
  fs.renameSync(`${file}.new`, file);
}

/**
 * Opens Claude Code in `cwd` and resolves, once it is ready, to `{ model, terminal, entry }`; `entry()` reads
 * its registry file. Options: `model` (to share one), `mode` (the permission mode), `settings` (for this
 * conversation only), `configDir` (CLAUDE_CONFIG_DIR), and extra `args` and `env`.
 */
export async function startClaude(box, cwd, { model, mode = "acceptEdits", settings, configDir, args = [], env } = {}) {
  model ??= await startModel(box, anthropic);
  onboard(path.join(configDir ?? box.home, ".claude.json"), cwd);
  const command = ["claude", "--permission-mode", mode, ...args];
  if (settings) command.push("--settings", JSON.stringify(settings));
  const terminal = openTerminal(box, command, {
    cwd,
    env: { ...claudeEnv(model), ...(configDir && { CLAUDE_CONFIG_DIR: configDir }), ...env },
  });
  const registry = path.join(configDir ?? path.join(box.home, ".claude"), "sessions", `${terminal.pid}.json`);
  const entry = () => JSON.parse(fs.readFileSync(registry, "utf8"));
  await until(
    () => `Claude Code to start:\n${terminal.screen()}`,
    () => entry().status === "idle" && entry().messagingSocketPath,
  );
  return { model, terminal, entry, registry };
}

/** Makes the model of a courier do as it is told. */
export function scriptCourier(model) {
  const input = (body) => JSON.parse(anthropic.parse("/v1/messages", body).prompt.trim().split("\n").at(-1));
  model.on("Call SendMessage once", [{ tool: "SendMessage", input }]);
}

/** Makes an idle conversation's registry file look like that of a version whose inbox we do not know. */
export async function useUnknownProtocol({ entry, registry }) {
  await until("an idle conversation", () => entry().status === "idle");
  fs.writeFileSync(registry, JSON.stringify({ ...entry(), peerProtocol: 2 }));
}

// The scripted model cannot run auto mode's safety check, so each command has a rule.
const formatterSettings = (command) => ({
  permissions: { allow: ["Bash(sed:*)", "Bash(./slow.sh)"], ask: ["Bash(touch:*)"] },
  hooks: { PostToolUse: [{ matcher: "Edit|Write", hooks: [{ type: "command", command }] }] },
});

/** Claude Code's side of the conformance suite, in one permission mode. */
export const claudeDriver = (mode) => ({
  agent: "claude",
  start: (box, cwd, options) => startClaude(box, cwd, { ...options, mode }),
  startWithFormatter: (box, cwd, program) => startClaude(box, cwd, { mode, settings: formatterSettings(program) }),
  permissionPrompt: "Do you want to proceed?",
  approve: (terminal) => terminal.press("Enter"),
  interrupt: (terminal) => terminal.press("Escape"),
  canCancel: false,
});
