// Chooses the part of the page that a picture shows.
import { union } from "../../place.ts";
import { intersection } from "../visible.ts";
import { grownBy } from "./geometry.ts";

/** How much of the page is shown round the selection, and round an element drawn alone, in CSS pixels. */
const SURROUNDINGS = 96;
const MARGIN = 12;
/** Agents scale larger pictures down. */
const MAX_SIDE = 1400;
const MAX_WIDTH = 2 * MAX_SIDE;

/** `boxes` are the selection's, in the viewport's coordinates. So is the result, in whole pixels. */
export function viewOf(boxes: DOMRect[], alone: boolean): DOMRect {
  const target = union(boxes)!;
  const { clientWidth, clientHeight } = document.scrollingElement ?? document.documentElement;
  const screen = new DOMRect(0, 0, Math.min(innerWidth, clientWidth), Math.min(innerHeight, clientHeight));
  // The picture goes past the window's edge only as far as the selection does.
  const wanted = alone
    ? grownBy(target, MARGIN)
    : intersection(grownBy(target, SURROUNDINGS), union([screen, target])!);
  const [left, width] = shortened(wanted.left, wanted.right, screen.width, MAX_WIDTH);
  const [top, height] = shortened(wanted.top, wanted.bottom, screen.height, MAX_SIDE);
  return new DOMRect(left, top, width, height);
}

/** A stretch that is too long keeps the part round the middle of the screen. */
function shortened(start: number, end: number, screen: number, limit: number): [start: number, length: number] {
  const from = Math.round(Math.max(start, Math.min((screen - limit) / 2, end - limit)));
  return [from, Math.max(1, Math.min(Math.round(end) - from, limit))];
}

export const scaleOf = ({ width, height }: DOMRect) => Math.min(2, MAX_SIDE / Math.max(width, height));
