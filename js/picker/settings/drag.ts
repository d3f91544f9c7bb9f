// Drags the round button to a corner.
import { DRAG, screenRect } from "../dom.ts";
import { launcher } from "../overlay.ts";
import { choose } from "./choose.ts";

/** Keeps the button under the pointer for as long as `handle` has captured that. */
export function follow(handle: Element, press: PointerEvent, putBack: () => void) {
  if (!handle.hasPointerCapture(press.pointerId)) return;
  const done = new AbortController();
  let isMoving = false;
  function move({ clientX, clientY }: PointerEvent) {
    const [across, down] = [clientX - press.clientX, clientY - press.clientY];
    isMoving ||= Math.hypot(across, down) >= DRAG;
    if (isMoving) launcher.style.transform = `translate(${across}px,${down}px)`;
  }
  function end() {
    done.abort();
    putBack();
  }
  addEventListener("pointermove", move, { capture: true, signal: done.signal });
  addEventListener("lostpointercapture", end, { capture: true, signal: done.signal });
}

/** Chooses the corner nearest to where the button was let go. */
export function drop({ clientX, clientY }: PointerEvent) {
  const { x, y, width, height } = screenRect();
  choose("button", `${clientY < y + height / 2 ? "top" : "bottom"}-${clientX < x + width / 2 ? "left" : "right"}`);
}
