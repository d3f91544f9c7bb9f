// What declarations come to on an element. They are tried on a stand-in of ours, so the app's own nodes are not touched.
import type { Cascade } from "../capture/style/cascade.ts";
import { isCustom, longhandsOf, physical } from "../capture/style/declarations.ts";
import { drawnParentOf, h, styleOf } from "../dom.ts";
import { shadow } from "../overlay.ts";

export type Values = Record<string, string>;

/** Gives nothing for declarations that use a variable which the element does not have. */
export type Evaluate = (css: string, longhands: string[]) => Values | undefined;

/** What relative values are measured against. */
const CONTEXT = ["font-size", "font-family", "color", "direction", "writing-mode"];
/** A line with no style has no width, and Tailwind 4 defines its variables for these only once a class needs them. */
const LINES = "border-style:solid;outline-style:solid;--tw-border-style:solid;--tw-outline-style:solid;";
const VARIABLE = /var\(\s*(--[\w-]+)\s*(,?)/g;

const copied = (style: CSSStyleDeclaration, names: string[]) =>
  names
    .filter((name) => style.getPropertyValue(name))
    .map((name) => `${name}:${style.getPropertyValue(name)};`)
    .join("");

export const physicalLonghands = (properties: string[], element: Element) => [
  ...new Set(properties.flatMap(longhandsOf).map((name) => physical(name, styleOf(element)))),
];

export function evaluating<T>(element: Element, use: (evaluate: Evaluate) => T): T {
  const own = styleOf(element);
  const inherited = styleOf(drawnParentOf(element) ?? element);
  const standIn = h("span");
  const parent = h("span", {}, standIn);
  const holder = h("span");
  holder.style.display = "none";
  holder.attachShadow({ mode: "closed" }).append(parent);
  const context = copied(own, CONTEXT) + LINES;

  const evaluate: Evaluate = (css, longhands) => {
    const uses = [...css.matchAll(VARIABLE)];
    const names = uses.map(([, name]) => name!);
    parent.style.cssText = copied(inherited, [...CONTEXT, ...longhands]);
    standIn.style.cssText = context + copied(own, names) + css;
    if (uses.some(([, name, fallback]) => !fallback && !standIn.style.getPropertyValue(name!))) return;
    const computed = styleOf(standIn);
    return Object.fromEntries(longhands.map((name) => [name, computed.getPropertyValue(name)]));
  };
  shadow.append(holder);
  try {
    return use(evaluate);
  } finally {
    holder.remove();
  }
}

/** The value that the app's rules give with no pointer or focus in the page, whatever layout or a transition makes of it. */
export function restingValue(element: Element, cascade: Cascade, longhand: string, evaluate: Evaluate): string {
  const winner = cascade.resting.get(longhand);
  const computed = styleOf(element).getPropertyValue(longhand);
  if (!winner) return /^(width|height)$/.test(longhand) ? "auto" : computed;
  const { match, declaration } = winner;
  if (!declaration.value || declaration.value.startsWith("revert") || declaration.name === "all") return computed;
  const needed = match.declarations.filter((one) => one === declaration || (isCustom(one.name) && one.value));
  return evaluate(needed.map(({ name, value }) => `${name}:${value}`).join(";"), [longhand])?.[longhand] ?? computed;
}

const NUMBER = /-?\d*\.?\d+(?:e[+-]?\d+)?/g;
/** Lengths are kept in 64ths of a pixel, and colours in 255ths. */
const LENGTH_ERROR = 0.02;

let canvas: CanvasRenderingContext2D | undefined;
const pixels = new Map<string, number[]>();

function pixelOf(colour: string): number[] {
  canvas ??= h("canvas", { width: 1, height: 1 }).getContext("2d", { willReadFrequently: true })!;
  if (!pixels.has(colour)) {
    canvas.clearRect(0, 0, 1, 1);
    canvas.fillStyle = colour;
    canvas.fillRect(0, 0, 1, 1);
    pixels.set(colour, [...canvas.getImageData(0, 0, 1, 1).data]);
  }
  return pixels.get(colour)!;
}

const isColour = (value: string) => /^(rgba?|hsla?|(ok)?l(ab|ch)|color)\([^()]*\)$/.test(value);

/** Compares computed values. One colour has many spellings, so colours are compared as they are painted. */
export function isSame(a = "", b = ""): boolean {
  if (a === b) return true;
  if (isColour(a) && isColour(b)) return pixelOf(a).join() === pixelOf(b).join();
  if (!a.includes("px") || a.replace(NUMBER, "0") !== b.replace(NUMBER, "0")) return false;
  const others = b.match(NUMBER) ?? [];
  return (a.match(NUMBER) ?? []).every((number, at) => Math.abs(Number(number) - Number(others[at])) < LENGTH_ERROR);
}
