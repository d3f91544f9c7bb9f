// Outlines the selection's other instances.
import { instancesOf } from "../capture/instances.ts";
import { addStyles } from "../overlay.ts";
import { state } from "../state.ts";
import { render } from "../view.ts";

const MAX_OUTLINED = 200;

addStyles(".alike{border:1.5px dashed var(--accent)}");

/** Keeps the outlines to the instances that are in view, as the page and its lists scroll. */
const watcher = new IntersectionObserver((changes) => {
  const alike = new Set(state.alike);
  for (const { target, isIntersecting } of changes) {
    if (isIntersecting) alike.add(target);
    else alike.delete(target);
  }
  if (state.selected === outlined && state.phase === "composing") state.alike = [...alike].slice(0, MAX_OUTLINED);
  else watcher.disconnect();
  render();
});

/** The selection whose instances are wanted. */
let outlined: Element[] | undefined;

export async function outlineAlike(all: boolean) {
  const { selected } = state;
  outlined = all ? selected : undefined;
  watcher.disconnect();
  state.alike = [];
  render();
  const groups = all ? await Promise.all(selected.map(instancesOf)) : [];
  if (outlined !== selected) return;
  for (const element of groups.flatMap((group) => group.all)) {
    if (!selected.includes(element)) watcher.observe(element);
  }
}
