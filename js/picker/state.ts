import type { Phase } from "../protocol.ts";

interface State {
  /** "held" lasts while the modifier is down, "on" until a pick or Esc. */
  aiming: false | "held" | "on";
  /** The outlined element, which a click or Enter would pick. */
  target?: Element;
  /** Where a walk up the tree began. */
  deepest?: Element;
  /** Where the latest click that picked was, if a click made the selection. */
  point?: { x: number; y: number };
  /** The area being dragged. */
  area?: DOMRect;
  selected: Element[];
  /** The selection's other instances, while the panel wants them outlined. */
  alike: Element[];
  /** The elements that are shown for a moment, and the class of their marks. */
  flashing?: { elements: Element[]; kind: string };
  /** The elements that the open cards find fault with. */
  flawed?: Element[];
  /** The part of an element that its scrolling ancestors show. It comes with the code for a selection. */
  shownRect?: (element: Element) => DOMRect;
  /** The list round the selection, once the user has scrolled it. The box then stays beside the list. */
  scrolled?: Element;
  phase: Phase;
  /** The size that the panel asks for. */
  size: { width: number; height: number };
  /** Set while we move the focus ourselves. */
  restoring?: boolean;
}

export const state: State = {
  aiming: false,
  selected: [],
  alike: [],
  phase: "hidden",
  size: { width: 384, height: 142 },
};
