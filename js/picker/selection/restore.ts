// Puts the box back beside its element, when the panel opens it after a reload or a hot update replaced the node.
import { refindAll } from "../capture/refind.ts";
import { state } from "../state.ts";
import { render } from "../view.ts";
import { presentLikenesses } from "./memory.ts";

export async function restoreSelection() {
  const { selected } = state;
  if (selected.length && selected.every((element) => element.isConnected)) return;
  const found = await refindAll(presentLikenesses().map((likeness) => likeness.slice(0, 1)));
  if (state.selected !== selected) return;
  state.selected = found;
  render();
}
