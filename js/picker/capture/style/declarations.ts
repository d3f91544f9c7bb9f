// A rule's declarations, and the properties that each one competes for.
import { splitAt } from "./selectors.ts";

export interface Declaration {
  /** As written: `margin`, not its four sides. */
  name: string;
  value: string;
  important: boolean;
  longhands: string[];
}

export const isCustom = (name: string) => name.startsWith("--");

const scratch = document.createElement("div").style;
const expansions = new Map<string, string[]>();

export function longhandsOf(name: string): string[] {
  if (isCustom(name) || name === "all") return [name];
  if (!expansions.has(name)) {
    scratch.cssText = `${name}: initial`;
    expansions.set(name, [...scratch]);
  }
  return expansions.get(name)!;
}

/** A style attribute's text, as the browser understands it. */
export function normalized(text: string): string {
  scratch.cssText = text;
  return scratch.cssText;
}

export function declarationsIn(cssText: string): Declaration[] {
  const declarations: Declaration[] = [];
  for (const text of splitAt(";", cssText)) {
    const [, name = "", value = "", priority] = /^(.*?):\s*(.*?)\s*(!important)?$/s.exec(text) ?? [];
    const declaration = { name, value, important: !!priority, longhands: longhandsOf(name) };
    const last = declarations.at(-1);
    if (last && isRemnant(last) && isRemnant(declaration) && sharedStart(last.name, name)) {
      last.name = sharedStart(last.name, name);
      last.longhands = [...last.longhands, ...declaration.longhands];
    } else {
      declarations.push(declaration);
    }
  }
  return declarations;
}

/** When a rule overrides part of its own shorthand that holds a `var()`, the browser gives the rest with no values. */
const isRemnant = ({ name, value }: Declaration) => !value && !isCustom(name);

function sharedStart(one: string, other: string): string {
  const words = one.split("-");
  const differs = other.split("-").findIndex((word, index) => word !== words[index]);
  return differs < 0 ? other : words.slice(0, differs).join("-");
}

const OPPOSITE: Record<string, string> = { top: "bottom", bottom: "top", left: "right", right: "left" };

/** The physical property that a logical one stands for, on an element with this style. */
export function physical(name: string, style: CSSStyleDeclaration): string {
  if (isCustom(name) || !/block|inline|start|end/.test(name)) return name;
  const { writingMode, direction } = style;
  const horizontal = writingMode === "horizontal-tb";
  const lineStart = horizontal ? "left" : writingMode === "sideways-lr" ? "bottom" : "top";
  const starts: Record<string, string> = {
    block: horizontal ? "top" : writingMode.endsWith("rl") ? "right" : "left",
    inline: direction === "rtl" ? OPPOSITE[lineStart]! : lineStart,
  };
  const side = (axis: string, edge: string) => (edge === "start" ? starts[axis]! : OPPOSITE[starts[axis]!]!);
  const isAcross = (axis: string) => (axis === "inline") === horizontal;
  const corner = (block: string, inline: string) => (horizontal ? `${block}-${inline}` : `${inline}-${block}`);
  return name
    .replace(/(?:^inset-)?(block|inline)-(start|end)/, (_, axis, edge) => side(axis, edge))
    .replace(/(start|end)-(start|end)/, (_, block, inline) => corner(side("block", block), side("inline", inline)))
    .replace(/(block|inline)-size/, (_, axis) => (isAcross(axis) ? "width" : "height"))
    .replace(/(?<=^over.*-)(block|inline)$/, (axis) => (isAcross(axis) ? "x" : "y"));
}
