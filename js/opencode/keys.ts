// Names what is on screen, so that a conversation begun from the home screen goes on under the home screen's name.
import { randomBytes } from "node:crypto";

const newKey = () => randomBytes(4).toString("hex");

export function watchKeys() {
  const keys = new Map<string, string>();
  let home: { key: string; since: number } | undefined;
  let current = { key: "", session: "" };

  return {
    current: () => current,

    showHome(): void {
      home ??= { key: newKey(), since: Date.now() };
      current = { key: home.key, session: "" };
    },

    show({ id, time }: { id: string; time: { created: number } }): void {
      const key = keys.get(id) ?? (home && time.created >= home.since ? home.key : newKey());
      keys.set(id, key);
      home = undefined;
      current = { key, session: id };
    },

    /** Notes a conversation that was just made for the home screen. It may not be in the TUI's state yet. */
    begin(session: string): void {
      if (home) keys.set(session, home.key);
      current = { ...current, session };
    },
  };
}
