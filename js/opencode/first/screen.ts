// What the terminal shows: which conversation, and the agent and model picked for it.
import type { Shown } from "../../link/vocabulary.ts";
import { watchKeys } from "../keys.ts";
import { labelsBeside, type Renderable } from "../labels.ts";
import type { Api } from "./api.ts";

export function watchScreen(api: Api) {
  const keys = watchKeys();
  let prompt: Renderable | null = null;
  let labels: string[] = [];

  /** A subagent's conversation can be on screen; messages go to the one that started it. */
  function rootOf(id: string): string {
    const parent = api.state.session.get(id)?.parentID;
    return parent ? rootOf(parent) : id;
  }

  function followRoute(): void {
    const { name, params } = api.route.current;
    const session = name === "session" && params?.sessionID && api.state.session.get(rootOf(params.sessionID));
    const before = keys.current().key;
    if (session) keys.show(session);
    else if (name === "home") keys.showHome();
    if (keys.current().key !== before) labels = [];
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
    return latest ? wordsOf(latest) : "";
  }

  return {
    look(): Shown {
      followRoute();
      followLabels();
      const current = keys.current();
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

    /** Shows a conversation that was just made for the home screen. */
    open(session: string): void {
      keys.begin(session);
      api.route.navigate("session", { sessionID: session });
    },
  };
}

export type Screen = ReturnType<typeof watchScreen>;
