// Links a terminal of opencode 1, or of Kilo, which is built on it.
import path from "node:path";
import { keepLinked } from "../../link/terminal.ts";
import type { Api } from "./api.ts";
import { commandsFor } from "./commands.ts";
import { watchScreen } from "./screen.ts";

/** The events after which a daemon reads a turn again. */
const events = [
  "session.status",
  "session.error",
  "message.updated",
  "message.part.updated",
  "permission.asked",
  "permission.replied",
  "question.asked",
  "question.replied",
  "question.rejected",
];

const agent = path.basename(process.execPath).includes("kilo") ? "kilo" : "opencode";

export async function tui(api: Api): Promise<void> {
  const screen = watchScreen(api);

  function about() {
    const { directory } = api.state.path;
    return api.state.ready && directory ? { agent, pid: process.pid, version: api.app.version, directory } : undefined;
  }

  const links = keepLinked({ about, look: screen.look, commands: commandsFor(api, screen) });
  for (const type of events) {
    api.event.on(type, ({ properties: { sessionID, error } }) => links.tell(type, { sessionID, error }));
  }
  api.event.on("session.status", links.lookSoon);
  api.lifecycle.onDispose(links.close);
}
