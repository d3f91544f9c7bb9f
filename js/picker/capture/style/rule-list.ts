// The style rules of a document or shadow root in one flat list, each with what its enclosing rules say of it.
import { rulesIn, sheetsOf } from "../sheets.ts";
import { writtenSelector } from "../states.ts";
import { anchored, spelledOut, unnested } from "./selectors.ts";

export interface Rule extends Context {
  selectors: Selectors;
  source: CSSRule & { style: CSSStyleDeclaration };
}

interface Selectors {
  /** For the agent. */
  shown: string;
  /** For matching: as the app wrote it, and as it stands while the pick's hover and focus are held. */
  written: string;
  held: string;
}

interface Context {
  selectors?: Selectors;
  /** The full name of the cascade layer, or "". */
  layer: string;
  /** The enclosing @media and @container texts. */
  conditions: string[];
  /** The enclosing @container and @scope texts, which only the browser can test, and only for a given element. */
  guards: string[];
  /** The selector of the innermost @scope's root. */
  scope?: string;
}

export interface RuleList {
  /** In the order of the sheets. Those under an @media or @supports that does not hold are left out. */
  rules: Rule[];
  /** In the order in which they are declared. */
  layers: string[];
}

/** The rules of a frame belong to another realm, so they are told apart by name. */
const kindOf = (rule: CSSRule) => rule.constructor.name;

export function listRules(root: Document | ShadowRoot): RuleList {
  const view = (root.ownerDocument ?? root).defaultView!;
  const list: RuleList = { rules: [], layers: [] };

  const inLayer = (outer: Context, name: string): Context => {
    const own = name ? name.split(".").map(CSS.escape).join(".") : `unnamed-${list.layers.length}`;
    const layer = outer.layer ? `${outer.layer}.${own}` : own;
    list.layers.push(layer);
    return { ...outer, layer };
  };

  const inMedia = (outer: Context, { mediaText }: MediaList): Context | undefined => {
    if (!mediaText || mediaText === "all") return outer;
    if (view.matchMedia(mediaText).matches) return withCondition(outer, `@media ${mediaText}`);
  };

  const addSheet = (sheet: CSSStyleSheet, outer: Context | undefined) => {
    if (outer) for (const rule of rulesIn(sheet)) add(rule, outer);
  };

  const addImport = ({ styleSheet, media, supportsText, layerName }: CSSImportRule, outer: Context) => {
    const context = (!supportsText || CSS.supports(supportsText)) && inMedia(outer, media);
    if (styleSheet && context) addSheet(styleSheet, layerName === null ? context : inLayer(context, layerName));
  };

  /** What holds inside a rule, or nothing if its contents style no element now. */
  const enter = (rule: CSSRule, outer: Context): Context | undefined => {
    switch (kindOf(rule)) {
      case "CSSStyleRule":
        return { ...outer, selectors: selectorsOf(rule as CSSStyleRule, outer) };
      case "CSSNestedDeclarations":
        return outer;
      case "CSSMediaRule":
        return inMedia(outer, (rule as CSSMediaRule).media);
      case "CSSSupportsRule":
        return CSS.supports((rule as CSSSupportsRule).conditionText) ? outer : undefined;
      case "CSSLayerBlockRule":
        return inLayer(outer, (rule as CSSLayerBlockRule).name);
      case "CSSContainerRule":
        return inContainer(outer, rule as CSSContainerRule);
      case "CSSScopeRule":
        return inScope(outer, rule as CSSScopeRule);
    }
  };

  const add = (rule: CSSRule, outer: Context) => {
    if (kindOf(rule) === "CSSImportRule") return addImport(rule as CSSImportRule, outer);
    for (const name of (rule as CSSLayerStatementRule).nameList ?? []) inLayer(outer, name);
    const context = enter(rule, outer);
    if (!context) return;
    const source = rule as CSSStyleRule;
    const { selectors = SCOPE_ROOT } = context;
    if (source.style?.length) list.rules.push({ ...context, selectors, source });
    for (const inner of source.cssRules ?? []) add(inner, context);
  };

  for (const sheet of sheetsOf(root)) addSheet(sheet, inMedia({ layer: "", conditions: [], guards: [] }, sheet.media));
  return list;
}

/** Declarations that stand directly in an @scope style its root. */
const SCOPE_ROOT: Selectors = { shown: ":scope", written: ":where(:scope)", held: ":where(:scope)" };

function selectorsOf(rule: CSSStyleRule, { selectors: outer, scope }: Context): Selectors {
  const whole = (own: string, parent?: string) => (scope && !outer ? anchored(own) : unnested(own, parent));
  return {
    shown: spelledOut(writtenSelector(rule), outer?.shown),
    written: whole(writtenSelector(rule), outer?.written),
    held: whole(rule.selectorText, outer?.held),
  };
}

const withCondition = (outer: Context, text: string) => ({ ...outer, conditions: [...outer.conditions, text] });

function inContainer(outer: Context, { conditionText }: CSSContainerRule): Context {
  const text = `@container ${conditionText}`;
  return { ...withCondition(outer, text), guards: [...outer.guards, text] };
}

function inScope(outer: Context, { start, end, parentStyleSheet }: CSSScopeRule): Context {
  // With no root of its own, a scope is that of the element that holds the <style>.
  const holder = parentStyleSheet?.ownerNode?.parentElement;
  const scope = start ? unnested(start, outer.selectors?.held) : holder ? pathTo(holder) : ":host";
  const text = `@scope (${scope})${end ? ` to (${end})` : ""}`;
  return { ...outer, selectors: undefined, scope, guards: [...outer.guards, text] };
}

/** A selector for this element alone. */
export function pathTo(element: Element): string {
  if (element === element.ownerDocument.documentElement) return ":root";
  const position = [...element.parentNode!.children].indexOf(element) + 1;
  return `${element.parentElement ? pathTo(element.parentElement) : ":host"} > :nth-child(${position})`;
}
