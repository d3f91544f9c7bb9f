// Copies the background, border and shadow of boxes that the browser does not paint as one plain rectangle, and the
// scrollbars of those that scroll.
import { styleOf } from "../../dom.ts";
import { type Copy, copy } from "./copy.ts";
import { grown, localBox, NO_SIDES, pinned, type Sides, sidesOf, type Space } from "./geometry.ts";
import { BACKGROUND, BORDER, changedCss, cssOf, EDGE, SURFACE } from "./styles.ts";

export interface Surface {
  /** What the element's own copy paints, and the borders that this gives it. */
  css: string;
  borders: Sides;
  /** Copies inside the element's, given the space of its children and its border box in that space. */
  parts?(space: Space, box: DOMRect): Copy[];
  /** A copy beside the element's, given its border box. */
  beside?(box: DOMRect): Copy;
}

export const NO_SURFACE: Surface = { css: "", borders: NO_SIDES };

export function surfaceOf(element: Element, style: CSSStyleDeclaration, isInline: boolean): Surface {
  const borders = sidesOf(style, "border-*-width");
  if (isInline && element.getClientRects().length > 1) return brokenInline(element, style);
  if (/^(inline-)?table(?!-caption)/.test(style.display)) return tablePart(style, borders);
  const legend = element.localName === "fieldset" && element.querySelector(":scope > legend");
  if (legend) return { ...NO_SURFACE, parts: (space, box) => [fieldset(style, legend, space, box)] };
  return { css: changedCss(style, SURFACE), borders };
}

/** An inline element that runs over several lines is painted once on each. */
function brokenInline(element: Element, style: CSSStyleDeclaration): Surface {
  const css = changedCss(style, SURFACE);
  const holdsBlock = [...element.children].some((child) => /^(block|flex|grid)$/.test(styleOf(child).display));
  if (!css || holdsBlock) return NO_SURFACE;
  if (style.backgroundClip === "text") return { css: changedCss(style, BACKGROUND), borders: NO_SIDES };
  const lines = [...element.getClientRects()];
  const isSliced = style.getPropertyValue("box-decoration-break") !== "clone";
  const open = (side: string) => `border-inline-${side}:0;border-start-${side}-radius:0;border-end-${side}-radius:0;`;
  const ends = (index: number) => (index ? open("start") : "") + (index < lines.length - 1 ? open("end") : "");
  const lineCss = (index: number) => `direction:${style.direction};${css}${isSliced ? ends(index) : ""}`;
  const parts = (space: Space) => lines.map((line, index) => copy(pinned(localBox(space, line)) + lineCss(index)));
  return { ...NO_SURFACE, parts };
}

/** Rows have borders only when borders collapse. Each then lies on the line between two boxes, over every background. */
function tablePart(style: CSSStyleDeclaration, borders: Sides): Surface {
  const isTable = style.display.endsWith("table");
  const collapses = style.borderCollapse === "collapse";
  if (!collapses && (isTable || style.display === "table-cell")) return { css: changedCss(style, SURFACE), borders };
  const css = changedCss(style, [...BACKGROUND, ...EDGE]);
  if (!collapses || !borders.some(Boolean)) return { css, borders: NO_SIDES };
  const level = `position:relative;z-index:${style.position === "static" ? "auto" : style.zIndex};`;
  const lines = changedCss(style, BORDER) + level + cssOf(style, ["opacity", "visibility"]);
  return { css, borders: NO_SIDES, beside: (box) => copy(pinned(grown(box, borders, isTable ? 0 : 0.5)) + lines) };
}

/** A fieldset's top border runs through the middle of its legend, and is broken there. */
function fieldset(style: CSSStyleDeclaration, legend: Element, space: Space, box: DOMRect): Copy {
  const { x, width, height } = localBox(space, legend.getBoundingClientRect());
  const left = x - box.x - parseFloat(style.borderLeftWidth);
  const floats = styleOf(legend).float !== "none" || /absolute|fixed/.test(styleOf(legend).position);
  const gap = copy(`padding:0;margin-left:${left}px;width:${width}px;height:${height}px`, [], "legend");
  return copy(
    `${pinned(box)}min-width:0;padding:0;border:0;${changedCss(style, SURFACE)}`,
    floats ? [] : [gap],
    "fieldset",
  );
}

/** Plain bars for the scrollbars that take up room. `box` is the element's padding box. */
export function scrollbars(element: Element, box: DOMRect): Copy[] {
  const { clientWidth, clientHeight, scrollWidth, scrollHeight, scrollLeft, scrollTop } = element;
  const [wide, high] = [Math.floor(box.width - clientWidth), Math.floor(box.height - clientHeight)];
  const bars: DOMRect[] = [];
  if (wide > 1 && scrollHeight > clientHeight) {
    const [start, length] = thumb(scrollTop, clientHeight, scrollHeight);
    const x = styleOf(element).direction === "rtl" ? box.left : box.right - wide;
    bars.push(new DOMRect(x + wide / 4, box.y + start, wide / 2, length));
  }
  if (high > 1 && scrollWidth > clientWidth) {
    const [start, length] = thumb(scrollLeft, clientWidth, scrollWidth);
    bars.push(new DOMRect(box.x + start, box.bottom - high * 0.75, length, high / 2));
  }
  return bars.map((bar) => copy(`${pinned(bar)}position:relative;border-radius:8px;background:#888b`));
}

/** A list that starts at its far end counts its scroll position backwards. */
function thumb(scrolled: number, shown: number, whole: number): [start: number, length: number] {
  const offset = scrolled < 0 ? whole - shown + scrolled : scrolled;
  return [(offset / whole) * shown, (shown / whole) * shown];
}
