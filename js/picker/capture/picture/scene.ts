// What one attempt at a picture shows, and what it gathers on the way.
import type { Caveat } from "../../../wire.gen.ts";
import { drawnParentOf, rectOf } from "../../dom.ts";
import type { Mask } from "../mask.ts";
import { allElements } from "../search.ts";
import type { t } from "../strings.ts";
import { inTopLayer } from "../visible.ts";
import type { Copy } from "./copy.ts";
import type { Fonts } from "./fonts.ts";
import { grownBy, type Space, touch } from "./geometry.ts";

/** A shadow or an outline may reach this far from its element. */
const REACH = 40;
/** The browser draws the finished copy in one go on the page's thread, so its size is bounded. */
const MAX_NODES = 5000;
/** The work is cut into pieces of this length, so that keys are handled between them. */
const SLICE_MS = 8;

/** Why a picture cannot be right. The user is told when no attempt is left. */
export class Unfaithful extends Error {
  constructor(readonly reason: Parameters<typeof t>[0]) {
    super(reason);
  }
}

/** What a copy needs to know of the boxes round it. */
export interface Parent {
  space: Space;
  /** Of the nearest ancestor that has a box. */
  display: string;
  zoom: number;
  /** Negative once the ancestors have been turned face down. */
  facing: number;
  /** The text decoration that runs through the ancestors' text, as CSS. */
  decoration: string;
  /** The colour for text that an ancestor's background should fill, where the browser cannot draw that. */
  flatInk?: string;
  /** The content box, in the viewport, of a block that ends its overflowing text with an ellipsis. */
  truncation?: { box: DOMRect; byLines: boolean; byWidth: boolean };
}

export class Scene {
  readonly caveats = new Set<Caveat>();
  /** The elements that show in the view, and their ancestors. */
  readonly reached = new Set<Element>();
  /** Elements whose box does not say where their text is, such as slots. */
  readonly sizeless = new Set<Element>();
  /** The selection's ancestors, when it is drawn alone. They give only their backgrounds. */
  readonly bare = new Set<Element>();
  readonly topLayer: Element[] = [];
  /** The copies of the selected elements, and where those elements were when they were copied. */
  readonly marked = new Map<Element, { copy: Copy; rect: DOMRect }>();
  /** Gradients, symbols and the like, which copies refer to by id. */
  readonly definitions = new Map<string, Copy>();
  readonly canvases = new Map<HTMLCanvasElement, Copy>();
  /** Reads of files and pixels, which complete their copies once the whole page has been measured. */
  readonly reads: (() => Promise<void>)[] = [];
  readonly files = new Map<string, Promise<string | undefined>>();
  readonly fonts: Fonts = { available: new Map(), used: new Set() };
  #reach: DOMRect | undefined;
  #nodes = 0;
  #sliceEnd = 0;

  /** `view` is the part of the viewport to draw, and `scale` the picture's pixels to one CSS pixel. */
  constructor(
    readonly selected: Element[],
    readonly view: DOMRect,
    readonly scale: number,
    readonly mask: Mask,
    readonly signal: AbortSignal,
  ) {}

  shows(rect: DOMRect): boolean {
    this.#reach ??= grownBy(this.view, REACH);
    return touch(this.#reach, rect);
  }

  count() {
    if (++this.#nodes > MAX_NODES) throw new Unfaithful("picked.large");
  }

  get isDue() {
    return performance.now() > this.#sliceEnd;
  }

  /** Lets the page run. A message is used because timers are slowed down in a hidden tab. */
  async pause() {
    const { port1, port2 } = new MessageChannel();
    port2.postMessage(0);
    await new Promise((resolve) => (port1.onmessage = resolve));
    port1.close();
    this.signal.throwIfAborted();
    this.#sliceEnd = performance.now() + SLICE_MS;
  }

  /** Finds what to draw. Any element may be positioned into the view, so each is measured. */
  async survey(alone: boolean) {
    for (const element of allElements()) {
      if (this.isDue) await this.pause();
      const floats = inTopLayer(element);
      if (floats && (!alone || this.selected.some((one) => isWithin(one, element)))) this.topLayer.push(element);
      const wanted = !alone || this.selected.some((one) => isWithin(element, one));
      const rect = wanted ? rectOf(element) : undefined;
      if (rect && this.shows(rect)) this.#addWithAncestors(element);
      else if (rect && !rect.width && !rect.height) this.sizeless.add(element);
    }
    for (const element of this.selected) this.#addWithAncestors(element);
    for (const element of alone ? this.reached : []) {
      if (!this.selected.some((one) => isWithin(element, one))) this.bare.add(element);
    }
  }

  #addWithAncestors(element: Element | undefined) {
    for (; element && !this.reached.has(element); element = drawnParentOf(element)) this.reached.add(element);
  }
}

export function isWithin(element: Element | undefined, ancestor: Element): boolean {
  while (element && element !== ancestor) element = drawnParentOf(element);
  return !!element;
}

/** The nodes that the browser draws inside an element. */
export function drawnChildren(element: Element): Node[] {
  const slotted = (element as HTMLSlotElement).assignedNodes?.();
  return slotted?.length ? slotted : [...(element.shadowRoot ?? element).childNodes];
}
