// Links a terminal of opencode 2.
import { homedir } from "node:os";
import path from "node:path";
import { keepLinked } from "../../link/terminal.ts";
import { failure } from "../../link/vocabulary.ts";
import type { AgentEvent, Context } from "./api.ts";
import { commandsFor } from "./commands.ts";
import { watchScreen } from "./screen.ts";

/** The events after which a daemon reads a turn again. */
const news =
  /^(permission|form|session\.(execution|inbox|retry))\.|^session\.(step\.(ended|failed)|tool\.(called|success|failed))$/;

/** The file that names the background service, unless this terminal's turns run somewhere else. */
function serviceFile(): string | undefined {
  if (process.argv.some((word) => /^--(standalone|server)(=|$)/.test(word))) return undefined;
  return path.join(process.env.XDG_STATE_HOME || path.join(homedir(), ".local/state"), "opencode/service.json");
}

export function setup(context: Context): () => void {
  const screen = watchScreen(context);
  const fixed = {
    agent: "opencode",
    pid: process.pid,
    version: context.app.version,
    second: true,
    service: serviceFile(),
  };
  const about = () => ({ ...fixed, directory: context.data.location.default().directory });
  const links = keepLinked({ about, look: screen.look, commands: commandsFor(context, screen) });

  function hear({ type, data }: AgentEvent): void {
    if (!news.test(type)) return;
    const sessionID = data?.sessionID ?? data?.form?.sessionID;
    // The cause of a failure before the first step is stored nowhere.
    const error = type === "session.execution.failed" && data?.error;
    if (error) links.tell("session.error", { sessionID, error: failure(error.message) });
    else links.tell(type, { sessionID });
    if (!type.includes(".tool.") && !type.includes(".step.")) links.lookSoon();
  }

  const stopListening = context.data.listen(({ details }) => hear(details));
  return () => {
    stopListening();
    links.close();
  };
}
