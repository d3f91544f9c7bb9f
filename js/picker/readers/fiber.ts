// React's development tree, read and never written.

export interface Fiber {
  tag: number;
  key: string | null;
  index: number;
  type: any;
  elementType: unknown;
  stateNode: any;
  memoizedProps: any;
  memoizedState: any;
  return: Fiber | null;
  child: Fiber | null;
  sibling: Fiber | null;
  alternate: Fiber | null;
  _debugOwner?: Fiber | ServerOwner | null;
  _debugInfo?: unknown[] | null;
}

/** A server component leaves no fiber, only this note. */
export interface ServerOwner {
  name: string;
  key?: string | null;
  props?: unknown;
  owner?: ServerOwner | null;
  debugStack?: Error | null;
}

export interface JsxElement {
  type: unknown;
  key: string | null;
  props: Record<string, unknown>;
  _owner?: Fiber | ServerOwner | null;
  _debugStack?: Error | null;
}

const CLASS = 1;
export const PORTAL = 4;
const FRAGMENT = 7;
const PROVIDER = 10;
const MEMO = 14;
const SIMPLE_MEMO = 15;
/** Through how many of its owners a cloned element may have been handed down. */
const MAX_HOPS = 8;
/** A longer array in a prop is data, not JSX. */
const MAX_ITEMS = 20_000;

export const isFiber = (owner: Fiber | ServerOwner): owner is Fiber => "tag" in owner;
export const isHost = (fiber: Fiber) => typeof fiber.type === "string";

export function fiberOf(element: Element): Fiber | undefined {
  const key = Object.keys(element).find((name) => name.startsWith("__reactFiber$"));
  return key ? (element as unknown as Record<string, Fiber>)[key] : undefined;
}

/** Each fiber has a twin, and links may lead to either. Only the way down from the root finds the one on screen. */
export function current(fiber: Fiber, memo: Map<unknown, unknown>): Fiber {
  if (!fiber.return) return fiber.stateNode?.current ?? fiber;
  if (fiber.alternate && !memo.has(fiber)) {
    for (let child = current(fiber.return, memo).child; child; child = child.sibling) {
      memo.set(child, child).set(child.alternate, child);
    }
  }
  return (memo.get(fiber) as Fiber | undefined) ?? fiber;
}

/** An own value, without running a getter. */
export const own = (object: unknown, key: string) => Object.getOwnPropertyDescriptor(Object(object), key)?.value;

/** `memo` and Emotion's `css` prop put a fiber round the component; that one has the written element's props. */
export function isWrapper(fiber: Fiber | null): fiber is Fiber {
  return fiber?.tag === MEMO || !!own(fiber?.memoizedProps, "__EMOTION_TYPE_PLEASE_DO_NOT_USE__");
}

/** The JSX elements in a prop's value. Those that came from a server may be wrapped as lazy values. */
export function elementsIn(value: any, depth = 0): JsxElement[] {
  if (typeof value !== "object" || !value || depth > 4) return [];
  if (Array.isArray(value)) return value.slice(0, MAX_ITEMS).flatMap((item) => elementsIn(item, depth + 1));
  if (!own(value, "$$typeof")) return [];
  if (value._payload) return value._payload.status === "fulfilled" ? elementsIn(value._payload.value, depth + 1) : [];
  return value.props ? [value] : [];
}

/** The elements in a fiber's props, filed under their `children`, which a clone shares with its original. */
function elementsGivenTo(fiber: Fiber, memo: Map<unknown, unknown>): Map<unknown, JsxElement[]> | undefined {
  const props = fiber.memoizedProps;
  if (typeof props !== "object" || !props) return;
  if (!memo.has(props)) {
    const values = fiber.tag === FRAGMENT ? [props] : Object.keys(props).map((key) => own(props, key));
    const filed = new Map<unknown, JsxElement[]>();
    for (const element of elementsIn(values)) {
      const { children } = element.props;
      if (!filed.get(children)?.push(element)) filed.set(children, [element]);
    }
    memo.set(props, filed);
  }
  return memo.get(props) as Map<unknown, JsxElement[]>;
}

/** A memoized component that skipped a render keeps its old props, and so its old place; its parent has the new. */
export function skippedElement(fiber: Fiber, memo: Map<unknown, unknown>): JsxElement | undefined {
  if (fiber.tag !== SIMPLE_MEMO) return;
  const parent = current(fiber.return!, memo);
  if (parent.tag !== FRAGMENT && !isHost(parent)) return;
  const children = parent.tag === FRAGMENT ? parent.memoizedProps : parent.memoizedProps.children;
  const element = Array.isArray(children) ? children[fiber.index] : children;
  return element?.type === fiber.elementType && element.key === fiber.key ? element : undefined;
}

