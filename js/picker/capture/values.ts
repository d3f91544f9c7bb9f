// Short, masked renderings of props and state. No getter runs.
import { own } from "../readers/fiber.ts";
import { siteOf } from "../readers/places.ts";
import { HIDDEN, isScale, type Mask, PRIVATE_NAME } from "./mask.ts";

const MAX_PROPS = 24;
const MAX_STATES = 12;
const MAX_ITEMS = 6;
const MAX_DEPTH = 2;
const MAX_STRING = 80;
export const MAX_VALUE = 240;
/** A list takes no more items once it is this long, so that its count is not cut off. */
const LONG_LIST = 100;
/** State often holds what was typed in a field that is gone, so only words such as "loading" are shown. */
const STATUS_WORD = /^[a-z]{1,12}([A-Z_-][a-z]{1,12})?$/;
const CLOSED = "{…}";
/** Stands for a library's machinery, such as a form's control, a table or a router. */
const INTERNALS = "(internals)";
/** Props that frameworks and styling libraries pass for themselves. */
const PLUMBING = /^(ref|key|ownerState|data-aponta-.*|__.*)$/;
/** By custom, a library's private members. */
const isInternal = (name: string) => /^(_(?!id$)|\$\$)/.test(name);

export interface Reading {
  mask: Mask;
  /** The picked element, whose window has the record of call sites. */
  near: Element;
  isState?: boolean;
}

export function renderProps(props: unknown, reading: Reading): Record<string, string> | undefined {
  if (typeof props !== "object" || !props) return;
  const { mask } = reading;
  const entries = Object.keys(props)
    .filter((name) => !PLUMBING.test(name))
    .slice(0, MAX_PROPS)
    .map((name) => [mask.text(name, 40), mask.text(member(props, name, reading, 0), MAX_VALUE)])
    .filter(([, text]) => text !== INTERNALS);
  return entries.length ? Object.fromEntries(entries) : undefined;
}

/** Leaves out the values that would say nothing. */
export function renderState(values: unknown[], reading: Reading): string[] {
  return values
    .map((value) => render(value, { ...reading, isState: true }, 0))
    .filter((text) => ![CLOSED, INTERNALS, "function"].includes(text))
    .slice(0, MAX_STATES)
    .map((text) => reading.mask.text(text, MAX_VALUE));
}

/** That there is no value gives nothing away, and often says why something is empty or disabled. */
const isHarmless = (value: unknown) =>
  value === null || value === "" || /^(function|boolean|undefined)$/.test(typeof value);

function member(object: object, name: string, reading: Reading, depth: number): string {
  const property = Object.getOwnPropertyDescriptor(object, name);
  if (property?.get) return "(getter)";
  if (typeof property?.value === "number" && isScale(reading.near, name)) return String(property.value);
  return PRIVATE_NAME.test(name) && !isHarmless(property?.value) ? HIDDEN : render(property?.value, reading, depth);
}

export function render(value: unknown, reading: Reading, depth = 0): string {
  const { mask, isState } = reading;
  switch (typeof value) {
    case "string":
      if (value && (mask.typed(value) || (isState && !STATUS_WORD.test(value)))) return HIDDEN;
      return JSON.stringify(mask.text(value, MAX_STRING));
    case "number":
    case "bigint":
      return mask.typed(String(value)) ? HIDDEN : String(value);
    case "function":
      return "function";
    case "object":
      try {
        return value ? renderObject(value, reading, depth) : "null";
      } catch {
        // A revoked proxy, or a window from another origin.
        return "(unreadable)";
      }
    default:
      return String(value);
  }
}

/** The limit on depth also ends cycles. */
function renderObject(value: object, reading: Reading, depth: number): string {
  if (Array.isArray(value)) {
    if (isAtomState(value)) return member(value, "0", reading, depth);
    if (depth >= MAX_DEPTH) return `Array(${value.length})`;
    return `[${listed(value.length, (index) => member(value, String(index), reading, depth + 1))}]`;
  }
  const known = markupOf(value, reading) ?? summaryOf(value, reading, depth);
  if (known) return known;
  const prototype = Object.getPrototypeOf(value);
  // An instance of a class (a node, a URL, a client with its keys) is named and not opened.
  if (prototype && Object.getPrototypeOf(prototype)) {
    const name = own(own(prototype, "constructor"), "name");
    return name && typeof name === "string" ? `${name}(…)` : INTERNALS;
  }
  return depth < MAX_DEPTH ? renderMembers(value, reading, depth) : CLOSED;
}

