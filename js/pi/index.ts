// The extension for pi, which loads it anew for each conversation.
import { type ExtensionAPI, type ExtensionContext, VERSION } from "@earendil-works/pi-coding-agent";
import { type Conversation, terminalOf, type Waiting } from "../link/conversation.ts";
import { keepLinked, type Links } from "../link/terminal.ts";
import { base64Of, type Picture } from "../link/vocabulary.ts";
import { lastErrorOf, lastPromptOf, messagesOf } from "./record.ts";

/** The events after which a daemon reads a turn again. */
const events = ["agent_start", "message_end", "agent_settled", "ui_prompt_start", "ui_prompt_end"];

const imageOf = (picture: Picture) => ({ type: "image" as const, data: base64Of(picture), mimeType: picture.mime });

/** pi asks for no permission itself, but other extensions do, in dialogs. */
function watchDialogs(pi: ExtensionAPI): () => Waiting[] {
  let callID: string | undefined;
  let waiting: Waiting[] = [];
  pi.on("tool_execution_start", (event) => void (callID = event.toolCallId));
  pi.on("turn_end", () => void (callID = undefined));
  pi.on("ui_prompt_start", ({ kind }) => {
    const gatesACall = callID && (kind === "confirm" || kind === "select");
    waiting = [{ kind: gatesACall ? "permission" : "question", callID }];
  });
  pi.on("ui_prompt_end", () => void (waiting = []));
  return () => waiting;
}

function conversationOf(pi: ExtensionAPI, context: ExtensionContext, waiting: () => Waiting[]): Conversation {
  const sessions = context.sessionManager;
  return {
    about: {
      agent: "pi",
      pid: process.pid,
      version: VERSION,
      directory: context.cwd,
      headless: context.mode !== "tui",
    },
    id: sessions.getSessionId(),
    title: () => sessions.getSessionName() ?? "",
    lastPrompt: () => lastPromptOf(sessions),
    busy: () => !context.isIdle(),
    retrying: () => lastErrorOf(sessions),
    waiting,
    messages: (count) => messagesOf(sessions, count),
    send: (text, pictures) => pi.sendUserMessage([{ type: "text", text }, ...pictures.map(imageOf)]),
    abort: () => context.abort(),
  };
}

export default function aponta(pi: ExtensionAPI): void {
  const waiting = watchDialogs(pi);
  let links: Links | undefined;

  pi.on("session_start", (_, context) => {
    links?.close();
    links = keepLinked(terminalOf(conversationOf(pi, context, waiting)));
  });
  pi.on("session_shutdown", () => links?.close());
  for (const type of events) {
    pi.on(type, (_, context) => {
      links?.tell(type, { sessionID: context.sessionManager.getSessionId() });
      if (type !== "message_end") links?.lookSoon();
    });
  }
}
