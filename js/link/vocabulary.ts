// What a daemon can ask of any terminal, and the forms of the answers. internal/agent/linked is the other side.
// The forms are a part of opencode 1's HTTP API, so that its own server answers in them too.

/** Every command. None answers a prompt, changes a permission or gives out a draft. */
export const commandNames = [
  "screen",
  "agents",
  "session",
  "sessions",
  "status",
  "permissions",
  "questions",
  "messages",
  "create",
  "prompt",
  "abort",
] as const;

export type Commands = Partial<Record<(typeof commandNames)[number], (args: Arguments) => unknown>>;

export interface Arguments {
  session?: string;
  directory?: string;
  limit?: number;
  cursor?: string;
  body?: Prompt;
}

export interface Prompt {
  messageID: string;
  agent: string;
  model?: { providerID: string; modelID: string };
  variant?: string;
  parts: ({ type: "text"; text: string } | Picture)[];
}

export interface Picture {
  type: "file";
  mime: string;
  filename: string;
  /** A `data:` URL in base64. */
  url: string;
}

/** What a terminal shows. */
export interface Shown {
  /** Names the conversation in this terminal. A home screen hands its key on to the conversation begun there. */
  key: string;
  session: string;
  title: string;
  /** The latest prompt that was sent. */
  lastPrompt: string;
  directory: string;
  status: "idle" | "busy" | "needs-you";
}

/** A user's prompt, one step of the answer to it, or a call of a tool. Times are in milliseconds since 1970. */
export interface Message {
  info: {
    id: string;
    /** A "tool" message holds a call, and says nothing of how the turn ends. */
    role: "user" | "assistant" | "tool";
    /** "stop" ends a turn, and "tool-calls" does not. Any other is a reason for stopping early. */
    finish?: string;
    error?: Failure;
    time: { created: number; completed?: number };
  };
  parts: Part[];
}

export type Part = { id: string; type: "text" | "reasoning"; text?: string; synthetic?: boolean } | ToolCall;

export interface ToolCall {
  id: string;
  type: "tool";
  callID: string;
  /** "read", "glob", "grep", "list", "edit", "write", "apply_patch" and "bash" are understood. Any other may write files. */
  tool: string;
  state: {
    status: "running" | "completed" | "error";
    time: { start: number; end?: number };
    input: { filePath?: string; command?: string; oldString?: string; newString?: string; content?: string };
    metadata?: { files?: PatchedFile[] };
  };
}

export interface PatchedFile {
  filePath: string;
  type: "add" | "update" | "delete";
  patch?: string;
  movePath?: string;
}

export interface Failure {
  name: string;
  data?: { message: string };
}

export const interrupted: Failure = { name: "MessageAbortedError" };

export const failure = (message: string): Failure => ({ name: "Error", data: { message } });

/** `code` is an HTTP status. One from 400 to 499 says that the command was not carried out; 0 that this is unknown. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly code: number,
  ) {
    super(message);
  }
}

export function contentOf(prompt: Prompt | undefined): { text: string; pictures: Picture[] } {
  const parts = prompt?.parts ?? [];
  return {
    text: parts.map((part) => (part.type === "text" ? part.text : "")).join(""),
    pictures: parts.filter((part) => part.type === "file"),
  };
}

export const base64Of = ({ url }: Picture) => url.slice(url.indexOf(",") + 1);
