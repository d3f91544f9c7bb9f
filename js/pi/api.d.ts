// The part of pi's extension API that this extension uses.
declare module "@earendil-works/pi-coding-agent" {
  export const VERSION: string;

  export interface Content {
    type: string;
    text?: string;
    /** These three are those of a tool call. */
    id?: string;
    name?: string;
    arguments?: Record<string, unknown>;
  }

  export interface AgentMessage {
    role: string;
    content?: string | Content[];
    timestamp: number;
    stopReason?: string;
    errorMessage?: string;
    /** These three are those of a tool's result. */
    toolCallId?: string;
    isError?: boolean;
    details?: { patch?: string };
  }

  export interface SessionEntry {
    id: string;
    parentId: string | null;
    timestamp: string;
    message?: AgentMessage;
  }

  export interface SessionManager {
    getSessionId(): string;
    getSessionName(): string | undefined;
    getLeafEntry(): SessionEntry | undefined;
    getEntry(id: string): SessionEntry | undefined;
  }

  export interface ExtensionContext {
    mode: string;
    cwd: string;
    sessionManager: SessionManager;
    isIdle(): boolean;
    abort(): void;
  }

  export interface ExtensionAPI {
    on(type: string, handler: (event: { toolCallId?: string; kind?: string }, context: ExtensionContext) => void): void;
    sendUserMessage(
      content: ({ type: "text"; text: string } | { type: "image"; data: string; mimeType: string })[],
    ): void;
  }
}
