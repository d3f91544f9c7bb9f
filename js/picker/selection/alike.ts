// Outlines the selection's other instances.
import { instancesOf } from "../capture/instances.ts";
import { addStyles } from "../overlay.ts";
import { state } from "../state.ts";
import { render } from "../view.ts";

const MAX_OUTLINED = 200;

addStyles(".alike{border:1.5px dashed var(--accent)}");

export async function outlineAlike(all: boolean) {
  const { selected } = state;
  const groups = all ? await Promise.all(selected.map(instancesOf)) : [];
  // Of a long list, the rows round the selected one are those in view.
  const near = groups.flatMap(({ index, all: instances }) =>
    instances.slice(Math.max(0, index - MAX_OUTLINED / 2), index + MAX_OUTLINED / 2),
  );
  if (selected === state.selected && state.phase === "composing") {
    state.alike = near.filter((element) => !selected.includes(element) && element.getClientRects().length);
  }
  render();
}
