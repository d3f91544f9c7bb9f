// Short, masked renderings of props and state. No getter runs.
import { HIDDEN, type Mask, PRIVATE_NAME } from "./mask.ts";

const MAX_PROPS = 24;
const MAX_ITEMS = 6;
const MAX_DEPTH = 2;
const MAX_STRING = 80;
const MAX_VALUE = 240;
/** State often holds what was typed in a field that is gone, so only words such as "loading" are shown. */
const STATUS_WORD = /^[a-z]{1,12}([A-Z_-][a-z]{1,12})?$/;

interface Reading {
  mask: Mask;
  isState: boolean;
}

export function renderProps(props: unknown, mask: Mask): Record<string, string> | undefined {
  if (typeof props !== "object" || !props) return;
  const names = Object.keys(props).filter((name) => !/^(ref|key|data-aponta-loc|__.*)$/.test(name));
  const entries = names
    .slice(0, MAX_PROPS)
    .map((name) => [mask.text(name, 40), mask.text(member(props, name, { mask, isState: false }, 0), MAX_VALUE)]);
  return entries.length ? Object.fromEntries(entries) : undefined;
}

export function renderState(values: unknown[], mask: Mask): string[] | undefined {
  const state = values.slice(0, MAX_PROPS / 2).map((value) => render(value, { mask, isState: true }, 0));
  return state.length ? state.map((text) => mask.text(text, MAX_VALUE)) : undefined;
}

function member(object: object, name: string, reading: Reading, depth: number): string {
  const property = Object.getOwnPropertyDescriptor(object, name);
  if (property?.get) return "(getter)";
  const harmless = /^(function|boolean|undefined)$/.test(typeof property?.value);
  return PRIVATE_NAME.test(name) && !harmless ? HIDDEN : render(property?.value, reading, depth);
}

function render(value: unknown, reading: Reading, depth: number): string {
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
    if (depth >= MAX_DEPTH) return `Array(${value.length})`;
    const items = Array.from({ length: Math.min(value.length, MAX_ITEMS) }, (_, index) =>
      member(value, String(index), reading, depth + 1),
    );
    return `[${listed(items, value.length)}]`;
  }
  if (Object.hasOwn(value, "$$typeof") || Object.hasOwn(value, "__v_isVNode")) return "<element>";
  const prototype = Object.getPrototypeOf(value);
  // An instance of a class (a node, a URL, a client with its keys) is named and not opened.
  if (prototype && Object.getPrototypeOf(prototype)) {
    const maker = Object.getOwnPropertyDescriptor(prototype, "constructor")?.value;
    return `${Object.getOwnPropertyDescriptor(Object(maker), "name")?.value || "object"}(…)`;
  }
  if (depth >= MAX_DEPTH) return "{…}";
  const names = Object.keys(value);
  const members = names.slice(0, MAX_ITEMS).map((name) => `${name}: ${member(value, name, reading, depth + 1)}`);
  return `{${listed(members, names.length)}}`;
}

const listed = (items: string[], count: number) =>
  [...items, ...(count > items.length ? [`… ${count - items.length} more`] : [])].join(", ");
