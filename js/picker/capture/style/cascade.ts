// Which declaration wins each property of an element.
//
// The browser decides. The matching rules are copied, with their layers, weights and priorities, onto a stand-in in a
// shadow root of our own. Each copied declaration sets a custom property to its own number, and the stand-in's computed
// style then names the winners. Marking the app's own rules instead would restyle the whole page, twice.
import { h, lineage, styleOf } from "../../dom.ts";
import { ownStyles } from "../../freeze.ts";
import { shadow } from "../../overlay.ts";
import { type Declaration, declarationsIn, isCustom, normalized, physical } from "./declarations.ts";
import { type Matched, matchesOf } from "./matching.ts";
import type { Rule, RuleList } from "./rule-list.ts";

export interface Match extends Matched {
  /** None for the style attribute. */
  rule?: Rule;
  declarations: Declaration[];
}

export interface Winner {
  match: Match;
  declaration: Declaration;
}

export type State = "now" | "resting";

/** The winners by physical longhand, now and as they would be with no pointer and no focus in the page. */
export interface Cascade extends Record<State, Map<string, Winner>> {
  /** In the order of the sheets. */
  matches: Match[];
}

/** Only the app's rules take part: not the browser's own sheet, a sheet from another origin, or an animation. */
export function cascadeOf(element: Element, { rules, layers }: RuleList, pseudo = ""): Cascade {
  const matches = matchesFor(element, rules, pseudo);
  const now = winnersAmong(matches, "now", element, layers);
  const isCalm = matches.every((match) => match.now.join() === match.resting.join());
  return { matches, now, resting: isCalm ? now : winnersAmong(matches, "resting", element, layers) };
}

/** Sorts rules by which would win a property that all of them declared: each pair is given one to contest. */
export function strongestFirst(matches: Match[], element: Element, { layers }: RuleList): Match[] {
  const entrants = matches.map((match, own) => {
    const names = matches.map((_, other) => `--${Math.min(own, other)}-${Math.max(own, other)}`);
    return { ...match, declarations: names.map((name) => ({ name, value: "", important: false, longhands: [name] })) };
  });
  const winners = [...winnersAmong(entrants, "resting", element, layers).values()];
  const wins = new Map(matches.map((match, at) => [match, winners.filter((one) => one.match === entrants[at]).length]));
  return [...matches].sort((a, b) => wins.get(b)! - wins.get(a)!);
}

function matchesFor(element: Element, rules: Rule[], pseudo: string): Match[] {
  const matches: Match[] = rules.flatMap((rule) => {
    const matched = matchesOf(rule, element, pseudo);
    return matched ? { ...matched, rule, declarations: declarationsIn(rule.source.style.cssText) } : [];
  });
  const inline = ownStyles.has(element) ? ownStyles.get(element) : element.getAttribute("style");
  if (!inline || pseudo) return matches;
  return [...matches, { now: ["*"], resting: ["*"], stirred: ["*"], declarations: declarationsIn(normalized(inline)) }];
}

function winnersAmong(matches: Match[], state: State, element: Element, layers: string[]): Map<string, Winner> {
  const active = matches.filter((match) => match[state].length);
  const rivals = rivalsAmong(active, styleOf(element));
  const winners = new Map([...rivals].map(([property, [first]]) => [property, first!]));
  const contests = [...rivals].filter(([, entrants]) => entrants.length > 1);
  if (!contests.length) return winners;

  const marks = new Map(active.map((match) => [match, ""]));
  for (const [contest, [, entrants]] of contests.entries()) {
    for (const [number, { match, declaration }] of entrants.entries()) {
      marks.set(match, `${marks.get(match)}--c${contest}:${number}${declaration.important ? "!important" : ""};`);
    }
  }
  withStandIn(marks, state, element, layers, (style) => {
    for (const [contest, [property, entrants]] of contests.entries()) {
      winners.set(property, entrants[Number(style.getPropertyValue(`--c${contest}`))]!);
    }
  });
  return winners;
}

/** For each property, the declarations that set it. */
function rivalsAmong(matches: Match[], style: CSSStyleDeclaration): Map<string, Winner[]> {
  const entrants = matches.flatMap((match) => match.declarations.map((declaration) => ({ match, declaration })));
  const propertiesOf = ({ declaration }: Winner) => declaration.longhands.map((name) => physical(name, style));
  const rivals = new Map(entrants.flatMap(propertiesOf).map((property) => [property, [] as Winner[]]));
  const resettable = [...rivals.keys()].filter((name) => !isCustom(name) && !/^(direction|unicode-bidi)$/.test(name));
  for (const entrant of entrants) {
    const properties = entrant.declaration.name === "all" ? resettable : propertiesOf(entrant);
    for (const property of properties) rivals.get(property)!.push(entrant);
  }
  return rivals;
}

function withStandIn(
  marks: Map<Match, string>,
  state: State,
  element: Element,
  layers: string[],
  read: (style: CSSStyleDeclaration) => void,
) {
  const standIn = h("p");
  const copies = layers.map((layer) => `@layer ${layer};`);
  let depth = 0;
  for (const [match, text] of marks) {
    if (!match.rule) {
      standIn.style.cssText = text;
      continue;
    }
    const { layer, scope } = match.rule;
    // :is() weighs as much as its heaviest selector, whichever of them matches.
    let copy = `:is(${match[state].join()},:where(p)){${text}}`;
    if (scope) {
      const distance = distanceTo(scope, element);
      depth = Math.max(depth, distance + 1);
      copy = `@scope (#up${distance}){${copy}}`;
    }
    copies.push(layer ? `@layer ${layer}{${copy}}` : copy);
  }
  let top: Element = standIn;
  for (let distance = 0; distance < depth; distance++) top = h("div", { id: `up${distance}` }, top);

  const sheet = new CSSStyleSheet();
  sheet.replaceSync(copies.join(""));
  const holder = h("div");
  holder.style.display = "none";
  const root = holder.attachShadow({ mode: "closed" });
  root.adoptedStyleSheets = [sheet];
  root.append(top);
  shadow.append(holder);
  read(styleOf(standIn));
  holder.remove();
}

/** Between rules of equal weight, the one whose scope starts nearer wins. */
function distanceTo(scope: string, element: Element): number {
  const line = lineage(element);
  const distance = line.findIndex((node) => node.matches(scope));
  return distance < 0 ? line.length : distance;
}
