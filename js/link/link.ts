// One connection to a daemon, which calls this terminal's commands over it.
import { randomBytes } from "node:crypto";
import { unlinkSync } from "node:fs";
import path from "node:path";
import { type Daemon, stateHome } from "./daemons.ts";
import { openSocket } from "./socket.ts";
import { type Arguments, commandNames, type Commands, Refusal } from "./vocabulary.ts";

/** Changes when a daemon could no longer work with the plugin of an earlier release. */
const protocol = 1;

/** Tool output, pictures and diffs of whole files, none of which the daemon reads. */
const bulk = new Set(["output", "url", "diffs", "diagnostics", "preview", "prompt"]);

/** What a terminal says of itself, before it trusts the daemon. */
export interface About {
  agent: string;
  pid: number;
  version: string;
  directory: string;
  /** No terminal shows the conversation, so it is not listed. */
  headless?: boolean;
  /** Set by a plugin that lives in one conversation. */
  conversation?: string;
  /** The agent is opencode 2, and `service` is the file that names its background service. */
  second?: boolean;
  service?: string;
}

export interface Link {
  notify(method: string, params: object): void;
  close(): void;
}

export function dial(daemon: Daemon, about: About, commands: Commands, closed: () => void): Link {
  const socket = openSocket(daemon, `/control/link/${about.agent}`, {
    message: (text) => void answer(text).catch(() => socket.close()),
    close: closed,
  });
  const send = (message: object) =>
    socket.send(JSON.stringify(message, (key, value) => (bulk.has(key) ? undefined : value)));
  const challenge = randomBytes(16).toString("hex");
  let trusted = false;

  // Whoever listens on the port has just been told the secret, so it proves nothing. Only the user's own daemon can
  // make a file in the state folder.
  function run(method: string, args: Arguments): unknown {
    if (method === "hello") return { ...about, protocol, challenge };
    if (method === "trust") {
      unlinkSync(path.join(stateHome, `link-${challenge}`));
      trusted = true;
      return commands.screen?.({});
    }
    const name = commandNames.find((known) => known === method);
    const command = trusted && name && commands[name];
    if (!command) throw new Refusal(`${method} is not allowed`, 403);
    return command(args);
  }

  async function answer(data: string): Promise<void> {
    const { id, method, params } = JSON.parse(data) as { id: number; method: string; params?: Arguments };
    try {
      send({ id, result: (await run(method, params ?? {})) ?? null });
    } catch (error) {
      send({ id, error: { code: error instanceof Refusal ? error.code : 0, message: (error as Error).message } });
    }
  }

  return {
    notify: (method, params) => void (trusted && send({ method, params })),
    close: socket.close,
  };
}
