// Reads the places that the stamper left in the page.
import type { Place } from "../../wire.gen.ts";

export const STAMP = "data-aponta-loc";
const SITES = Symbol.for("aponta.sites");

export function parsePlace(text: string | null | undefined, tag: string): Place | undefined {
  const [, file, line, column, written] = /^(.+):(\d+):(\d+)(?: (\S+))?$/s.exec(text ?? "") ?? [];
  return file ? { file, line: Number(line), column: Number(column), tag: written ?? tag } : undefined;
}

export const stampOf = (element: Element) => parsePlace(element.getAttribute(STAMP), element.localName);

/** Where the JSX element with these props is written. Each frame has its own record, so `near` says which to read. */
export function siteOf(props: unknown, near: Element): Place | undefined {
  const view = near.ownerDocument.defaultView as { [SITES]?: WeakMap<object, string> } | null;
  return parsePlace(view?.[SITES]?.get(props as object), "");
}

export const placeText = (place: Place | undefined) => (place ? `${place.file}:${place.line}:${place.column}` : "");
