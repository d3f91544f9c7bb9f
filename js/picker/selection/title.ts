// Says in the tab's title that the agent is waiting for the user.
import { t } from "../capture/strings.ts";

let flagged = false;

function update() {
  const flag = t("picked.needsYou");
  const has = document.title.startsWith(flag);
  if (has !== flagged) document.title = flagged ? `${flag} ${document.title}` : document.title.slice(flag.length);
}

/** The app may set its title at any time. */
const watcher = new MutationObserver(update);

export function flagTitle(on: boolean) {
  flagged = on;
  update();
  if (on) watcher.observe(document.head, { subtree: true, childList: true, characterData: true });
  else watcher.disconnect();
}
