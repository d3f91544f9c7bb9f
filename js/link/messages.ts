// Makes the vocabulary's messages, for an agent whose own record has other forms.
import type { Message, Part, ToolCall } from "./vocabulary.ts";

export function userMessage(id: string, at: number, text: string): Message {
  return { info: { id, role: "user", time: { created: at, completed: at } }, parts: [{ id, type: "text", text }] };
}

type Step = Pick<Message["info"], "finish" | "error"> & { text?: string; thought?: boolean };

export function stepMessage(id: string, at: number, { finish, error, text, thought }: Step): Message {
  const parts: Part[] = [];
  if (thought) parts.push({ id: `${id}/thought`, type: "reasoning" });
  if (text) parts.push({ id: `${id}/text`, type: "text", text });
  return { info: { id, role: "assistant", finish, error, time: { created: at, completed: at } }, parts };
}

export function callMessage(call: ToolCall): Message {
  const { start, end } = call.state.time;
  return { info: { id: call.id, role: "tool", time: { created: start, completed: end } }, parts: [call] };
}

/** A tool's arguments come from the model, and may be of any type. */
export const textOrNothing = (value: unknown) => (typeof value === "string" ? value : undefined);
