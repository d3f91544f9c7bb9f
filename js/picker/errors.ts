// Notes the page's errors. They are put into words later, by code that a page with none never loads.
import type { PageError } from "../protocol.ts";

const MAX_PENDING = 50;
/** An error in a render loop comes by the hundred; the panel hears of them together. */
const BATCH_MS = 100;

export interface Noted {
  values: unknown[];
  at: number;
}

const pending: Noted[] = [];
let build: PageError | undefined;
let anyYet = false;
let listener = () => {};
let timer: number | undefined;

function changed() {
  anyYet = true;
  timer ??= window.setTimeout(() => {
    timer = undefined;
    listener();
  }, BATCH_MS);
}

function note(...values: unknown[]) {
  if (pending.push({ values, at: Date.now() }) > MAX_PENDING) pending.shift();
  changed();
}

export function watchErrors(onChange: () => void) {
  listener = onChange;
  const original = console.error;
  console.error = (...values) => {
    note(...values);
    original.apply(console, values);
  };
  addEventListener("error", (event) => note(event.message));
  addEventListener("unhandledrejection", (event) => note(event.reason));
}

export function buildError(message: string | undefined) {
  if (message === build?.message) return;
  build = message ? { source: "build", message, at: Date.now() } : undefined;
  changed();
}

export const recentErrors = async (): Promise<PageError[]> =>
  anyYet ? (await import("./capture/log.ts")).logErrors(pending.splice(0), build) : [];
