// Puts what the page logged into words.
import { attempt } from "./attempt.ts";
import { t } from "./strings.ts";

export interface StackFrame {
  url: string;
  line: number;
  column: number;
}

interface Words {
  /** What the error is known by. React and routers each log the same Error with words of their own round it. */
  words: string;
  /** All of it, as the console shows it. */
  line: string;
  stack?: StackFrame[];
  onlyIfBlank?: boolean;
}

// oxlint-disable-next-line no-control-regex -- a colour code starts with an escape
export const withoutColours = (text: string) => text.replace(/\x1b\[[\d;]*[A-Za-z]/g, "");

export function wordsOfLogged(values: unknown[]): Words {
  const [first] = values;
  if (first instanceof Element) return wordsOfUnloaded(first);
  const line = withoutColours(format(values));
  const error = values.find((value) => value instanceof Error);
  if (!error) return { words: line, line };
  return { words: withoutColours(wordsOf(error)), line, stack: framesOf(error) };
}

/** Images and other sites' scripts fail to load in healthy pages too. */
function wordsOfUnloaded(element: Element): Words {
  const isOwnScript = element instanceof HTMLScriptElement && element.src.startsWith(`${location.origin}/`);
  const words = isOwnScript ? t("picked.notLoaded", new URL(element.src).pathname) : "";
  return { words, line: words, onlyIfBlank: true };
}

const ownValue = (value: object, name: string): unknown => Object.getOwnPropertyDescriptor(value, name)?.value;

function nameOf(error: object | null): string {
  const name = error && ownValue(error, "name");
  return typeof name === "string" ? name : error ? nameOf(Object.getPrototypeOf(error)) : "Error";
}

/** Objects are left out: they may hold anything, and reading them could run the app's getters. */
function wordsOf(value: unknown): string {
  if (value instanceof DOMException) return value.message;
  if (value instanceof Error) return `${nameOf(value)}: ${wordsOf(ownValue(value, "message") ?? "")}`;
  return Object(value) === value ? "{…}" : String(value);
}

/** Fills in the first value's placeholders, as the console does. */
function format(values: unknown[]): string {
  const [first = "", ...rest] = values.map(wordsOf);
  const filled = first.replace(/%[sdifoOc]/g, (mark) => {
    const value = rest.shift() ?? "";
    return mark === "%c" ? "" : value;
  });
  return [filled, ...rest].join(" ").trim();
}

/** Chromium and the other browsers write frames differently. */
const FRAME = /^(?:\s*at (?:async )?(?:.*? \()?|[^@\s]*@)(.+):(\d+):(\d+)\)?$/gm;

function framesOf(error: Error): StackFrame[] {
  const frames = [...(attempt(() => String(error.stack)) ?? "").matchAll(FRAME)];
  return frames.map(([, url, line, column]) => ({ url: url!, line: Number(line), column: Number(column) }));
}
