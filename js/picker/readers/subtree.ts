// Searches of a fiber's subtree, which the reads of one moment share.
import type { Fiber } from "./fiber.ts";

export function* subtreeOf(fiber: Fiber): Generator<Fiber> {
  yield fiber;
  for (let child = fiber.child; child; child = child.sibling) yield* subtreeOf(child);
}

/** Works out one fact about a fiber, once for all the reads that share `memo`. */
export function once<T>(memo: Map<unknown, unknown>, fiber: Fiber, work: (fiber: Fiber) => T): T {
  if (!memo.has(work)) memo.set(work, new Map());
  const results = memo.get(work) as Map<Fiber, T>;
  if (!results.has(fiber)) results.set(fiber, work(fiber));
  return results.get(fiber)!;
}
