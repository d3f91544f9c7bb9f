// Whether the page looks dark or light, whatever the system's setting.
import { childrenOf, rectOf, styleOf } from "../dom.ts";
import { colourOf } from "./measure/colour.ts";
import { intersection } from "./visible.ts";

/** A veil, such as a dialog's backdrop, lets more than this through and leaves the page what it is. */
const MIN_OPACITY = 0.9;
/** Backgrounds are near the root, so the search need not go far. */
const MAX_VISITS = 400;
const COLOUR = /\b(rgba?|(ok)?l(ab|ch)|color)\([^()]*\)/g;

/** The last background that is painted over most of the window decides. */
export function colorSchemeOf(): "dark" | "light" {
  let dark = hasDarkCanvas();
  for (const element of backdrops(document.documentElement, { visits: 0 })) dark = isDark(element) ?? dark;
  return dark ? "dark" : "light";
}

/** The colour that the browser paints under a page with no background. */
export function hasDarkCanvas(): boolean {
  const root = document.documentElement;
  const meta = document.querySelector<HTMLMetaElement>("meta[name=color-scheme]");
  const schemes = styleOf(root).colorScheme.replace("normal", meta?.content ?? "");
  const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
  return schemes.includes("dark") && (prefersDark || !schemes.includes("light"));
}

/** The boxes that cover half of the window or more, outermost first. */
function backdrops(element: Element, budget: { visits: number }): Element[] {
  if (budget.visits++ > MAX_VISITS) return [];
  const { display, opacity, visibility } = styleOf(element);
  if (display === "none" || Number(opacity) < MIN_OPACITY) return [];
  const box = rectOf(element);
  const { width, height } = intersection(box, new DOMRect(0, 0, innerWidth, innerHeight));
  // The background of the root or the body fills the window, whatever their size.
  const isRoot = element === document.documentElement || element === document.body;
  const covers = isRoot || width * height >= (innerWidth * innerHeight) / 2;
  // A wrapper of positioned boxes has no height of its own.
  if (!covers && box.height) return [];
  const inner = childrenOf(element).flatMap((child) => backdrops(child, budget));
  return covers && visibility === "visible" ? [element, ...inner] : inner;
}

/** Nothing for an element that paints no background of its own. */
function isDark(element: Element): boolean | undefined {
  const { backgroundImage, backgroundColor, color } = styleOf(element);
  const paint = [backgroundImage.match(COLOUR) ?? [], [backgroundColor]]
    .map(averageOf)
    .find(({ alpha }) => alpha >= MIN_OPACITY);
  if (paint) return paint.lightness < 0.5 !== isInverted(element);
  // We cannot see into an image or a canvas, but light words are chosen for a dark one.
  const isPicture = backgroundImage.includes("url(") || element.localName === "canvas";
  return (isPicture && averageOf([color]).lightness > 0.7 && !isInverted(element.parentElement)) || undefined;
}

function isInverted(element: Element | null): boolean {
  return !!element && /invert\((1|0\.[6-9])/.test(styleOf(element).filter) !== isInverted(element.parentElement);
}

function averageOf(colours: string[]): { lightness: number; alpha: number } {
  const average = { lightness: 0, alpha: 0 };
  for (const colour of colours) {
    const [red, green, blue, alpha] = colourOf(colour);
    average.lightness += (0.299 * red + 0.587 * green + 0.114 * blue) / 255 / colours.length;
    average.alpha += alpha / colours.length;
  }
  return average;
}
