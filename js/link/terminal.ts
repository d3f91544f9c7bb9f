// Keeps a terminal linked to every daemon that serves its folder, and tells them what it shows.
import { findDaemons } from "./daemons.ts";
import { type About, dial, type Link } from "./link.ts";
import type { Commands, Shown } from "./vocabulary.ts";

const lookEveryMs = 250;
const maxPromptLength = 1000;

export interface Terminal {
  /** Undefined while the agent is starting. */
  about(): About | undefined;
  look(): Shown;
  commands: Commands;
}

export interface Links {
  /** Has the daemons read a conversation again. An event's type matters only if it is "session.error". */
  tell(type: string, properties: { sessionID?: string; error?: unknown }): void;
  /** Looks at the screen before the next regular look. */
  lookSoon(): void;
  close(): void;
}

export function keepLinked(terminal: Terminal): Links {
  const links = new Map<string, Link>();
  const notify = (method: string, params: object) => links.forEach((link) => link.notify(method, params));
  let told = "";
  let closed = false;

  function look(): void {
    const seen = terminal.look();
    const shown = { ...seen, lastPrompt: seen.lastPrompt.slice(0, maxPromptLength) };
    const now = JSON.stringify(shown);
    if (now !== told) notify("screen", shown);
    told = now;
  }

  function redial(about: About): void {
    for (const daemon of findDaemons(about.directory)) {
      if (links.has(daemon.root)) continue;
      const forget = () => links.delete(daemon.root);
      links.set(daemon.root, dial(daemon, about, terminal.commands, forget));
    }
  }

  function tick(): void {
    try {
      const about = !closed && terminal.about();
      if (!about) return;
      look();
      redial(about);
    } catch {
      // No failure of ours may disturb the terminal. The daemon lists it as not linked, and the next tick tries again.
    }
  }

  const timer = setInterval(tick, lookEveryMs).unref();
  const lookSoon = () => void setTimeout(tick);
  lookSoon();
  return {
    tell: (type, properties) => notify("event", { type, properties }),
    lookSoon,
    close() {
      closed = true;
      clearInterval(timer);
      links.forEach((link) => link.close());
    },
  };
}
