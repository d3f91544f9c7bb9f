// The opencode TUI plugin. A plain `opencode` opens no port, so the plugin dials aponta's daemons.
import type { Api } from "./api.ts";
import { commandsFor } from "./commands.ts";
import { findDaemons } from "./daemons.ts";
import { dial, type Link } from "./link.ts";
import { watchScreen } from "./screen.ts";

const lookEveryMs = 250;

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

async function tui(api: Api): Promise<void> {
  const screen = watchScreen(api);
  const commands = commandsFor(api, screen);
  const links = new Map<string, Link>();
  const tell = (method: string, params: object) => links.forEach((link) => link.notify(method, params));
  let told = "";

  function look(): void {
    const shown = screen.look();
    const now = JSON.stringify(shown);
    if (now !== told) tell("screen", shown);
    told = now;
  }

  function redial(): void {
    const { directory } = api.state.path;
    const about = { pid: process.pid, version: api.app.version, directory };
    for (const daemon of findDaemons(directory)) {
      if (links.has(daemon.root)) continue;
      links.set(
        daemon.root,
        dial(daemon, about, commands, () => links.delete(daemon.root)),
      );
    }
  }

  function tick(): void {
    if (!api.state.ready || !api.state.path.directory) return;
    try {
      look();
      redial();
    } catch {
      // No failure of ours may disturb the terminal. The daemon lists it as not linked, and the next tick tries again.
    }
  }

  for (const type of events) {
    api.event.on(type, ({ properties: { sessionID, error } }) =>
      tell("event", { type, properties: { sessionID, error } }),
    );
  }
  // After the TUI's own handlers have taken the new status in.
  api.event.on("session.status", () => setTimeout(tick));

  const timer = setInterval(tick, lookEveryMs);
  api.lifecycle.onDispose(() => {
    clearInterval(timer);
    links.forEach((link) => link.close());
  });
}

export default { id: "aponta", tui };
