// The rules that bear on an element, each with what it does there and how much that counts.
import { isField, styleOf } from "../../dom.ts";
import { ancestry, type Source, sourceOf, TYPE, variablesOf, type WinnersOf } from "./ancestry.ts";
import { type Cascade, cascadeOf, type Match, type Winner } from "./cascade.ts";
import { type Declaration, isCustom } from "./declarations.ts";
import { mayReach } from "./matching.ts";
import { isMinor, isTailwinds, withoutPlumbing } from "./plumbing.ts";
import { listRules, type Rule, type RuleList } from "./rule-list.ts";
import { isBare, isGeneric, pseudoOf, splitAt } from "./selectors.ts";

/** From the most telling to the least. */
const RANKS = [
  // It wins but for the pointer or the focus, which the pick itself nearly always brings.
  "resting",
  "stirred",
  "winning",
  "generic",
  "pseudo-element",
  // A rule for every element that is more than a reset.
  "base",
  "variable",
  "inherited",
  "inactive",
  "reset",
  "overridden",
] as const;

export interface Bearing {
  rank: (typeof RANKS)[number];
  /** None for a style attribute. */
  rule?: Rule;
  /** The element that the rule matches. */
  element: Element;
  inForce: Declaration[];
  overridden: Declaration[];
  inactive?: boolean;
}

/** In order of weight. */
export function bearingOn(element: Element): Bearing[] {
  const listFor = ruleLists();
  const list = listFor(element);
  const own = cascadeOf(element, list);
  const pseudos = pseudoElementsOf(element, list.rules).flatMap((pseudo) =>
    styling(element, cascadeOf(element, list, pseudo), pseudo),
  );
  const direct = withoutRepeats([...styling(element, own, ""), ...pseudos].sort(byWeight));

  const { now, resting } = ancestry(element, own, listFor);
  const inherited = inheritedBy(element, now);
  const displaced = inheritedBy(element, resting).filter((one) => !declarationsOf(inherited).has(one.declaration));
  const uses = direct.flatMap(usedBy).map((declaration) => ({ declaration, element }));
  const variables = variablesOf([...uses, ...inherited, ...displaced], now);
  const above = variables.filter((source) => source.element !== element);

  const needed = declarationsOf(variables);
  return [...direct, ...grouped("variable", above, []), ...grouped("inherited", inherited, displaced)]
    .map((bearing) => withoutPlumbing(bearing, needed))
    .filter(({ inForce, overridden }) => inForce.length || overridden.length)
    .sort(byRank);
}

/** Whether rules of this rank shape the element, now or at rest. */
export const decides = (rank: Bearing["rank"]) => !/^(inactive|reset|overridden)$/.test(rank);

const sway = ({ inForce }: Bearing) => inForce.filter((one) => !isCustom(one.name) && !isMinor(one)).length;
const byRank = (a: Bearing, b: Bearing) => RANKS.indexOf(a.rank) - RANKS.indexOf(b.rank);
const byWeight = (a: Bearing, b: Bearing) => byRank(a, b) || sway(b) - sway(a);

const declarationsOf = (winners: Iterable<Winner>) => new Set([...winners].map(({ declaration }) => declaration));

/** The declarations whose variables are worth following. */
function usedBy({ rank, inForce, overridden }: Bearing): Declaration[] {
  const declarations = [...inForce, ...(rank === "resting" ? overridden : [])];
  return rank === "reset" ? [] : declarations.filter((one) => !isCustom(one.name) && !isMinor(one));
}

function inheritedBy(element: Element, winnersOf: WinnersOf): Source[] {
  return typeOf(element)
    .flatMap((property) => sourceOf(property, element, winnersOf) ?? [])
    .filter((source) => source.element !== element && !isReset(source.match, [source.declaration]));
}

/** For each tree, the rules that may match the first element asked about, or its ancestors. */
function ruleLists(): (element: Element) => RuleList {
  const lists = new Map<Node, RuleList>();
  return (element) => {
    const root = element.getRootNode() as Document | ShadowRoot;
    if (!lists.has(root)) {
      const { rules, layers } = listRules(root);
      lists.set(root, { rules: rules.filter((rule) => mayReach(rule, element)), layers: [...new Set(layers)] });
    }
    return lists.get(root)!;
  };
}

/** An element with no words has no font to speak of, but an icon takes the colour. */
function typeOf(element: Element): string[] {
  if (isField(element) || element.textContent.trim()) return TYPE;
  return element.closest("svg") || element.querySelector("svg") ? ["color"] : [];
}

