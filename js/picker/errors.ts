// Remembers the page's recent errors.
import type { PageError } from "../protocol.ts";

const MAX_ERRORS = 10;
const MAX_LENGTH = 2000;
/** An error in a render loop comes by the hundred; the panel hears of them together. */
const BATCH_MS = 100;

let logged: PageError[] = [];
let build: PageError | undefined;
let changed = () => {};

export function watchErrors(listener: () => void) {
  let timer: number | undefined;
  changed = () => {
    timer ??= window.setTimeout(() => {
      timer = undefined;
      listener();
    }, BATCH_MS);
  };
  const original = console.error;
  console.error = (...values) => {
    record(values);
    original.apply(console, values);
  };
  addEventListener("error", (event) => record([event.message]));
  addEventListener("unhandledrejection", (event) => record([event.reason]));
}

/** Objects are left out: they may hold anything, and reading them could run the app's getters. */
function wordsOf(value: unknown): string {
  if (value instanceof DOMException) return value.message;
  if (value instanceof Error) return `Error: ${wordsOf(Object.getOwnPropertyDescriptor(value, "message")?.value)}`;
  return Object(value) === value ? "{…}" : String(value);
}

function record(values: unknown[]) {
  const [format = "", ...rest] = values.map(wordsOf);
  const filled = format.replace(/%[sdifoOc]/g, (mark) => (mark === "%c" ? (rest.shift(), "") : (rest.shift() ?? "")));
  const message = [filled, ...rest].join(" ").trim().slice(0, MAX_LENGTH * 2);
  if (!message) return;
  logged = logged.filter((error) => error.message !== message).slice(1 - MAX_ERRORS);
  logged.push({ source: "console", message, at: Date.now() });
  changed();
}

export function buildError(message: string | undefined) {
  if (message === build?.message) return;
  build = message ? { source: "build", message, at: Date.now() } : undefined;
  changed();
}

/** What was hidden once stays hidden, even after the field that held it is cleared. */
export async function recentErrors(): Promise<PageError[]> {
  if (!build && !logged.length) return [];
  const mask = (await import("./capture/mask.ts")).masker();
  const errors = build ? [...logged, build] : logged;
  for (const error of logged) error.message = mask.text(error.message);
  return errors.map((error) => ({ ...error, message: mask.text(error.message, MAX_LENGTH) }));
}
