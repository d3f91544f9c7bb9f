// The data that a React component asks for with TanStack Query or SWR: each hook's key and status.
import { type Fiber, own, stateOf } from "../readers/fiber.ts";
import { MAX_VALUE, type Reading, render } from "./values.ts";

const MAX_KEY_PARTS = 5;

/** TanStack keeps an observer in each hook's state. Its result is a private field, which this method only returns. */
interface Observer {
  getCurrentResult(): unknown;
  /** Only `useQueries` has this. */
  getObservers?(): Observer[];
}

export function isObserver(value: unknown): value is Observer {
  if (!(own(value, "listeners") instanceof Set)) return false;
  const prototype = Object.getPrototypeOf(value);
  // The observer of an infinite query extends the plain one.
  return [prototype, Object.getPrototypeOf(prototype)].some(
    (one) => typeof own(one, "getCurrentResult") === "function",
  );
}

export function queriesOf(fiber: Fiber, reading: Reading): string[] {
  const observers = stateOf(fiber)
    .filter(isObserver)
    .flatMap((observer) => observer.getObservers?.() ?? observer);
  const lines = [...observers.flatMap((observer) => observed(observer, reading)), ...swrHooks(fiber, reading)];
  return lines.map((text) => reading.mask.text(text, MAX_VALUE));
}

function observed(observer: Observer, reading: Reading): string | [] {
  const options = own(observer, "options");
  const result = observer.getCurrentResult();
  const [status, fetchStatus] = [own(result, "status"), own(result, "fetchStatus")];
  if (!own(options, "queryKey")) {
    const key = own(options, "mutationKey");
    return status === "idle" ? [] : `mutation${key ? ` ${keyOf(key, reading)}` : ""}: ${status}`;
  }
  const activity = own(options, "enabled") === false ? "disabled" : fetchStatus !== "idle" && fetchStatus;
  const notes = [status, activity, emptiness(own(result, "data"))].filter(Boolean);
  return `query ${keyOf(own(options, "queryKey"), reading)}: ${notes.join(", ")}`;
}

const emptiness = (data: unknown) => (data === null || (Array.isArray(data) && !data.length)) && "empty";

/** A key starts with the app's own name for the data. The rest may be what the user typed, so it is read as state. */
function keyOf(key: unknown, reading: Reading): string {
  const part = (value: unknown, index: number) =>
    typeof value === "string" && !index
      ? JSON.stringify(reading.mask.path(value, 80))
      : render(value, { ...reading, isState: true }, 0);
  if (!Array.isArray(key)) return part(key, 0);
  const shown = Array.from({ length: Math.min(key.length, MAX_KEY_PARTS) }, (_, index) => own(key, String(index)));
  return `[${shown.map(part).join(", ")}${key.length > shown.length ? ", …" : ""}]`;
}

/** `useSWR` memoizes its snapshot functions on its cache and key, and subscribes with them two hooks later. */
function swrHooks(fiber: Fiber, reading: Reading): string[] {
  const found = [];
  for (let hook = fiber.memoizedState; hook; hook = own(hook, "next")) {
    const held = own(hook, "memoizedState");
    const [getSnapshot, cache, key] = [own(own(held, "0"), "0"), own(own(held, "1"), "0"), own(own(held, "1"), "1")];
    if (!getSnapshot || !(cache instanceof Map) || hook.next?.next?.queue?.getSnapshot !== getSnapshot) continue;
    found.push(key ? cached(key, Map.prototype.get.call(cache, key), reading) : "query null: disabled");
  }
  return found;
}

function cached(key: string, entry: unknown, reading: Reading): string {
  const data = own(entry, "data");
  const status = own(entry, "error") ? "error" : data === undefined ? "pending" : "success";
  const notes = [status, own(entry, "isValidating") && "fetching", emptiness(data)].filter(Boolean);
  // A key that is no string is filed under a hash that spells out its parts, and kept whole in `_k`.
  const original = own(entry, "_k") ?? (/^[@#$]/.test(key) ? {} : key);
  return `query ${keyOf(original, reading)}: ${notes.join(", ")}`;
}
