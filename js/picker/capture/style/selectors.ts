// Takes selectors and declaration lists apart, as the browser serializes them.

const TOKEN = /\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[()[\]{},;]/gs;

/** Splits at the separators that are outside brackets and strings. */
export function splitAt(separator: "," | ";", text: string): string[] {
  const parts: string[] = [];
  let depth = 0;
  let start = 0;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if ("([{".includes(token)) depth++;
    if (")]}".includes(token)) depth--;
    if (token !== separator || depth) continue;
    parts.push(text.slice(start, index));
    start = index + 1;
  }
  return [...parts, text.slice(start)].map((part) => part.trim()).filter(Boolean);
}

const NESTING = /(?<!\\)&/g;

/** A nested selector, standing alone. It matches and weighs as the nested one does. */
export function unnested(selector: string, outer: string | undefined): string {
  if (!outer) return selector;
  // The nesting selector cannot stand for a pseudo-element.
  const parents = splitAt(",", outer).filter((parent) => !pseudoOf(parent));
  return selector.replace(NESTING, () => `:is(${parents.join()})`);
}

const SCOPE_ROOT = /(?<!\\)(&|:scope(?![\w-]))/g;

/** A selector that stands directly in an @scope, with the root that it implies. */
export const anchored = (selector: string) =>
  splitAt(",", selector)
    .map((part) => (part.search(SCOPE_ROOT) < 0 ? `:where(:scope) ${part}` : part))
    .join();

/** A nested selector as a preprocessor would spell it out. */
export function spelledOut(selector: string, outer: string | undefined): string {
  if (!outer) return selector;
  const within = (parent: string) => selector.replace(NESTING, () => parent);
  return splitAt(",", outer).map(within).join(", ");
}

const STATE = /(?<!\\):(hover|focus(-visible|-within)?|active)(?![\w-])/g;
const WANTED_STATE = new RegExp(`(?<!:not\\()${STATE.source}`, "g");

/** The selector as it would match with no pointer and no focus in the page. */
export const atRest = (selector: string) => selector.replace(STATE, ":not(*)");

/** The selector as it would match once the pointer or the focus came. */
export const whenStirred = (selector: string) => selector.replace(WANTED_STATE, ":is(*)");

const PSEUDO_ELEMENT = /(?<!\\)::[\w-]+/g;

/** The pseudo-element that one selector of a list ends in, or "". */
export function pseudoOf(selector: string): string {
  const start = selector.search(PSEUDO_ELEMENT);
  return start < 0 ? "" : selector.slice(start);
}

/** One selector of a list, for the element that its pseudo-element belongs to. */
export function withoutPseudo(selector: string): string {
  const pseudo = pseudoOf(selector);
  return pseudo ? `${selector.slice(0, -pseudo.length)}:where(*)` : selector;
}

/** A selector that `Element.matches` can test, and that matches at least what the given one does. */
export const loosened = (selector: string) => selector.replace(PSEUDO_ELEMENT, ":is(*)").replace(SCOPE_ROOT, ":is(*)");

/** Whether the selector is for every element of some tags, wherever they are and in whatever state. */
export const isBare = (selector: string) =>
  isGeneric(selector) && /^[\w*-]*(\[[^\]]*\])?(:where\(.*\))?$/.test(selector);

/** Whether the selector picks by tag names alone, with no class, id or attribute but `type`. */
export const isGeneric = (selector: string) => !/[.#]|\[(?!type=)/.test(selector.replace(/:not\([^()]*\)/g, ""));
