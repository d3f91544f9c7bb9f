// One connection to a daemon, which calls this terminal's commands over it.
import { randomBytes } from "node:crypto";
import { unlinkSync } from "node:fs";
import path from "node:path";
import { type Arguments, type Commands, Refusal } from "./commands.ts";
import { type Daemon, stateHome } from "./daemons.ts";

/** Changes when a daemon could no longer work with the plugin of an earlier release. */
const protocol = 1;

/** Bun's WebSocket takes headers, and sends no Origin. */
const Socket = WebSocket as unknown as new (url: string, options: { headers: Record<string, string> }) => WebSocket;

/** Tool output, pictures and diffs of whole files, none of which the daemon reads. */
const bulk = new Set(["output", "url", "diffs", "diagnostics", "preview", "prompt"]);

export interface Link {
  notify(method: string, params: object): void;
  close(): void;
}

export function dial(daemon: Daemon, about: object, commands: Commands, closed: () => void): Link {
  const socket = new Socket(`ws://127.0.0.1:${daemon.port}/control/link/opencode`, {
    headers: { Authorization: `Bearer ${daemon.secret}` },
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
      return commands.get("screen")?.({});
    }
    const command = trusted && commands.get(method);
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

  socket.onmessage = ({ data }) => void answer(data).catch(() => socket.close());
  socket.onclose = closed;
  return {
    notify: (method, params) => void (trusted && send({ method, params })),
    close: () => socket.close(),
  };
}
