// Where an element's inherited font and colour come from, and where its variables are defined.
import { drawnParentOf, styleOf } from "../../dom.ts";
import { type Cascade, cascadeOf, type State, type Winner } from "./cascade.ts";
import { type Declaration, isCustom } from "./declarations.ts";
import type { Rule, RuleList } from "./rule-list.ts";

/** A declaration that wins on `element`. */
export interface Source extends Winner {
  element: Element;
}

/** The winners of the properties that an element passes on to its children. */
export type WinnersOf = (element: Element) => Map<string, Winner>;

export const TYPE = `color font-family font-size font-weight font-style line-height letter-spacing text-align
  text-transform`.split(/\s+/);

const passesOn = ({ source }: Rule) =>
  [...source.style].some((name) => isCustom(name) || name === "all" || TYPE.includes(name));

/** Each ancestor's cascade is worked out when it is first asked for. */
export function ancestry(
  element: Element,
  own: Cascade,
  listFor: (node: Element) => RuleList,
): Record<State, WinnersOf> {
  const known = new Map([[element, own]]);
  const passing = new Map<RuleList, RuleList>();
  const cascade = (node: Element) => {
    const list = listFor(node);
    if (!passing.has(list)) passing.set(list, { ...list, rules: list.rules.filter(passesOn) });
    if (!known.has(node)) known.set(node, cascadeOf(node, passing.get(list)!));
    return known.get(node)!;
  };
  return { now: (node) => cascade(node).now, resting: (node) => cascade(node).resting };
}

/** The declaration that gives the element this property: its own, or that of the ancestor it inherits from. */
export function sourceOf(property: string, element: Element, winnersOf: WinnersOf): Source | undefined {
  const winner = winnersOf(element).get(property);
  if (winner && !/^(inherit|unset|currentcolor)$/i.test(winner.declaration.value)) return { ...winner, element };
  const parent = drawnParentOf(element);
  if (parent?.ownerDocument !== element.ownerDocument) return;
  if (winner) return sourceOf(property, parent, winnersOf);
  // The browser's own sheet gives a control its font and colour, and it may give the same as the parent has.
  if (!isCustom(property) && element.matches("button,input,select,textarea")) return;
  return isSame(property, styleOf(element), styleOf(parent)) ? sourceOf(property, parent, winnersOf) : undefined;
}

/** A value that differs from the parent's was set by a sheet that we cannot read, such as the browser's. */
function isSame(property: string, own: CSSStyleDeclaration, parent: CSSStyleDeclaration): boolean {
  if (own.getPropertyValue(property) === parent.getPropertyValue(property)) return true;
  // A line height with no unit is inherited as a ratio.
  const ratio = (style: CSSStyleDeclaration) => parseFloat(style.lineHeight) / parseFloat(style.fontSize);
  return property === "line-height" && Math.abs(ratio(own) - ratio(parent)) < 0.01;
}

const MAX_VARIABLES = 60;

/** The definitions of the variables that these declarations use, and of those that the definitions use in turn. */
export function variablesOf(uses: { declaration: Declaration; element: Element }[], winnersOf: WinnersOf): Source[] {
  const found = new Map<Declaration, Source>();
  const pending = [...uses];
  for (const { declaration, element } of pending) {
    for (const [, name] of declaration.value.matchAll(/var\(\s*(--[^\s,)]+)/g)) {
      const source = found.size < MAX_VARIABLES && sourceOf(name!, element, winnersOf);
      if (!source || found.has(source.declaration)) continue;
      found.set(source.declaration, source);
      pending.push(source);
    }
  }
  return [...found.values()];
}