/** A fragment's fiber keeps its children and not its props, so its element is looked up in its parent. */
export function fragmentElement(fiber: Fiber, memo: Map<unknown, unknown>): JsxElement | undefined {
  if (fiber.tag !== FRAGMENT) return;
  const given = elementsGivenTo(current(fiber.return!, memo), memo)?.get(fiber.memoizedProps);
  return given?.find((element) => element.key === fiber.key);
}

/** Libraries that clone an element replace or merge these props, and pass the others on. */
const MERGED = /^(on[A-Z]|className$|style$|ref$)/;

/** Whether `props` can be those of a clone of the element. A library may also fill in a prop, or take one away. */
function passesOn(element: JsxElement, props: unknown): boolean {
  return Object.keys(element.props).every((key) => {
    const [given, got] = [own(element.props, key), own(props, key)];
    const takenAway = got === undefined && key in (props as object);
    return MERGED.test(key) || given === undefined || takenAway || Object.is(given, got);
  });
}

/**
 * The element that a fiber was made from: the very one, or the only one that the fiber can be a clone of. Clones of
 * clones occur, so the outermost match is the one that was written.
 *
 * A clone keeps its original's owner, and then the original is in the props of an ancestor below that owner. A clone
 * that is given a ref is owned by the component that made it, which got the original from its own owners.
 */
export function writtenElement(fiber: Fiber, memo: Map<unknown, unknown>): JsxElement | undefined {
  const { memoizedProps: props, _debugOwner: owner } = fiber;
  let found: JsxElement | undefined;
  // From React 19.1, a clone shares its original's stack.
  const isOriginal = (element: JsxElement) =>
    element.type === fiber.elementType &&
    (found?._debugStack ? found._debugStack === element._debugStack : passesOn(element, props));
  let holder: Fiber["_debugOwner"] = fiber.return;
  for (let hops = 0; holder && isFiber(holder) && hops < MAX_HOPS; holder = hops ? holder._debugOwner : holder.return) {
    const given = elementsGivenTo(current(holder, memo), memo)?.get(props.children) ?? [];
    const same = given.find((element) => element.props === props);
    // A tag or a fragment shows its children as they are, so only a component can have cloned them.
    const passive = isHost(holder) || holder.tag === FRAGMENT;
    const originals = same ? [same] : passive ? [] : given.filter(isOriginal);
    if (originals.length === 1) found = originals[0];
    if (hops || (owner && (holder === owner || holder.alternate === owner))) hops++;
  }
  return found;
}

/** An element made at module level has no owner. The component that put it on the page stands in. */
export function mounterOf(fiber: Fiber): Fiber["_debugOwner"] {
  for (let parent = fiber.return; parent?.return; parent = parent.return) {
    // Routes and the app's root are made there too, and what provides for them says nothing about their elements.
    if (parent.tag === PROVIDER && !isHost(fiber)) return;
    const isComponent = typeof (parent.type?.render ?? parent.type) === "function";
    const mounter = isHost(parent) ? parent._debugOwner : isComponent && !parent.memoizedProps.children && parent;
    if (mounter) return mounter;
  }
}

/** Whether the fiber draws anything; with `inPlace`, anything but through a portal. */
export function hasHost(fiber: Fiber, inPlace = false): boolean {
  if (inPlace && fiber.tag === PORTAL) return false;
  if (isHost(fiber) || typeof fiber.memoizedProps === "string") return true;
  for (let child = fiber.child; child; child = child.sibling) if (hasHost(child, inPlace)) return true;
  return false;
}

export function nameOf({ type }: Fiber): string {
  const named = type?.render ?? type?.type ?? type;
  // Fast Refresh names anonymous components "_c", "_c2" and so on.
  return String(type?.displayName ?? named?.displayName ?? named?.name ?? "").replace(/^_c\d*$/, "");
}

/** A class's state, or the values of a function's `useState` and `useReducer` hooks. */
export function stateOf(fiber: Fiber): unknown[] {
  if (fiber.tag === CLASS) return fiber.memoizedState ? [fiber.memoizedState] : [];
  const values = [];
  for (let hook = fiber.memoizedState; hook; hook = hook.next)
    if (hook.queue?.dispatch) values.push(hook.memoizedState);
  return values;
}
