// The computed styles that a copy takes from its element. None of those that lay out a page is among them.
import { h } from "../../dom.ts";
import { shadow } from "../../overlay.ts";

/** In a group, the names after the first matter only when the first is set. */
const groups = (text: string) => text.split(",").map((group) => group.trim().split(/\s+/));

export const BACKGROUND = groups(`background-color, background-clip,
  background-image background-size background-position background-repeat background-origin background-blend-mode`);
export const BORDER = groups(`border-top, border-right, border-bottom, border-left,
  border-image-source border-image-slice border-image-width border-image-outset border-image-repeat`);
export const EDGE = groups(`border-radius corner-shape, box-shadow,
  outline-style outline-width outline-color outline-offset`);
export const SURFACE = [...BACKGROUND, ...BORDER, ...EDGE];
export const EFFECTS = groups(`opacity, filter, backdrop-filter, mix-blend-mode, isolation, clip-path, clip,
  mask-image mask-size mask-position mask-repeat mask-origin mask-clip mask-composite mask-mode`);

export const TYPE = `font-family font-size font-weight font-style font-stretch font-variant font-feature-settings
  font-variation-settings font-optical-sizing font-kerning font-size-adjust letter-spacing word-spacing color
  -webkit-text-fill-color -webkit-text-stroke-width -webkit-text-stroke-color -webkit-text-security
  -webkit-font-smoothing text-shadow text-transform text-rendering direction writing-mode text-orientation tab-size paint-order visibility`.split(
  /\s+/,
);

export const cssOf = (style: CSSStyleDeclaration, names: string[]) =>
  names.map((name) => `${name}:${style.getPropertyValue(name)};`).join("");

export type Defaults = Map<string, string>;

/** The groups that differ from the defaults. A control keeps its native look only if the others stay unset. */
export function changedCss(style: CSSStyleDeclaration, wanted: string[][], defaults = defaultsOf("div")): string {
  const isChanged = (name: string) => {
    const [value, usual] = [style.getPropertyValue(name), defaults.get(name)!];
    // No border is no border in any colour.
    return value !== usual && !(/^0px [a-z]/.test(value) && /^0px [a-z]/.test(usual));
  };
  return cssOf(style, wanted.filter(([name]) => isChanged(name!)).flat());
}

const known = new Map<string, Defaults>();

/** The styles that the browser gives a tag with these attributes. */
export function defaultsOf(tag: string, attributes: Record<string, string> = {}, scheme = "light"): Defaults {
  const key = JSON.stringify([tag, attributes, scheme]);
  if (known.has(key)) return known.get(key)!;
  const bare = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) bare.setAttribute(name, value);
  const names = [...SURFACE, ...EFFECTS].map(([name]) => name!);
  const defaults = readAlone(bare, scheme, (style) => new Map(names.map((n) => [n, style.getPropertyValue(n)])));
  known.set(key, defaults);
  return defaults;
}

/** The colour that the browser puts behind a page with this `color-scheme`. */
export function canvasColour(scheme: string): string {
  const probe = h("div");
  probe.style.background = "Canvas";
  return readAlone(probe, scheme, (style) => style.backgroundColor);
}

/** An image does not know the user's preference, so "light dark" is resolved to the one in use. */
export const usedScheme = ({ colorScheme }: CSSStyleDeclaration) =>
  canvasColour(colorScheme) === canvasColour("only light") ? "light" : "dark";

/** Reads an element's style where no sheet but the browser's reaches it. */
function readAlone<Result>(element: Element, scheme: string, read: (style: CSSStyleDeclaration) => Result): Result {
  const holder = h("div");
  holder.style.cssText = `all:initial;display:none;color-scheme:${scheme}`;
  holder.attachShadow({ mode: "open" }).append(element);
  shadow.append(holder);
  const result = read(getComputedStyle(element));
  holder.remove();
  return result;
}

export const isClear = (colour: string) => /^rgba\(.*, 0\)$|\/ 0\)$/.test(colour);

/** Stands for what cannot be drawn. */
export const STRIPES = "repeating-linear-gradient(-45deg,#8888 0 2px,#8882 2px 8px)";
