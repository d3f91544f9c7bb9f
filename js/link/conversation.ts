// The commands of an agent whose plugin lives in one conversation, and is loaded anew for the next.
import type { About } from "./link.ts";
import type { Terminal } from "./terminal.ts";
import { type Arguments, contentOf, type Message, type Picture, Refusal, type Shown } from "./vocabulary.ts";

/** A prompt at which the turn waits, with the call that it is about if that is known. */
export interface Waiting {
  kind: "permission" | "question";
  callID?: string;
}

export interface Conversation {
  about: About;
  id: string;
  title(): string;
  lastPrompt(): string;
  busy(): boolean;
  /** The error that the agent is about to try again after. */
  retrying(): string | undefined;
  waiting(): Waiting[];
  /** At least the latest `count` messages, oldest first. */
  messages(count: number): Message[];
  send(text: string, pictures: Picture[]): unknown;
  abort(): unknown;
}

export function terminalOf(conversation: Conversation): Terminal {
  const { id, about } = conversation;

  function status(): Shown["status"] {
    if (conversation.waiting().length > 0) return "needs-you";
    return conversation.busy() ? "busy" : "idle";
  }

  // Two terminals can open one conversation, and the end of an id is its random part.
  const look = (): Shown => ({
    key: `${about.pid}-${id.slice(-6)}`,
    session: id,
    title: conversation.title(),
    lastPrompt: conversation.lastPrompt(),
    directory: about.directory,
    status: status(),
  });

  const inThisOne = (command: (args: Arguments) => unknown) => (args: Arguments) => {
    if (args.session !== id) throw new Refusal("another conversation is open", 410);
    return command(args);
  };

  function activity(): { type: string; message?: string } {
    if (status() === "idle") return { type: "idle" };
    const message = conversation.retrying();
    return { type: message ? "retry" : "busy", message };
  }

  const waitingFor = (kind: Waiting["kind"]) =>
    conversation
      .waiting()
      .filter((prompt) => prompt.kind === kind)
      .map(({ callID }) => ({ sessionID: id, tool: { callID } }));

  function prompt({ body }: Arguments): unknown {
    // A busy agent would drop the message, or mix it into the user's turn.
    if (status() !== "idle") throw new Refusal("the conversation has just become busy", 409);
    const { text, pictures } = contentOf(body);
    return conversation.send(text, pictures);
  }

  return {
    about: () => ({ ...about, conversation: id }),
    look,
    commands: {
      screen: look,
      status: inThisOne(() => ({ [id]: activity() })),
      permissions: inThisOne(() => waitingFor("permission")),
      questions: inThisOne(() => waitingFor("question")),
      messages: inThisOne(({ limit = 1 }) => conversation.messages(limit).slice(-limit)),
      prompt: inThisOne(prompt),
      abort: inThisOne(() => conversation.abort()),
    },
  };
}
