// Shows the state: marks, the label, the breadcrumb and the panel's position.
import { h, rectOf } from "./dom.ts";
import { boxModel, drawShapes, placePill, ring } from "./draw.ts";
import { link } from "./frame.ts";
import { dialog, frame, pill, trail } from "./overlay.ts";
import { EDGE, spotFor, union } from "./place.ts";
import { headline, readerFor, type Trace } from "./readers/index.ts";
import { state } from "./state.ts";

/** The breadcrumb's height and the gap under it. */
const TRAIL_HEIGHT = 32;
/** Places that only the dev server knows are asked for once the pointer rests. */
const REST_MS = 120;

let lost = () => {};
/** The listener hears once of each selection that has an element taken out of the page. */
export const onLost = (listener: () => void) => void (lost = listener);

let nextFrame = 0;
let restoring: Element[] | undefined;

const present = (elements: Element[]) => elements.filter((element) => element.isConnected);

/** Draws now, and again on each frame while a mark is up: elements move with scrolling, animation and hot updates. */
export function render() {
  cancelAnimationFrame(nextFrame);
  const composing = state.phase === "composing";
  const target = state.target?.isConnected ? state.target : undefined;
  const selected = present(state.selected);
  if (composing && restoring !== state.selected && selected.length < state.selected.length) {
    restoring = state.selected;
    lost();
  }
  const list = [
    ...present(state.flashing).map((element) => ring("flash", element)),
    ...present(state.alike).map((element) => ring("alike", element)),
    ...(composing ? selected.flatMap(pickedRing) : []),
    ...(target ? boxModel(target) : []),
    ...(state.area ? [{ kind: "area", rect: state.area }] : []),
  ];
  const anchors = state.scrolled?.isConnected ? [state.scrolled] : selected;
  if (state.phase !== "hidden") placeDialog(union(anchors.map(rectOf)), composing);
  pill.hidden = !target;
  if (target) placePill(rectOf(target));
  else pill.replaceChildren();
  if (!composing) trail.replaceChildren();
  drawShapes(list);
  if (list.length || composing || state.aiming) nextFrame = requestAnimationFrame(render);
}

function pickedRing(element: Element) {
  const rect = (state.shownRect ?? rectOf)(element);
  return rect.width || rect.height ? ring("picked", element, rect) : [];
}

addEventListener("resize", render);

function placeDialog(target: DOMRect | undefined, composing: boolean) {
  trail.hidden = !composing || !target;
  const above = trail.hidden ? 0 : TRAIL_HEIGHT;
  const width = Math.min(state.size.width, innerWidth - 2 * EDGE);
  const height = Math.min(state.size.height, innerHeight - 2 * EDGE - above);
  const { x, y } = spotFor(target, composing, width, link.ready ? height + above : dialog.offsetHeight);
  Object.assign(dialog.style, { left: `${x}px`, top: `${y}px`, width: `${width}px` });
  frame.style.height = `${height}px`;
}

/** Names the element in the label, and resolves to the label's words. */
export async function labelPill(element: Element): Promise<string> {
  const show = (trace: Trace) => {
    if (element !== state.target) return;
    const { name, owner, place } = headline(element, trace);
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
  const trace = (reader instanceof Promise ? await reader : reader)(element);
  show(trace);
  if (trace.complete) setTimeout(() => element === state.target && trace.complete!().then(show), REST_MS);
  return pill.textContent;
}
