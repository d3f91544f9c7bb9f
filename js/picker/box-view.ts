// Shows a selection: its marks, and the dialog that holds the breadcrumb and the panel.
import { EDGE, rectOf, screenRect } from "./dom.ts";
import { ring, type Shape } from "./draw.ts";
import { link } from "./frame.ts";
import { addStyles, dialog, float, frame, host, trail } from "./overlay.ts";
import { spotFor, union } from "./place.ts";
import { state } from "./state.ts";
import { onRender } from "./view.ts";

/** The breadcrumb's height and the gap under it. */
const TRAIL_HEIGHT = 32;

// Nothing here gives the frame or its ancestors an opacity, a filter or a transform: the panel refuses to send when it
// is covered or distorted.
addStyles(`
.shield{inset:0;pointer-events:auto}
dialog:popover-open,dialog[open]{visibility:visible}
nav{height:26px}
dialog>*{pointer-events:auto}
iframe,.notice{border-radius:14px;box-shadow:0 8px 28px -4px #0005}
iframe{color-scheme:normal;background:#fff}
@media(prefers-color-scheme:dark){iframe{background:#1b1b1f}}`);

let lost = () => {};
/** The listener hears once of each selection that has an element taken out of the page. */
export const onLost = (listener: () => void) => void (lost = listener);

let restoring: Element[] | undefined;

const present = (elements: Element[]) => elements.filter((element) => element.isConnected);

onRender(showSelection);

function showSelection(): Shape[] {
  const composing = state.phase === "composing";
  const selected = present(state.selected);
  if (composing && restoring !== state.selected && selected.length < state.selected.length) {
    restoring = state.selected;
    lost();
  }
  const anchors = state.scrolled?.isConnected ? [state.scrolled] : selected;
  if (state.phase !== "hidden") placeDialog(union(anchors.map(rectOf)), composing);
  if (!composing) trail.replaceChildren();
  return [
    ...present(state.flashing?.elements ?? []).map((element) => ring(state.flashing!.kind, element)),
    ...present(state.flawed ?? []).flatMap((element) => shownRing("flawed", element)),
    ...present(state.alike).map((element) => ring("alike", element)),
    ...(composing ? selected.flatMap((element) => shownRing("picked", element)) : []),
  ];
}

function shownRing(kind: string, element: Element) {
  const rect = (state.shownRect ?? rectOf)(element);
  return rect.width || rect.height ? ring(kind, element, rect) : [];
}

function placeDialog(target: DOMRect | undefined, composing: boolean) {
  trail.hidden = !composing || !target;
  const above = trail.hidden ? 0 : TRAIL_HEIGHT;
  const screen = screenRect();
  const width = Math.min(state.size.width, screen.width - 2 * EDGE);
  const height = Math.min(state.size.height, screen.height - 2 * EDGE - above);
  const { x, y } = spotFor(target, composing, width, link.ready ? height + above : dialog.offsetHeight);
  Object.assign(dialog.style, { left: `${x}px`, top: `${y}px`, width: `${width}px` });
  frame.style.height = `${height}px`;
}

export type Layer = "closed" | "floating" | "modal";

/** Only another modal dialog can take text over the app's own; otherwise a popover disturbs the page less. */
export function showDialog(layer: Layer) {
  if (layer !== "modal") dialog.close();
  if (!host.isConnected || dialog.open) return;
  if (layer === "floating") float(dialog);
  else dialog.togglePopover(false);
  if (layer === "modal") dialog.showModal();
}
