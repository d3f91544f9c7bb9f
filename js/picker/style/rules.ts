// The rules that match an element, as the daemon needs them to choose where to write.
import type { StyleMatch, StyleWin } from "../../wire.gen.ts";
import { type Cascade, type Match, strongestFirst } from "../capture/style/cascade.ts";
import { fileOf } from "../capture/style/files.ts";
import { listRules, type Rule, type RuleList } from "../capture/style/rule-list.ts";
import { loosened } from "../capture/style/selectors.ts";
import { attempt } from "../capture/attempt.ts";
import type { Kin } from "./kin.ts";

const MAX_DECLARATIONS = 40;

export const rulesFor = (element: Element) => listRules(element.getRootNode() as Document | ShadowRoot);

/** The longest of the element's classes that a rule names: a utility's selector may also name `.group` or `.dark`. */
export function classIn({ rule }: Match, element: Element): string {
  const selector = rule?.selectors.written ?? "";
  const isNamed = (name: string) =>
    selector
      .split(`.${CSS.escape(name)}`)
      .slice(1)
      .some((rest) => !/^[\w\\-]/.test(rest));
  return [...element.classList].filter(isNamed).sort((a, b) => b.length - a.length)[0] ?? "";
}

export function matchedBy({ rule }: Match, element: Element): Element[] {
  const root = element.getRootNode() as ParentNode;
  return (rule && attempt(() => [...root.querySelectorAll(loosened(rule.selectors.written))])) ?? [element];
}

export interface Ranked {
  match: Match;
  heavy: boolean;
  wins: StyleWin[];
}

/** Strongest first, each with what it wins of the longhands, and whether it would beat a new utility class. */
export function ranked(element: Element, list: RuleList, cascade: Cascade, longhands: string[]): Ranked[] {
  const winsOf = (match: Match): StyleWin[] =>
    match.declarations.flatMap((declaration) => {
      const won = longhands.filter((name) => cascade.resting.get(name)?.declaration === declaration);
      return won.length ? { ...declaration, longhands: won } : [];
    });
  const layer = list.layers.find((name) => /(^|\.)utilities$/.test(name)) ?? "";
  const utility: Match = { now: [], resting: [".a"], stirred: [], declarations: [], rule: { layer } as Rule };
  const resting = cascade.matches.filter((match) => match.resting.length);
  const sorted = strongestFirst([...resting, utility], element, list);
  return sorted
    .map((match, at) => ({ match, heavy: at < sorted.indexOf(utility), wins: winsOf(match) }))
    .filter(({ match }) => match !== utility);
}

export async function onWire({ match, heavy, wins }: Ranked, element: Element, kin: Kin): Promise<StyleMatch> {
  const { rule, declarations } = match;
  const matched = matchedBy(match, element);
  return {
    selector: rule?.selectors.shown ?? "",
    sheet: rule && (await fileOf(rule)),
    condition: rule?.conditions.join(" ") || undefined,
    properties: declarations.slice(0, MAX_DECLARATIONS).map(({ name, value }) => `${name}: ${value.slice(0, 160)}`),
    class: classIn(match, element),
    wins,
    heavy,
    strangers: matched.filter((other) => !kin.ofTag.has(other)).length,
    elsewhere: matched.filter((other) => !kin.ofUse.has(other)).length,
  };
}
