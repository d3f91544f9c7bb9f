// The page's recent errors, in masked words.
import type { PageError } from "../../protocol.ts";
import type { Noted } from "../errors.ts";
import { masker } from "./mask.ts";

const MAX_ERRORS = 10;
const MAX_LENGTH = 2000;

let logged: PageError[] = [];

/** Objects are left out: they may hold anything, and reading them could run the app's getters. */
function wordsOf(value: unknown): string {
  if (value instanceof DOMException) return value.message;
  if (value instanceof Error) return `Error: ${wordsOf(Object.getOwnPropertyDescriptor(value, "message")?.value)}`;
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

/** Each error is masked once, as it comes, so it stays hidden after the field that held a value is cleared. */
export function logErrors(noted: Noted[], build: PageError | undefined): PageError[] {
  const mask = masker();
  for (const { values, at } of noted) {
    const message = mask.text(format(values), MAX_LENGTH);
    if (!message) continue;
    logged = logged.filter((error) => error.message !== message).slice(1 - MAX_ERRORS);
    logged.push({ source: "console", message, at });
  }
  return build ? [...logged, { ...build, message: mask.text(build.message, MAX_LENGTH) }] : logged;
}
