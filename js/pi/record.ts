// Reads pi's own record of a conversation into the vocabulary.
import { homedir } from "node:os";
import path from "node:path";
import type { AgentMessage, Content, SessionEntry, SessionManager } from "@earendil-works/pi-coding-agent";
import { callMessage, stepMessage, textOrNothing, userMessage } from "../link/messages.ts";
import { failure, interrupted, type Message, type ToolCall } from "../link/vocabulary.ts";

type Spoken = SessionEntry & { message: AgentMessage };

/** The usual names of pi's tools. An edit can hold several replacements, so it goes by its patch. */
const tools = new Map([
  ["edit", "apply_patch"],
  ["find", "glob"],
  ["ls", "list"],
  ["powershell", "bash"],
]);

const contentsOf = ({ content = [] }: AgentMessage): Content[] =>
  typeof content === "string" ? [{ type: "text", text: content }] : content;

const textOf = (message: AgentMessage) =>
  contentsOf(message)
    .map((content) => (content.type === "text" ? content.text : ""))
    .join("");

/** The messages of the branch on screen, newest first. */
function* backwards(sessions: SessionManager): Generator<Spoken> {
  for (let entry = sessions.getLeafEntry(); entry; entry = sessions.getEntry(entry.parentId ?? "")) {
    if (entry.message) yield entry as Spoken;
  }
}

function latest(sessions: SessionManager, role: string): AgentMessage | undefined {
  for (const { message } of backwards(sessions)) {
    if (message.role === role) return message;
  }
  return undefined;
}

export function lastPromptOf(sessions: SessionManager): string {
  const prompt = latest(sessions, "user");
  return prompt ? textOf(prompt) : "";
}

/** The error of the latest step, if nothing has come after it. */
export function lastErrorOf(sessions: SessionManager): string | undefined {
  const last: Spoken | undefined = backwards(sessions).next().value;
  return last?.message.stopReason === "error" ? last.message.errorMessage : undefined;
}

/** pi's tools take "~" for the home folder. */
function pathOf(given: unknown): string | undefined {
  const written = textOrNothing(given);
  return written?.startsWith("~/") ? path.join(homedir(), written.slice(2)) : written;
}

function callOf(step: Spoken, { id = "", name = "", arguments: input }: Content, result?: AgentMessage): ToolCall {
  const filePath = pathOf(input?.path);
  const status = !result ? "running" : result.isError ? "error" : "completed";
  const edited = name === "edit" && filePath;
  return {
    id: `${step.id}/${id}`,
    type: "tool",
    callID: id,
    tool: tools.get(name) ?? name,
    state: {
      status,
      // A step is stored just before its tools run.
      time: { start: Date.parse(step.timestamp), end: result?.timestamp },
      input: { filePath, command: textOrNothing(input?.command), content: textOrNothing(input?.content) },
      metadata: { files: edited ? [{ filePath, type: "update", patch: result?.details?.patch }] : undefined },
    },
  };
}

function endingOf({ stopReason, errorMessage = "" }: AgentMessage): Pick<Message["info"], "finish" | "error"> {
  if (stopReason === "aborted") return { error: interrupted };
  if (stopReason === "error") return { error: failure(errorMessage) };
  return { finish: stopReason === "toolUse" ? "tool-calls" : stopReason };
}

function translate(entry: Spoken, results: Map<string | undefined, AgentMessage>): Message[] {
  const { id, message } = entry;
  const at = Date.parse(entry.timestamp);
  if (message.role === "user") return [userMessage(id, at, textOf(message))];
  if (message.role !== "assistant") return [];
  const ending = endingOf(message);
  const thought = contentsOf(message).some(({ type }) => type === "thinking");
  // The calls of a step that failed are never run.
  const calls = contentsOf(message).filter(({ type }) => type === "toolCall" && !ending.error);
  return [
    stepMessage(id, at, { ...ending, thought, text: textOf(message) }),
    ...calls.map((call) => callMessage(callOf(entry, call, results.get(call.id)))),
  ];
}

/** At least the latest `count` messages, oldest first. */
export function messagesOf(sessions: SessionManager, count: number): Message[] {
  const results = new Map<string | undefined, AgentMessage>();
  const messages: Message[] = [];
  for (const entry of backwards(sessions)) {
    if (entry.message.role === "toolResult") results.set(entry.message.toolCallId, entry.message);
    messages.unshift(...translate(entry, results));
    if (messages.length >= count) break;
  }
  return messages;
}
