// The part of opencode 2's TUI plugin API that this plugin uses.
import type { Renderable } from "../labels.ts";

export interface Model {
  providerID: string;
  id: string;
  variant?: string;
}

export interface Session {
  id: string;
  title?: string;
  agent?: string;
  model?: Model;
  location: { directory: string };
  time: { created: number };
}

export interface Entry {
  type: string;
  text?: string;
  files?: unknown;
  content?: { state?: { content?: unknown } }[];
}

export interface AgentEvent {
  type: string;
  data?: { sessionID?: string; error?: { type: string; message: string }; form?: { sessionID?: string } };
}

type Call<Result = unknown> = (parameters?: object) => Promise<Result>;

interface Lists {
  list(session: string): readonly unknown[] | undefined;
}

export interface Context {
  app: { version: string; channel: string };
  renderer: { readonly currentFocusedRenderable: Renderable | null };
  client: {
    session: Record<"list" | "active" | "switchAgent" | "switchModel" | "prompt" | "interrupt", Call> & {
      create: Call<Session>;
      get: Call<Session>;
    };
    message: { list: Call<{ data: Entry[] }> };
    permission: { request: { list: Call } };
    form: { list: Call };
  };
  data: {
    listen(handler: (event: { details: AgentEvent }) => void): () => void;
    session: {
      get(id: string): Session | undefined;
      root(id: string): string;
      family(id: string): string[];
      status(id: string): string;
      message: { list(id: string): readonly Entry[] };
      permission: Lists;
      form: Lists;
    };
    location: {
      default(): { directory: string };
      agent: { list(location: { directory: string }): readonly { id: string; name: string }[] | undefined };
    };
  };
  ui: {
    router: {
      current(): { type: string; sessionID?: string };
      navigate(route: { type: "session"; sessionID: string }): void;
    };
    model: { current(): { providerID: string; modelID: string; variant?: string } | undefined };
  };
}
