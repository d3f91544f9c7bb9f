import { state, update } from "./state.ts";
import { t } from "./strings.ts";

/** What later.ts lists, once it and its styles have loaded. */
export let later: typeof import("./later.ts") | undefined;

let styled: Promise<unknown> | undefined;

function loadStyles() {
  return (styled ??= new Promise((onload, reject) => {
    const onerror = () => reject((styled = undefined));
    document.head.append(
      Object.assign(document.createElement("link"), { rel: "stylesheet", href: "/panel-later.css", onload, onerror }),
    );
  }));
}

export async function loadLater() {
  // Some browsers remember a failed import, so none is tried while the daemon is away.
  if (!later && !state.offline) {
    [later] = await Promise.all([import("./later.ts"), loadStyles()]).catch(() => [later]);
    update();
  }
  if (!later) throw new Error(t("panel.unreachable"));
  return later;
}
