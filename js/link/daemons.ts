// Finds the running aponta daemons that serve a folder. It never starts one.
import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";

export interface Daemon {
  root: string;
  port: number;
  secret: string;
  pid: number;
}

export const stateHome = path.join(
  homedir(),
  process.platform === "win32" ? "AppData/Local/aponta" : ".local/state/aponta",
);

function holds(dir: string, inner: string): boolean {
  const relative = path.relative(dir, inner);
  return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
}

/** Only the system's own call gives the case and accents that the disk has. Some drives on Windows refuse it. */
function realName(folder: string): string {
  try {
    return realpathSync.native(folder);
  } catch {
    return realpathSync(folder);
  }
}

function daemonFor(folder: string, file: string): Daemon[] {
  try {
    const daemon = JSON.parse(readFileSync(file, "utf8")) as Daemon;
    // This throws for the file of a daemon that crashed, whose port may be someone else's by now.
    process.kill(daemon.pid, 0);
    const [root, real] = [realName(daemon.root), realName(folder)];
    return Number.isInteger(daemon.port) && (holds(root, real) || holds(real, root)) ? [daemon] : [];
  } catch {
    return [];
  }
}

/** The daemons whose root is `folder`, above it or inside it. */
export function findDaemons(folder: string): Daemon[] {
  if (!existsSync(stateHome)) return [];
  return readdirSync(stateHome)
    .map((name) => path.join(stateHome, name, "daemon.json"))
    .filter((file) => existsSync(file))
    .flatMap((file) => daemonFor(folder, file));
}
