// The few styles by which an agent can tell whether its edit took.
import type { Mask } from "../capture/mask.ts";
import { colourOf, hexOf } from "../capture/measure/colour.ts";
import { styleOf } from "../dom.ts";

/** A part has these only where they differ from those of the line that it is under. */
const INHERITED = ["color", "font-size", "font-weight", "font-style", "text-align", "text-transform"];
const OWN = "background-color background-image padding margin gap border border-radius opacity position display".split(
  " ",
);
const UNREMARKABLE = /^(|none|normal|start|static|0px|0px [a-z]+ .*|1|400|block|inline.*|list-item|table.*|#0{8})$/;
const COLOUR = /\b(rgba?|(ok)?l(ab|ch)|color)\([^()]*\)/g;

const shorten = (value: string) =>
  value
    .replace(COLOUR, (colour) => hexOf(colourOf(colour)))
    .replace(/\d+\.\d{2,}(e\+\d+)?/g, (number) => String(Math.min(9999, Math.round(10 * Number(number)) / 10)));

export function stylesThatMatter(element: Element, outer: Element | undefined, mask: Mask): string[] {
  const own = styleOf(element);
  const round = outer && styleOf(outer);
  const differs = (name: string) => own.getPropertyValue(name) !== round?.getPropertyValue(name);
  const isFlex = own.display.includes("flex");
  return [...INHERITED.filter(differs), ...OWN, ...(isFlex ? ["flex-direction"] : [])].flatMap((name) => {
    const value = shorten(own.getPropertyValue(name));
    const isUsual = (UNREMARKABLE.test(value) && !(round && INHERITED.includes(name))) || value === "row";
    return isUsual ? [] : `${name.replace("background-color", "background")}:${mask.text(value, 48)}`;
  });
}
