// Opening the request box takes the pointer and the focus from the page. Until it closes, the page's :hover and :focus
// rules are made to match the elements that they matched at the pick, so that what is read from it is what the user saw.
import { drawnParentOf } from "../dom.ts";
import { onThaw, type Look, ownStyles } from "../freeze.ts";
import { everyRule } from "./sheets.ts";

/** The attribute that lists the states held on an element. */
export const HELD = "data-aponta-state";

const STATE = /(?<!\\):(hover|focus(?:-visible|-within)?)(?![\w-])/g;
/** A transition shorter than this is a hover effect; a longer one may be a timer of the app's. */
const BRIEF_MS = 1000;

const rewritten = new WeakMap<CSSStyleRule, string>();
let held: Look | undefined;

/** A rule's selector as the app wrote it. */
export const writtenSelector = (rule: CSSStyleRule) => rewritten.get(rule) ?? rule.selectorText;

export function holdStates(look: Look | undefined) {
  if (!look || look === held) return;
  held = look;
  const states = statesOf(look);
  for (const [element, names] of states) {
    element.setAttribute(HELD, names.join(" "));
    onThaw(() => element.removeAttribute(HELD));
  }
  const roots = new Set([...states.keys()].map((element) => element.getRootNode() as Document | ShadowRoot));
  for (const root of roots) {
    for (const rule of everyRule(root)) widen(rule as CSSStyleRule);
    finishTransitions(root);
  }
  holdBrowsersRing(look);
}

/** Runs `read` on the page as it is with no pointer and no focus. Nothing is drawn meanwhile. */
export function withoutHeldStates<T>(read: () => T): T {
  const states = [...document.querySelectorAll(`[${HELD}]`)].map(
    (element) => [element, element.getAttribute(HELD)!] as const,
  );
  const styles = [...ownStyles.keys()].map(
    (element) => [element as HTMLElement, (element as HTMLElement).style.cssText] as const,
  );
  for (const [element] of states) element.removeAttribute(HELD);
  for (const [element] of styles) element.style.cssText = ownStyles.get(element) ?? "";
  finishTransitions(document);
  try {
    return read();
  } finally {
    for (const [element, names] of states) element.setAttribute(HELD, names);
    for (const [element, text] of styles) element.style.cssText = text;
    finishTransitions(document);
  }
}

function statesOf({ hovered, focused, focusVisible }: Look): Map<Element, string[]> {
  const states = new Map<Element, string[]>();
  const add = (element: Element, name: string) => states.set(element, [...(states.get(element) ?? []), name]);
  const withAncestors = (element: Element) => (hasHoveredLabel(element, hovered) ? [element] : drawnLineage(element));
  for (const element of new Set(hovered.flatMap(withAncestors))) add(element, "hover");
  for (const element of drawnLineage(focused)) add(element, "focus-within");
  if (focused) add(focused, "focus");
  if (focused && focusVisible) add(focused, "focus-visible");
  return states;
}

/** A field matches `:hover` while its label does, and that does not pass to the field's ancestors. */
function hasHoveredLabel(element: Element, hovered: Element[]): boolean {
  const labels = (element as HTMLInputElement).labels ?? [];
  return [...labels].some((label) => hovered.includes(label));
}

function drawnLineage(element: Element | undefined): Element[] {
  return element ? [element, ...drawnLineage(drawnParentOf(element))] : [];
}

/** An attribute weighs as much as a pseudo-class and the rule stays where it is, so the cascade is unchanged. */
function widen(rule: CSSStyleRule) {
  const written = rule.selectorText;
  const widened = written?.replace(STATE, `:is($&,[${HELD}~=$1])`);
  if (widened === written) return;
  rewritten.set(rule, written);
  rule.selectorText = widened;
  onThaw(() => {
    rule.selectorText = written;
    rewritten.delete(rule);
  });
}

export function finishTransitions(root: Document | ShadowRoot) {
  for (const animation of root.getAnimations()) {
    const lasts = Number(animation.effect?.getComputedTiming().endTime);
    if ("transitionProperty" in animation && lasts <= BRIEF_MS) animation.finish();
  }
}

/** The default focus ring comes from the browser's own sheet, which a script cannot reach. */
function holdBrowsersRing({ focused, outline }: Look) {
  if (!focused || !outline?.includes("auto")) return;
  const ring = focused.animate({ outline: [outline, outline] }, { fill: "forwards" });
  onThaw(() => ring.cancel());
}
