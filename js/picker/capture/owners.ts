// The props, state and queries of the components that own an element.
import type { Frame } from "../../wire.gen.ts";
import { current, type Fiber, fiberOf, isFiber } from "../readers/fiber.ts";
import type { Owner } from "../readers/index.ts";
import { isOwnCode } from "../readers/roots.ts";
import { attempt } from "./attempt.ts";
import { isObserver, queriesOf } from "./queries.ts";
import { type Reading, renderProps, renderState } from "./values.ts";

/** Only the nearest components' values bear on an edit. */
const MAX_WITH_VALUES = 4;
const MAX_WRAPPED_QUERIES = 4;
/** React's tags for a function, a class, `forwardRef` and a plain `memo`. */
const HOLDS_STATE = [0, 1, 11, 15];

/** A query is given at any distance, since the component that fetches a list is seldom the one that draws a cell. */
export function valuesAmong(chain: Owner[], reading: Reading) {
  const fibers = attempt(() => fibersOf(chain, reading.near));
  return (owner: Owner, depth: number): Pick<Frame, "props" | "state"> => {
    const isNear = depth < MAX_WITH_VALUES;
    const { own: fiber, wrappers = [] } = fibers?.get(owner.props) ?? {};
    const plain = () => (owner.state?.() ?? []).filter((value) => !isObserver(value));
    const state = [
      () => (fiber ? queriesOf(fiber, reading) : []),
      () => wrappedQueries(wrappers, reading),
      () => (isNear && !(fiber && isLibrarys(fiber)) ? renderState(plain(), reading) : []),
    ].flatMap((read) => attempt(read) ?? []);
    return {
      props: isNear ? attempt(() => renderProps(owner.props, reading)) : undefined,
      state: state.length ? [...new Set(state)] : undefined,
    };
  };
}

const isLibrarys = (fiber: Fiber) => !isOwnCode({ source: fiber, name: "", code: fiber.type });

/** A page often leaves the fetching to what it wraps its contents in, such as a provider or a library's list. */
function wrappedQueries(wrappers: Fiber[], reading: Reading): string[] {
  const lines = wrappers.flatMap((fiber) => queriesOf(fiber, reading)).filter((line) => !line.endsWith("disabled"));
  const failed = lines.filter((line) => line.includes(": error"));
  return [...new Set([...failed, ...lines])].slice(0, MAX_WRAPPED_QUERIES);
}

interface Fibers {
  own?: Fiber;
  /** The components round the element, innermost first, that this owner made and that are not in the chain. */
  wrappers: Fiber[];
}

/** React's components above the element, filed under the props of the owner that each is or comes from. */
function fibersOf(chain: Owner[], element: Element): Map<unknown, Fibers> {
  const filed = new Map<unknown, Fibers>(chain.map(({ props }) => [props, { wrappers: [] }]));
  const memo = new Map();
  const entryOf = (fiber: Fiber["_debugOwner"]): Fibers | undefined =>
    fiber && isFiber(fiber) ? (filed.get(current(fiber, memo).memoizedProps) ?? entryOf(fiber._debugOwner)) : undefined;
  for (let above = fiberOf(element)?.return; above; above = above.return) {
    const fiber = current(above, memo);
    const entry = filed.get(fiber.memoizedProps);
    if (!HOLDS_STATE.includes(fiber.tag)) continue;
    if (entry) entry.own ??= fiber;
    else entryOf(fiber._debugOwner)?.wrappers.push(fiber);
  }
  return filed;
}
