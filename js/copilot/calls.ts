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

/** Copilot's diffs name files by their whole paths. */
const nameInDiff = (path: string) => path.replaceAll("\\", "/").replace(/^\//, "");

/** Copilot takes the end of a file for one more line, an empty one. */
function corrected(diff: string): string {
  if (!diff.includes("\n--- a/dev/null\n")) return diff.replace(/\n[ \n]*$/, "\n");
  const lines = diff.slice(diff.indexOf("\n@@")).trimEnd().split("\n").slice(2, -1);
  return `--- /dev/null\n@@ -0,0 +1,${lines.length} @@\n${lines.join("\n")}\n`;
}

/** A move is listed as a deletion and a creation, with one diff. */
function patchedFiles({ fileEdits = [], result }: SessionEvent["data"]): PatchedFile[] {
  const diffs = (result?.detailedContent ?? "").split(/^(?=diff --git )/m);
  const between = (from: string, to: string) =>
    diffs.find((diff) => diff.startsWith(`diff --git a/${nameInDiff(from)} b/${nameInDiff(to)}\n`));

  return fileEdits.flatMap(({ path, kind }): PatchedFile[] => {
    const target = kind === "delete" ? fileEdits.find((to) => to.path !== path && between(path, to.path))?.path : path;
    if (!target) return [{ filePath: path, type: "delete" }];
    const isMovedHere = fileEdits.some((from) => from.path !== path && between(from.path, path));
    if (isMovedHere) return [];
    const diff = between(path, target);
    const movePath = target === path ? undefined : target;
    return [{ filePath: path, type: "update", patch: diff && corrected(diff), movePath }];
  });
}

export function endCall(call: ToolCall, { timestamp, data }: SessionEvent): void {
  // A command that has no exit code yet was left running.
  if (call.tool === "bash" && data.success && !data.shellExecution) return;
  call.state.status = data.success ? "completed" : "error";
  call.state.time.end = Date.parse(timestamp);
  if (call.tool === "apply_patch") call.state.metadata = { files: patchedFiles(data) };
}
