// Lets code wait for a condition of the panel's own state.
const waiters = new Set<() => void>();

/** Has every waiter look at its condition again. */
export const recheck = () => waiters.forEach((look) => look());

/** Resolves once `check` is true, or after `milliseconds`. Whatever changes the answer must call `recheck`. */
export function within(milliseconds: number, check: () => unknown) {
  return new Promise<void>((resolve) => {
    const timer = setTimeout(end, milliseconds);
    const look = () => check() && end();
    function end() {
      clearTimeout(timer);
      waiters.delete(look);
      resolve();
    }
    waiters.add(look);
    look();
  });
}
