// Decides which of an element's owners stand for it, so that the user's `<Tab>` is named, not what `Tab` wraps.
import type { Place } from "../../wire.gen.ts";
import { current, type Fiber, hasHost, isFiber, isHost, own, PORTAL, type ServerOwner } from "./fiber.ts";
import type { Owner } from "./index.ts";

/** The element itself or one of its owners, the app's or a library's. */
export interface Link extends Owner {
  source: Fiber | ServerOwner;
  owner?: Fiber | ServerOwner | null;
  /** For JSX written in a server component, which only the dev server can place. */
  stack?: Error | null;
  /** The component's function or class. */
  code?: unknown;
}

type Memo = Map<unknown, unknown>;

/** How many of the innermost `owners` stand for the element, which is the first of `links`. */
export function countRoots(links: Link[], owners: Link[], memo: Memo, standsFor?: (owner: Link) => boolean): number {
  const self = links[0]!;
  const first = owners[0];
  let fiber = self.source as Fiber;
  if (!first) return 0;
  if (!(self.site ? writes(first, self.site) && isOutermost(fiber, first.source, memo) : standsFor?.(first))) return 0;
  let count = 1;
  for (let index = 1, inner = first, outer; (outer = owners[index]); inner = outer, index++) {
    if (isFiber(inner.source)) fiber = inner.source;
    // A use with no place is the work of a function such as `styled`, whose result is the next owner.
    const isNext = inner.site ? links[links.indexOf(inner) + 1] === outer && writes(outer, inner.site) : !inner.stack;
    const passed = passedOn(outer, inner);
    // A library's component is to its owner what a tag is, but that a dialog's content has a backdrop beside it.
    const isLibrary = !self.site && inner === first;
    const accompanied = isLibrary && passed.includes("children");
    if (!isNext || !(isLibrary || passed.length) || !isOutermost(fiber, outer.source, memo, accompanied)) break;
    if (outer.site || outer.stack) count = index + 1;
  }
  return count;
}

/** Whether the component's code holds a stamp like `pattern`. Code that cannot be read is taken to. */
function hasStamp({ server, code }: Link, pattern: string): boolean {
  const source = own(code, "render") ?? code;
  return server || typeof source !== "function" || RegExp(pattern).test(Function.prototype.toString.call(source));
}

/** A component also owns what its render props return. Only its own JSX has a stamp in its code. */
const writes = (link: Link, { line, column }: Place) => hasStamp(link, `:${line}:${column}`);

/** Libraries are not stamped. */
export const isOwnCode = (link: Link) => hasStamp(link, "[jt]sx?:\\d+:\\d");

/** The names of the props that `outer` hands to `inner`, as they are or with more added. */
function passedOn(outer: Link, inner: Link): string[] {
  return Object.keys(outer.props ?? {}).filter((name) => {
    const [given, got] = [own(outer.props, name), own(inner.props, name)];
    if (given == null || given === "") return false;
    const canHold = Array.isArray(got) || (typeof got === "string" && typeof given === "string");
    return got === given || (canHold && got.includes(given));
  });
}

/** Whether the fiber is all that its owner draws at the top or, if `accompanied`, one of those things. */
export function isOutermost(fiber: Fiber, owner: Link["source"], memo: Memo, accompanied = false): boolean {
  // A tooltip, which pointing opens, is no rival to the node that it is about.
  let inPlace = true;
  for (let node = fiber; node.return;) {
    inPlace &&= node.tag !== PORTAL;
    if (node._debugInfo?.includes(owner)) return true;
    const parent = current(node.return, memo);
    if (isHost(parent)) return false;
    for (let other = parent.child; other && !accompanied; other = other.sibling) {
      if (other !== node && hasHost(other, inPlace)) return false;
    }
    if (parent === owner) return true;
    node = parent;
  }
  return false;
}