/** The rules that match the element or a pseudo-element of its, the latest first. */
function styling(element: Element, cascade: Cascade, pseudo: string): Bearing[] {
  const [now, resting] = [declarationsOf(cascade.now.values()), declarationsOf(cascade.resting.values())];
  return cascade.matches.toReversed().flatMap((match): Bearing | [] => {
    const { rule, declarations } = match;
    const inactive = !match.now.length;
    const inForce = declarations.filter((declaration) => inactive || now.has(declaration));
    const overridden = declarations.filter((declaration) => !inForce.includes(declaration));
    const rank = rankOf(match, now, resting);
    const resets = rank !== "resting" && isReset(match, inForce.length ? inForce : declarations);
    if (resets || isUniversal(match)) {
      const telling = inForce.filter((declaration) => leavesMark(declaration, styleOf(element)));
      const kind = isReset(match, telling) ? "reset" : "base";
      return pseudo || inactive ? [] : { rank: kind, rule, element, inForce: telling, overridden: [] };
    }
    return { rank: pseudo && decides(rank) ? "pseudo-element" : rank, rule, element, inForce, overridden, inactive };
  });
}

/** Base styles give a style and a colour to the borders and outlines of elements that have none. */
function leavesMark(declaration: Declaration, style: CSSStyleDeclaration): boolean {
  const { name, value } = declaration;
  if (/^border-(color|style)$/.test(name)) return style.borderWidth !== "0px";
  if (name === "outline-color") return style.outlineStyle !== "none";
  return value !== "inherit" && !isTailwinds(declaration);
}

function rankOf(match: Match, now: Set<Declaration>, resting: Set<Declaration>): Bearing["rank"] {
  if (match.declarations.some((declaration) => resting.has(declaration) && !now.has(declaration))) return "resting";
  if (!match.now.length) return "inactive";
  if (!match.declarations.some((declaration) => now.has(declaration))) return "overridden";
  if (!match.resting.length) return "stirred";
  return match.rule && match.now.every(isGeneric) ? "generic" : "winning";
}

const NEUTRAL = /^(0(px)?( solid)?|none|inherit|initial|unset|transparent|1|100%|border-box|button|baseline)$/;

/** A rule for tags that only takes the browser's own styles away. */
const isReset = ({ rule, stirred }: Match, declarations: Declaration[]) =>
  !!rule && !!stirred.length && stirred.every(isBare) && declarations.every(({ value }) => NEUTRAL.test(value));

const isUniversal = ({ rule, now }: Match) =>
  !!rule && !!now.length && now.every((selector) => /^(\*|:where\(\*\))+$/.test(selector));

/** The pseudo-elements that the rules name and that the element has. */
function pseudoElementsOf(element: Element, rules: Rule[]): string[] {
  const named = rules.flatMap(({ selectors }) => splitAt(",", selectors.written).map(pseudoOf));
  return [...new Set(named)].filter((pseudo) => hasPseudoElement(element, pseudo));
}

function hasPseudoElement(element: Element, pseudo: string): boolean {
  if (/^::(before|after)$/.test(pseudo)) return getComputedStyle(element, pseudo).content !== "none";
  if (/^::first-(letter|line)$/.test(pseudo)) return !!element.textContent;
  if (/^::(-webkit-input-)?placeholder$/.test(pseudo)) return element.hasAttribute("placeholder");
  if (/^::-(webkit-slider|moz-range)-[a-z-]+$/.test(pseudo)) return element.matches("input[type=range]");
  if (/^::-webkit-scrollbar[a-z-]*$/.test(pseudo)) return /auto|scroll/.test(styleOf(element).overflow);
  if (pseudo === "::marker") return styleOf(element).display === "list-item";
  if (pseudo === "::file-selector-button") return element.matches("input[type=file]");
  return pseudo === "::backdrop" && element.matches(":modal");
}

/** A rule may match the element and a pseudo-element both, and compilers put a fallback before a rule. */
function withoutRepeats(bearings: Bearing[]): Bearing[] {
  const repeats = (later: Bearing, earlier: Bearing) => later.rule === earlier.rule || isFallback(later, earlier);
  return bearings.filter((bearing, index) => !bearings.slice(0, index).some((earlier) => repeats(bearing, earlier)));
}

function isFallback(one: Bearing, other: Bearing): boolean {
  const heading = ({ rule }: Bearing) => `${rule?.conditions} ${rule?.guards} ${rule?.selectors.shown}`;
  const names = ({ inForce, overridden }: Bearing) => [...inForce, ...overridden].map(({ name }) => name);
  if (decides(one.rank) || one.rule?.source.parentStyleSheet !== other.rule?.source.parentStyleSheet) return false;
  return heading(one) === heading(other) && names(one).every((name) => names(other).includes(name));
}

function grouped(rank: Bearing["rank"], inForce: Source[], overridden: Source[]): Bearing[] {
  const matches = new Map([...overridden, ...inForce].map(({ match, element }) => [match, element]));
  return [...matches].map(([match, element]) => {
    const among = (sources: Source[]) => [...declarationsOf(sources.filter((source) => source.match === match))];
    return { rank, rule: match.rule, element, inForce: among(inForce), overridden: among(overridden) };
  });
}
