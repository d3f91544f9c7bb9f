// Draws the eye to elements for a moment.
import { addStyles, host, raise } from "../overlay.ts";
import { state } from "../state.ts";
import { render } from "../view.ts";

const FLASH_MS = 1600;

addStyles(`
.flash{border:2px solid #10b981;background:#10b98129;animation:flash ${FLASH_MS}ms ease-in forwards}
.flash.found{border-color:var(--accent);background:#6550f029}
@keyframes flash{to{opacity:0}}
@media(prefers-reduced-motion:reduce){.flash{animation:none}}`);

/** "done" is for what a turn has changed, and "found" for what the user or the agent asked to see. */
export function flash(elements: Element[], look: "done" | "found") {
  // Raising our layers would take the keys from the panel.
  if (look === "done" || document.activeElement !== host) raise();
  const flashing = { elements, kind: `flash ${look}` };
  state.flashing = flashing;
  render();
  setTimeout(() => {
    if (state.flashing === flashing) state.flashing = undefined;
    render();
  }, FLASH_MS);
}
