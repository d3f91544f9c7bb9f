// What the terminal shows: which conversation, and the mode and model picked for it.
import type { Shown } from "../../link/vocabulary.ts";
import { watchKeys } from "../keys.ts";
import { labelsBeside, type Renderable } from "../labels.ts";
import type { Context } from "./api.ts";
import { canCarry, carryDrafts } from "./draft.ts";

export function watchScreen({ data, ui, renderer }: Context) {
  const keys = watchKeys();
  const drafts = carryDrafts();
  let prompt: Renderable | null = null;
  let labels: string[] = [];

  /** A subagent's conversation can be on screen; messages go to the one that started it. */
  function followRoute(): void {
    const { type, sessionID } = ui.router.current();
    const session = type === "session" && sessionID && data.session.get(data.session.root(sessionID));
    const before = keys.current().key;
    if (session) keys.show(session);
    else if (type === "home") keys.showHome();
    if (keys.current().key === before) return;
    prompt = null;
    labels = [];
  }

  /** The last labels stand only while the prompt is gone. A narrow one hides the mode, which can still be changed. */
  function followLabels(): void {
    if (labelsBeside(renderer.currentFocusedRenderable) && !labelsBeside(prompt)) {
      prompt = renderer.currentFocusedRenderable;
    }
    if (!prompt || prompt.isDestroyed) return;
    labels = labelsBeside(prompt) ?? [];
    drafts.put(keys.current().session, prompt);
  }

  function statusOf(id: string): Shown["status"] {
    const { session } = data;
    const family = id ? [id, ...session.family(id)] : [];
    const asks = (one: string) => session.permission.list(one)?.length || session.form.list(one)?.length;
    if (family.some(asks)) return "needs-you";
    return family.every((one) => session.status(one) === "idle") ? "idle" : "busy";
  }

  const lastPromptOf = (id: string) => data.session.message.list(id).findLast(({ type }) => type === "user")?.text;

  function look(): Shown {
    followRoute();
    followLabels();
    const current = keys.current();
    const session = data.session.get(current.session);
    return {
      ...current,
      title: session?.title ?? "",
      lastPrompt: (session && lastPromptOf(session.id)) ?? "",
      directory: (session?.location ?? data.location.default()).directory,
      status: statusOf(current.session),
    };
  }

  return {
    look,

    lookWithChoice() {
      const shown = look();
      const modes = data.location.agent.list({ directory: shown.directory })?.map(({ id, name }) => ({ id, name }));
      return { ...shown, labels, modes, picked: ui.model.current(), losesDraft: !shown.session && !canCarry(prompt) };
    },

    /** Shows a conversation that was just made for the home screen. */
    open(session: string): void {
      drafts.take(session, prompt);
      keys.begin(session);
      ui.router.navigate({ type: "session", sessionID: session });
    },
  };
}

export type Screen = ReturnType<typeof watchScreen>;
