// Where the panel goes on the screen.
import { clamp, EDGE, overlap, screenRect } from "./dom.ts";

const GAP = 12;
/** The docked card stands clear of the launcher. */
const DOCK = { side: 16, bottom: 60 };

/** Spots round the target in order of preference, each pulled onto the screen. */
function spotsBeside(target: DOMRect, width: number, height: number): DOMRect[] {
  return [
    [target.left, target.bottom + GAP],
    [target.right + GAP, target.top],
    [target.left - GAP - width, target.top],
    [target.left, target.top - GAP - height],
  ].map(([x, y]) => onScreen(x!, y!, width, height));
}

function spotsDocked(width: number, height: number): DOMRect[] {
  const { left, right, bottom } = screenRect();
  return [right - DOCK.side - width, left + DOCK.side].map((x) =>
    onScreen(x, bottom - DOCK.bottom - height, width, height),
  );
}

function onScreen(x: number, y: number, width: number, height: number) {
  const screen = screenRect();
  const left = clamp(x, screen.left + EDGE, screen.right - width - EDGE);
  const top = clamp(y, screen.top + EDGE, screen.bottom - height - EDGE);
  return new DOMRect(Math.round(left), Math.round(top), width, height);
}

/** The first spot that leaves the target in view: next to it if `beside`, else in a corner. */
export function spotFor(target: DOMRect | undefined, beside: boolean, width: number, height: number): DOMRect {
  const docked = spotsDocked(width, height);
  if (!target) return docked[0]!;
  return (beside ? spotsBeside(target, width, height) : docked).find((spot) => !overlap(spot, target)) ?? docked[0]!;
}

export function union(rects: DOMRect[]): DOMRect | undefined {
  if (!rects.length) return;
  const left = Math.min(...rects.map((rect) => rect.left));
  const top = Math.min(...rects.map((rect) => rect.top));
  const right = Math.max(...rects.map((rect) => rect.right));
  return new DOMRect(left, top, right - left, Math.max(...rects.map((rect) => rect.bottom)) - top);
}
