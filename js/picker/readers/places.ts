// Reads the places that the stamper left in the page.
import type { Place } from "../../wire.gen.ts";
import { config } from "../config.ts";

export const STAMP = "data-aponta-loc";
/** Holds the id of the project that made the stamp. A call site starts with that id and "//". */
export const PROJECT = "data-aponta-in";
const SITES = Symbol.for("aponta.sites");
const PLACE = /^(?:(\w+)\/\/)?(.+):(\d+):(\d+)(?: (\S+))?$/s;

let anyProject = false;

/** Another project's place would name an unrelated file in this one, so it is read only for the label. */
export function inAnyProject<T>(read: () => T): T {
  anyProject = true;
  const result = read();
  anyProject = false;
  return result;
}

export const isForeign = (project: string | null | undefined) => !!project && project !== config.id && !anyProject;

export function parsePlace(text: string | null | undefined, tag: string): Place | undefined {
  const [, project, file, line, column, written] = PLACE.exec(text ?? "") ?? [];
  return file && !isForeign(project)
    ? { file, line: Number(line), column: Number(column), tag: written ?? tag }
    : undefined;
}

export const stampOf = (element: Element) =>
  isForeign(element.getAttribute(PROJECT)) ? undefined : parsePlace(element.getAttribute(STAMP), element.localName);

/** Each frame has its own record, so `near` says which to read. */
export function siteTextOf(props: unknown, near: Element): string | undefined {
  const view = near.ownerDocument.defaultView as { [SITES]?: WeakMap<object, string> } | null;
  return view?.[SITES]?.get(props as object);
}

/** Where the JSX element with these props is written. */
export const siteOf = (props: unknown, near: Element) => parsePlace(siteTextOf(props, near), "");

export const placeText = (place: Place | undefined) => (place ? `${place.file}:${place.line}:${place.column}` : "");
