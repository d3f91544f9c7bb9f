// Shows the state: the marks and the label.
import { h, rectOf } from "./dom.ts";
import { boxModel, drawShapes, placePill, type Shape } from "./draw.ts";
import { pill } from "./overlay.ts";
import { headline, readerFor, type Trace } from "./readers/index.ts";
import { inAnyProject } from "./readers/places.ts";
import { state } from "./state.ts";

/** Places that only the dev server knows are asked for once the pointer rests. */
const REST_MS = 120;

let showSelection = (): Shape[] => [];
/** The code that shows a selection comes later, and gives its marks. */
export const onRender = (show: () => Shape[]) => void (showSelection = show);

let nextFrame = 0;

/** Draws now, and again on each frame while a mark is up: elements move with scrolling, animation and hot updates. */
export function render() {
  cancelAnimationFrame(nextFrame);
  const target = state.target?.isConnected ? state.target : undefined;
  const list = [
    ...showSelection(),
    ...(target ? boxModel(target) : []),
    ...(state.area ? [{ kind: "area", rect: state.area }] : []),
  ];
  pill.hidden = !target;
  if (target) placePill(rectOf(target));
  else pill.replaceChildren();
  drawShapes(list);
  if (list.length || state.phase === "composing" || state.aiming) nextFrame = requestAnimationFrame(render);
}

for (const type of ["resize", "scroll"]) visualViewport!.addEventListener(type, render);

/** Names the element in the label, and resolves to the label's words. */
export async function labelPill(element: Element): Promise<string> {
  const show = (trace: Trace) => {
    if (element !== state.target) return;
    const { name, owner, place } = inAnyProject(() => headline(element, trace));
    const where = place && place.file.split("/").pop() + (place.line ? `:${place.line}` : "");
    pill.replaceChildren(
      ...(owner ? [h("span", {}, `${owner} ›`), " "] : []),
      h("b", {}, name),
      ...(where ? [" ", h("code", {}, where)] : []),
    );
    render();
  };
  const reader = readerFor(element);
  // The tag and its stamp are known at once, even while the framework's reader is loading.
  if (reader instanceof Promise) show({ chain: [] });
  const read = reader instanceof Promise ? await reader : reader;
  const trace = inAnyProject(() => read(element));
  show(trace);
  if (trace.complete) setTimeout(() => element === state.target && trace.complete!().then(show), REST_MS);
  return pill.textContent;
}
