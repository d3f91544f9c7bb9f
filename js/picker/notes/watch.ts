import { nextChange } from "../capture/refind.ts";

const SHORTEST_REST_MS = 200;
/** A change of route, width or theme may change no node, and one in a shadow root is not heard. */
const LONGEST_WAIT_MS = 1500;
/** The rest after a look is this many times as long as the look, so that a huge page is not slowed down. */
const REST_FACTOR = 10;
const LONGEST_REST_MS = 1000;

function rest(milliseconds: number, wakeUp: AbortSignal) {
  const over = AbortSignal.any([wakeUp, AbortSignal.timeout(Math.round(milliseconds))]);
  return new Promise((resolve) => (over.aborted ? resolve(undefined) : over.addEventListener("abort", resolve)));
}

/** Returns a function that has `look` run now, and after each change of the page for as long as it returns true. */
export function watcher(look: () => Promise<boolean>): () => void {
  let running = false;
  let wakeUp = new AbortController();
  async function run() {
    for (let goesOn = true; goesOn || wakeUp.signal.aborted;) {
      wakeUp = new AbortController();
      const changed = nextChange(AbortSignal.any([wakeUp.signal, AbortSignal.timeout(LONGEST_WAIT_MS)]));
      const began = performance.now();
      // The page may take an element away in the middle of a look.
      goesOn = document.hidden || (await look().catch(() => true));
      await rest(
        Math.min(SHORTEST_REST_MS + REST_FACTOR * (performance.now() - began), LONGEST_REST_MS),
        wakeUp.signal,
      );
      await changed;
    }
    running = false;
  }
  return () => {
    if (running) return wakeUp.abort();
    running = true;
    void run();
  };
}
