// Copilot's calls of tools, in the vocabulary.
import type { SessionEvent } from "@github/copilot-sdk/extension";
import { textOrNothing } from "../link/messages.ts";
import type { PatchedFile, ToolCall } from "../link/vocabulary.ts";

/** The usual names of Copilot's tools. A subagent's calls are in the same record, so waiting for one writes nothing. */
const tools = new Map([
  ["view", "read"],
  ["create", "write"],
  ["powershell", "bash"],
  ["rg", "grep"],
  ["web_fetch", "webfetch"],
  ["ask_user", "question"],
  ["exit_plan_mode", "plan_exit"],
  ["read_agent", "task"],
]);

export function beginCall({ id, timestamp, data }: SessionEvent): ToolCall {
  const { toolName = "", toolCallId = "", arguments: given } = data;
  const input = {
    filePath: textOrNothing(given?.path),
    command: textOrNothing(given?.command),
    oldString: textOrNothing(given?.old_str),
    newString: textOrNothing(given?.new_str) ?? "",
    content: textOrNothing(given?.file_text),
  };
  const state = { status: "running" as const, time: { start: Date.parse(timestamp) }, input };
  return { id, type: "tool", callID: toolCallId, tool: tools.get(toolName) ?? toolName, state };
}

/** Copilot's diffs name files by their whole paths, and end with an empty line of context that the file does not have. */
function patchedFiles({ fileEdits = [], result }: SessionEvent["data"]): PatchedFile[] {
  const diffs = (result?.detailedContent ?? "").split(/^(?=diff --git )/m);
  return fileEdits.map(({ path, kind }) => {
    const ending = `b/${path.replaceAll("\\", "/").replace(/^\//, "")}`;
    const diff = diffs.find((one) => one.slice(0, one.indexOf("\n")).endsWith(ending));
    return { filePath: path, type: kind === "delete" ? "delete" : "update", patch: diff?.replace(/\n[ \n]*$/, "\n") };
  });
}

export function endCall(call: ToolCall, { timestamp, data }: SessionEvent): void {
  // A command that has no exit code yet was left running.
  if (call.tool === "bash" && data.success && !data.shellExecution) return;
  call.state.status = data.success ? "completed" : "error";
  call.state.time.end = Date.parse(timestamp);
  if (call.tool === "apply_patch") call.state.metadata = { files: patchedFiles(data) };
}
