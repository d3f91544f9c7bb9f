// The part of Copilot CLI's extension API that this extension uses.
declare module "@github/copilot-sdk/extension" {
  export interface SessionEvent {
    id: string;
    type: string;
    timestamp: string;
    /** Set on a subagent's events. */
    agentId?: string;
    data: {
      content?: string;
      source?: string;
      isAutopilotContinuation?: boolean;
      reasoningText?: string;
      toolRequests?: unknown[];
      toolCallId?: string;
      toolName?: string;
      arguments?: Record<string, unknown>;
      success?: boolean;
      result?: { kind?: string; detailedContent?: string };
      fileEdits?: { path: string; kind: string }[];
      shellExecution?: object;
      requestId?: string;
      aborted?: boolean;
      message?: string;
      errorMessage?: string;
      summary?: string;
      title?: string;
    };
  }

  export interface Session {
    sessionId: string;
    on(handler: (event: SessionEvent) => void): void;
    getEvents(): Promise<SessionEvent[]>;
    send(message: {
      prompt: string;
      attachments: { type: "blob"; data: string; mimeType: string; displayName: string }[];
    }): Promise<string>;
    abort(): Promise<void>;
    rpc: {
      metadata: {
        activity(): Promise<{ hasActiveWork: boolean }>;
        snapshot(): Promise<{ workingDirectory: string }>;
      };
      permissions: {
        pendingRequests(): Promise<{ items: { requestId: string; request: { toolCallId?: string } }[] }>;
      };
    };
  }

  export function joinSession(options: object): Promise<Session>;
}
