// Which rules match an element: now, at rest, or once the pointer or the focus comes.
import { styleOf } from "../../dom.ts";
import { pathTo, type Rule } from "./rule-list.ts";
import { atRest, loosened, pseudoOf, splitAt, whenStirred, withoutPseudo } from "./selectors.ts";

/** The selectors of a rule's list that match in each state, without their pseudo-element. */
export interface Matched {
  now: string[];
  resting: string[];
  stirred: string[];
}

/** Whether the rule may match the element or an ancestor in the same tree. It spares the closer look most rules. */
export function mayReach({ selectors: { written, held } }: Rule, element: Element): boolean {
  const forms = new Set([held, atRest(written), whenStirred(written)]);
  return [...forms].some((form) => tested(() => element.closest(loosened(form))));
}

/** A sheet can hold selectors that a script may not use, such as those with a namespace. */
function tested(test: () => unknown): boolean {
  try {
    return !!test();
  } catch {
    return false;
  }
}

export function matchesOf(rule: Rule, element: Element, pseudo: string): Matched | undefined {
  const partsOf = (list: string) =>
    splitAt(",", list)
      .filter((part) => pseudoOf(part) === pseudo)
      .map(withoutPseudo);
  const fits = (selector: string) =>
    tested(() => element.matches(loosened(selector))) && (!rule.guards.length || passesGuards(rule, selector, element));
  const written = partsOf(rule.selectors.written);
  const now = partsOf(rule.selectors.held).filter(fits);
  const hasState = atRest(rule.selectors.written) !== rule.selectors.written;
  const resting = hasState ? written.filter((part) => fits(atRest(part))) : now;
  const stirred = hasState ? written.filter((part) => fits(whenStirred(part))) : now;
  return now.length || resting.length || stirred.length ? { now, resting, stirred } : undefined;
}

const PROBE = "--aponta-probe";

/** Asks the browser, with a sheet that marks this one element and is gone before the page can draw or run. */
function passesGuards({ guards }: Rule, selector: string, element: Element): boolean {
  const sheets = (element.getRootNode() as Document | ShadowRoot).adoptedStyleSheets;
  const sheet = new element.ownerDocument.defaultView!.CSSStyleSheet();
  // The end of the text closes every block.
  sheet.replaceSync([...guards, `${selector}:where(${pathTo(element)})`, `${PROBE}:1`].join("{"));
  sheets.push(sheet);
  const passes = !!styleOf(element).getPropertyValue(PROBE);
  sheets.pop();
  return passes;
}
