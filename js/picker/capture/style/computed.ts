// The element's computed styles.
import { h, styleOf } from "../../dom.ts";
import { shadow } from "../../overlay.ts";
import type { Mask } from "../mask.ts";

const PROPERTIES = `display position z-index box-sizing min-width max-width min-height max-height aspect-ratio margin
  padding overflow flex-direction flex-wrap flex justify-content align-items align-self gap grid-template-columns
  grid-column color background-color background-image border-top border-right border-bottom border-left border-radius
  box-shadow opacity font-family font-size font-weight font-style line-height letter-spacing text-align text-transform
  text-decoration-line white-space text-overflow object-fit cursor pointer-events visibility transform translate
  rotate scale filter backdrop-filter`.split(/\s+/);
const SIDES = ["border-top", "border-right", "border-bottom", "border-left"];

/** The styles that differ from those of a bare element with the same tag. */
export function stylesOf(element: Element, mask: Mask): Record<string, string> {
  // Making a custom element would run the app's code.
  const bare = document.createElementNS(
    element.namespaceURI,
    element.localName.includes("-") ? "span" : element.localName,
  );
  const holder = h("div", {}, bare);
  holder.style.cssText = "all:initial;display:none";
  shadow.append(holder);
  (bare as HTMLElement).style.all = "revert";
  const [computed, defaults] = [styleOf(element), styleOf(bare)];
  const names = [
    ...PROPERTIES,
    ...(computed.position === "static" ? [] : ["inset"]),
    ...(computed.outlineStyle === "none" ? [] : ["outline", "outline-offset"]),
    ...("ownerSVGElement" in element ? ["fill", "stroke", "stroke-width"] : []),
  ];
  const styles: Record<string, string> = {};
  for (const name of names) {
    const value = computed.getPropertyValue(name);
    const usual = defaults.getPropertyValue(name);
    // No border is no border in any colour, and a flex item's "auto" minimum is its default.
    const noBorder = SIDES.includes(name) && value.startsWith("0px") && usual.startsWith("0px");
    const noMinimum = name.startsWith("min-") && value === "auto";
    if (value && value !== usual && !noBorder && !noMinimum) styles[name] = mask.text(value, 200);
  }
  holder.remove();
  if (styles[SIDES[0]!] && SIDES.every((side) => styles[side] === styles[SIDES[0]!])) {
    styles.border = styles[SIDES[0]!]!;
    for (const side of SIDES) delete styles[side];
  }
  return styles;
}
