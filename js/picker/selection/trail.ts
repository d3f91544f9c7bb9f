// The breadcrumb above the box.
import { t } from "../capture/strings.ts";
import { lineage, rectOf } from "../dom.ts";
import { addStyles, button, trail } from "../overlay.ts";
import { headline, readerFor } from "../readers/index.ts";
import { state } from "../state.ts";

const MAX_CRUMBS = 5;

trail.ariaLabel = t("picked.trail");
addStyles(`
nav:not(:empty){display:flex;background:var(--paper);border:1px solid var(--line);
align-self:start;justify-content:end;max-width:100%;padding:0 3px;border-radius:8px;
overflow:hidden;white-space:nowrap}
nav button{padding:4px 5px;color:var(--soft)}
nav button+button:before{content:"›"/"";margin:0 8px 0 -2px;color:var(--soft)}
nav button:hover{color:var(--ink)}
nav button[aria-current=true]{color:light-dark(#5a35f0,#b9a8ff);font-weight:650}`);

/** Lists the selected element's nearest ancestors, and the child that a walk came up from. */
export async function showTrail(choose: (element: Element) => void) {
  const { selected } = state;
  const current = selected.at(-1);
  if (!current) return;
  if (!lineage(state.deepest).includes(current)) state.deepest = current;
  const line = lineage(state.deepest).filter((element) => element === current || rectOf(element).height);
  const first = Math.max(0, line.indexOf(current) - 1);
  const crumbs = line.slice(first, first + MAX_CRUMBS).map(async (element) => {
    const { name } = headline(element, (await readerFor(element))(element));
    return button({ ariaCurrent: String(element === current) }, () => choose(element), name);
  });
  const buttons = await Promise.all(crumbs);
  if (selected === state.selected && state.phase === "composing") trail.replaceChildren(...buttons.reverse());
}