/** Jotai's hook keeps an atom's value, then the store and the atom. */
const isAtomState = (value: unknown[]) =>
  [own(own(value, "1"), "sub"), own(own(value, "2"), "read")].every((one) => typeof one === "function");

const MANY_INTERNALS = 3;
const MANY_FUNCTIONS = 12;
/** A store keeps a few actions beside its data. */
const SOME_FUNCTIONS = 3;

function renderMembers(value: object, reading: Reading, depth: number): string {
  const all = Object.keys(value);
  const functions = all.slice(0, 200).filter((name) => typeof own(value, name) === "function");
  const hasInternals = all.filter(isInternal).length >= MANY_INTERNALS;
  if (functions.length >= MANY_FUNCTIONS || (functions.length && hasInternals)) return INTERNALS;
  const actions = functions.length >= SOME_FUNCTIONS ? functions : [];
  const names = all.filter((name) => !isInternal(name) && !actions.includes(name));
  const valueOf = (name: string) => member(value, name, reading, depth + 1);
  if (all.length && names.length <= MAX_ITEMS && names.every((name) => valueOf(name) === INTERNALS)) return INTERNALS;
  return `{${listed(names.length, (index) => `${names[index]}: ${valueOf(names[index]!)}`)}}`;
}

function listed(count: number, itemAt: (index: number) => string): string {
  const items: string[] = [];
  while (items.length < Math.min(count, MAX_ITEMS) && items.join().length < LONG_LIST) items.push(itemAt(items.length));
  return [...items, ...(count > items.length ? [`… ${count - items.length} more`] : [])].join(", ");
}

const hasAll = (value: object, ...names: string[]) => names.every((name) => Object.hasOwn(value, name));

/** Libraries' objects of which a small part is worth having. */
function summaryOf(value: object, reading: Reading, depth: number): string | undefined {
  // react-hook-form's state. It keeps a flag up to date only if the app reads it, so a false one may be stale.
  if (hasAll(value, "submitCount", "isSubmitting", "dirtyFields")) {
    const flags = ["isDirty", "isValid", "isSubmitting", "isSubmitted", "disabled"].filter((flag) => own(value, flag));
    const errors = Object.keys(own(value, "errors") ?? {}).slice(0, MAX_ITEMS);
    return `form(${[...flags, errors.length ? `errors in ${errors.join(" ")}` : "no errors"].join(", ")})`;
  }
  // A row of TanStack Table.
  if (hasAll(value, "original", "index", "depth")) return `row(${member(value, "original", reading, depth + 1)})`;
  // A result of TanStack Query.
  if (hasAll(value, "status", "fetchStatus", "refetch")) return `query(${member(value, "status", reading, depth)})`;
  // A theme of MUI's.
  if (hasAll(value, "palette") && Object.hasOwn(Object(own(value, "palette")), "primary")) return INTERNALS;
}

/** A JSX element or a virtual node, by the name of its tag. */
function markupOf(value: object, reading: Reading): string | undefined {
  const isPreacts = hasAll(value, "__k", "type", "props");
  if (!isPreacts && !Object.hasOwn(value, "$$typeof") && !Object.hasOwn(value, "__v_isVNode")) return;
  // What a server component made comes wrapped, to be loaded lazily.
  const payload = own(value, "_payload");
  const loaded = own(payload, "status") === "fulfilled" && own(payload, "value");
  if (Array.isArray(loaded) || own(loaded, "props")) return render(loaded, reading, 1);
  if (!Object.hasOwn(value, "props")) return componentName(value) || "component";
  const written = siteOf(own(value, "props"), reading.near)?.tag;
  return `<${written || componentName(own(value, "type")) || "element"}>`;
}

function componentName(type: unknown): string {
  if (typeof type === "symbol") return type.description === "react.fragment" ? "Fragment" : "";
  if (typeof type === "string" || !type) return String(type ?? "");
  const name = [own(type, "displayName"), own(type, "name"), own(type, "__name")].find(
    (one) => typeof one === "string",
  );
  // Fast Refresh names anonymous components "_c", "_c2" and so on.
  if (name !== undefined) return name.replace(/^_c\d*$/, "");
  // These are what `forwardRef`, `memo` and `lazy` wrap.
  return componentName(own(type, "render") ?? own(type, "type") ?? own(own(type, "_payload"), "value"));
}
