// A real terminal for an agent's TUI: one private tmux server for each.
import { execFileSync } from "node:child_process";
import path from "node:path";
import { until } from "./sandbox.mjs";

let opened = 0;

export function openTerminal(box, command, { cwd, env }) {
  const socket = path.join(box.dir, `tmux-${++opened}`);
  const tmux = (...args) =>
    execFileSync("tmux", ["-u", "-S", socket, ...args], {
      env: { ...box.env, ...env },
      encoding: "utf8",
      stdio: "pipe",
    });
  tmux("new-session", "-d", "-x", "160", "-y", "60", "-c", cwd, "env", ...command);
  const pid = Number(tmux("display-message", "-p", "#{pane_pid}"));

  const terminal = {
    pid,
    screen: () => tmux("capture-pane", "-p", "-J", "-S", "-500"),
    type: (text) => void tmux("send-keys", "-l", "--", text),
    press: (...keys) => void tmux("send-keys", ...keys),
    shows: (text) =>
      until(
        () => `${text} on this screen:\n${terminal.screen()}`,
        () => (typeof text === "string" ? terminal.screen().includes(text) : text.test(terminal.screen())),
      ),
    hides: (text) =>
      until(
        () => `${text} to leave this screen:\n${terminal.screen()}`,
        () => !terminal.screen().includes(text),
      ),
    resize: (columns) => void tmux("resize-window", "-x", String(columns)),
    /** Ends the TUI with no chance to clean up, as a crash would. */
    kill() {
      try {
        process.kill(-pid, "SIGKILL");
      } catch (error) {
        if (error.code !== "ESRCH") throw error;
      }
    },
  };
  box.defer(terminal.kill);
  return terminal;
}
