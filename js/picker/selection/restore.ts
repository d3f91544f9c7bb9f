// Puts the box back beside its element, when the panel opens it after a reload or a hot update replaced the node.
import { nextChange, refindAll } from "../capture/refind.ts";
import { state } from "../state.ts";
import { render } from "../view.ts";
import { presentLikenesses } from "./memory.ts";
import { showTrail } from "./trail.ts";

/** An element may load late, so the search goes on with each change of the page for as long as the box is open. */
export async function restoreSelection(choose: (element: Element) => void) {
  let { selected } = state;
  if (selected.length && selected.every((element) => element.isConnected)) return showTrail(choose);
  const wanted = presentLikenesses().map((likeness) => likeness.slice(0, 1));
  const isOpen = () => state.selected === selected && state.phase === "composing";
  while (isOpen()) {
    // The page may change while it is being searched.
    const changed = nextChange();
    const { found, missing } = await refindAll(wanted);
    if (!isOpen()) return;
    state.selected = selected = found;
    void showTrail(choose);
    render();
    if (!missing) return;
    await changed;
  }
}
