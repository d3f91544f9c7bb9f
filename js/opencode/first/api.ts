// The part of opencode 1.x's TUI plugin API that this plugin uses.
import type { Renderable } from "../labels.ts";

export interface Session {
  id: string;
  parentID?: string;
  title: string;
  directory: string;
  time: { created: number };
}

export interface Provider {
  id: string;
  name: string;
  models: Record<string, { name?: string }>;
}

export interface Reply {
  data?: unknown;
  error?: { data?: { message?: string } };
  response?: { ok: boolean; status: number };
}

type Call = (parameters: object) => Promise<Reply>;

export interface Api {
  app: { version: string };
  route: {
    readonly current: { name: string; params?: { sessionID?: string } };
    navigate(name: "session", params: { sessionID: string }): void;
  };
  state: {
    readonly ready: boolean;
    readonly path: { directory: string };
    readonly provider: readonly Provider[];
    part(messageID: string): readonly { type: string; text?: string; synthetic?: boolean }[];
    session: {
      get(id: string): Session | undefined;
      messages(id: string): readonly { id: string; role: string }[];
      status(id: string): { type: string } | undefined;
      permission(id: string): readonly unknown[];
      question(id: string): readonly unknown[];
    };
  };
  client: {
    app: { agents: Call };
    session: Record<"get" | "list" | "create" | "status" | "messages" | "promptAsync" | "abort", Call>;
    permission: { list: Call };
    question: { list: Call };
  };
  event: { on(type: string, handler: (event: { properties: { sessionID?: string; error?: unknown } }) => void): void };
  renderer: { readonly currentFocusedRenderable: Renderable | null };
  ui: { dialog: { readonly open: boolean } };
  lifecycle: { onDispose(cleanup: () => void): void };
}
