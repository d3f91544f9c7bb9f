// Lets the wheel scroll the page's inner lists while the box is open and the shield has the pointer.
import { allElements } from "../capture/search.ts";
import { scrollsWindow, unclippedRect } from "../capture/visible.ts";
import { drawnParentOf, lineage, overlap, rectOf, styleOf } from "../dom.ts";
import { elementAt } from "../hit.ts";
import { dialog, shield } from "../overlay.ts";
import { state } from "../state.ts";

/** Pixels in one unit of a wheel that counts in lines. */
const LINE = 16;

// The selection may now be scrolled out of its list, and its outline must not float over the rest of the page.
state.shownRect = unclippedRect;

let listening: AbortController | undefined;

/** A listener that can cancel the wheel slows all scrolling, so there is one only while the box is open. */
function listen() {
  listening?.abort();
  state.scrolled = undefined;
  if (shield.hidden) return;
  listening = new AbortController();
  addEventListener("wheel", onWheel, { capture: true, passive: false, signal: listening.signal });
}

new MutationObserver(listen).observe(shield, { attributeFilter: ["hidden"] });
listen();

function onWheel(event: WheelEvent) {
  // With Ctrl, the wheel zooms.
  if (event.ctrlKey) return;
  event.stopImmediatePropagation();
  const unit = [1, LINE, innerHeight][event.deltaMode]!;
  const sideways = event.shiftKey && !event.deltaX;
  const left = unit * (sideways ? event.deltaY : event.deltaX);
  const top = sideways ? 0 : unit * event.deltaY;
  let element = elementUnder(event.clientX, event.clientY);
  while (element && !scroll(element, left, top)) element = drawnParentOf(element);
  if (!element) return;
  event.preventDefault();
  if (lineage(state.selected.at(-1)).includes(element)) state.scrolled = element;
}

/** While the box is itself modal, the browser hits nothing, so the app's dialog is searched by its boxes. */
function elementUnder(x: number, y: number): Element | undefined {
  const modal = dialog.open && lineage(state.selected[0]).find((element) => element.matches(":modal"));
  if (!modal) return elementAt(x, y);
  const point = new DOMRect(x, y, 1, 1);
  const isUnder = (element: Element) => overlap(rectOf(element), point) && overlap(unclippedRect(element), point);
  return [modal, ...allElements(modal)].findLast(isUnder);
}

/** Scrolls the element as the wheel would, and says whether it moved. The browser scrolls the page itself. */
function scroll(element: Element, left: number, top: number): boolean {
  const { overflowX, overflowY } = styleOf(element);
  const isFrame = element.ownerDocument !== document && element === element.ownerDocument.scrollingElement;
  if (!isFrame && scrollsWindow(element)) return false;
  const allows = (overflow: string) => isFrame || /auto|scroll/.test(overflow);
  const { scrollLeft, scrollTop } = element;
  element.scrollBy({ left: allows(overflowX) ? left : 0, top: allows(overflowY) ? top : 0, behavior: "instant" });
  return element.scrollLeft !== scrollLeft || element.scrollTop !== scrollTop;
}
