// What the terminal shows: which conversation, and the agent and model picked for it.
import { randomBytes } from "node:crypto";
import type { Api, Renderable, Session } from "./api.ts";

export interface Shown {
  /** Names the conversation in this terminal. The home screen hands its key on to the conversation begun there. */
  key: string;
  session: string;
  title: string;
  /** The start of the latest prompt that was sent. */
  lastPrompt: string;
  directory: string;
  status: "idle" | "busy" | "needs-you";
}

const maxPromptLength = 1000;

const newKey = () => randomBytes(4).toString("hex");

function textsUnder(node: Renderable, except: Renderable): string[] {
  if (node === except) return [];
  return node.plainText === undefined
    ? node.getChildren().flatMap((child) => textsUnder(child, except))
    : [node.plainText];
}

/** The labels under the prompt, such as Plan · model provider. The API has no getter for them. The draft is not read. */
function labelsBeside(input: Renderable | null | undefined): string[] | undefined {
  const labels = input?.parent && !input.isDestroyed ? textsUnder(input.parent, input) : [];
  return labels.includes("·") ? labels : undefined;
}

export function watchScreen(api: Api) {
  const keys = new Map<string, string>();
  let home: { key: string; since: number } | undefined;
  let current = { key: "", session: "" };
  let prompt: Renderable | null = null;
  let labels: string[] = [];

  /** A subagent's conversation can be on screen; messages go to the one that started it. */
  function rootOf(id: string): string {
    const parent = api.state.session.get(id)?.parentID;
    return parent ? rootOf(parent) : id;
  }

  function keyOf({ id, time }: Session): string {
    const key = keys.get(id) ?? (home && time.created >= home.since ? home.key : newKey());
    keys.set(id, key);
    home = undefined;
    return key;
  }

  function followRoute(): void {
    const { name, params } = api.route.current;
    const session = name === "session" && params?.sessionID && api.state.session.get(rootOf(params.sessionID));
    const before = current.key;
    if (session) current = { key: keyOf(session), session: session.id };
    else if (name === "home") current = { key: (home ??= { key: newKey(), since: Date.now() }).key, session: "" };
    if (current.key !== before) labels = [];
  }

  /** A dialog takes the focus and a permission prompt removes the input, so both it and its labels are remembered. */
  function followLabels(): void {
    const focused = api.renderer.currentFocusedRenderable;
    if (!api.ui.dialog.open && labelsBeside(focused)) prompt = focused;
    labels = labelsBeside(prompt) ?? labels;
  }

  function statusOf(id: string): Shown["status"] {
    const { session } = api.state;
    if (session.permission(id).length + session.question(id).length > 0) return "needs-you";
    return (session.status(id)?.type ?? "idle") === "idle" ? "idle" : "busy";
  }

  /** opencode adds user messages of its own, whose parts are synthetic. */
  function lastPromptOf(id: string): string {
    const wordsOf = (message: { id: string }) =>
      api.state.part(message.id).find((part) => part.type === "text" && !part.synthetic)?.text ?? "";
    const latest = api.state.session.messages(id).findLast((message) => message.role === "user" && wordsOf(message));
    return latest ? wordsOf(latest).slice(0, maxPromptLength) : "";
  }

  return {
    look(): Shown {
      followRoute();
      followLabels();
      const session = api.state.session.get(current.session);
      const directory = session?.directory ?? api.state.path.directory;
      const lastPrompt = lastPromptOf(current.session);
      return { ...current, title: session?.title ?? "", lastPrompt, directory, status: statusOf(current.session) };
    },

    /** The labels of the last look, and every model that one of them may name. */
    choice() {
      const models = api.state.provider.flatMap((provider) =>
        Object.entries(provider.models)
          .map(([id, model]) => ({ id, name: model.name ?? id, providerID: provider.id, provider: provider.name }))
          .filter(({ name }) => labels.includes(name)),
      );
      return { labels, models };
    },

    /** Shows a conversation that was just made for the home screen. It may not be in the TUI's state yet. */
    open(session: string): void {
      if (home) keys.set(session, home.key);
      current = { ...current, session };
      api.route.navigate("session", { sessionID: session });
    },
  };
}

export type Screen = ReturnType<typeof watchScreen>;
