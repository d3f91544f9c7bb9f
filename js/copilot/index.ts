// The extension for Copilot CLI, which runs it in a process of its own for each conversation.
import { joinSession, type SessionEvent } from "@github/copilot-sdk/extension";
import { terminalOf } from "../link/conversation.ts";
import { keepLinked, type Links } from "../link/terminal.ts";
import { base64Of, type Picture } from "../link/vocabulary.ts";
import { keepRecord } from "./record.ts";
import { watchWork } from "./work.ts";

const attachmentOf = (picture: Picture) => ({
  type: "blob" as const,
  data: base64Of(picture),
  mimeType: picture.mime,
  displayName: picture.filename,
});

// With no tool, hook or permission handler, the conversation goes as it would without us.
const session = await joinSession({});
const record = keepRecord();
let links: Links | undefined;

function changed(): void {
  links?.tell("changed", { sessionID: session.sessionId });
  links?.lookSoon();
}

// What happens while the earlier events are fetched is taken after them.
const early: SessionEvent[] = [];
let hear = (event: SessionEvent): void => void early.push(event);
session.on((event) => hear(event));
const [work, stored, { workingDirectory }] = await Promise.all([
  watchWork(session, changed),
  session.getEvents(),
  session.rpc.metadata.snapshot(),
]);

hear = (event) => {
  work.take(event);
  if (record.take(event)) changed();
};
const storedIds = new Set(stored.map(({ id }) => id));
stored.forEach(record.take);
early.filter(({ id }) => !storedIds.has(id)).forEach(hear);

const version = process.env.COPILOT_CLI_BINARY_VERSION ?? "";
links = keepLinked(
  terminalOf({
    about: { agent: "copilot", pid: process.ppid, version, directory: workingDirectory },
    id: session.sessionId,
    title: () => record.state.title,
    lastPrompt: () => record.state.lastPrompt,
    busy: work.busy,
    retrying: () => record.state.retrying,
    waiting: () => (work.busy() && record.asks() ? [{ kind: "question" }] : work.permissions()),
    messages: () => record.messages,
    send: (prompt, pictures) => session.send({ prompt, attachments: pictures.map(attachmentOf) }),
    abort: () => session.abort(),
  }),
);
