import { config } from "../config.ts";
import type { Place } from "../../wire.gen.ts";
import {
  current,
  type Fiber,
  fiberOf,
  hasHost,
  isFiber,
  isHost,
  isWrapper,
  nameOf,
  type ServerOwner,
  skippedElement,
  stateOf,
  writtenElement,
} from "./fiber.ts";
import type { Owner, Trace } from "./index.ts";
import { placeText, siteOf, stampOf } from "./places.ts";

/** The element itself or one of its owners, the app's or a library's. */
interface Link extends Owner {
  source: Fiber | ServerOwner;
  owner?: Fiber | ServerOwner | null;
  /** For JSX written in a server component, which only the dev server can place. */
  stack?: Error | null;
}

type Memo = Map<unknown, unknown>;

const MAX_LINKS = 100;

export function read(element: Element, memo: Memo): Trace | undefined {
  const fiber = fiberOf(element);
  if (!fiber) return;
  const links = [clientLink(fiber, element, memo)];
  links[0]!.site = stampOf(element) ?? links[0]!.site;
  for (let owner; (owner = links.at(-1)!.owner) && links.length < MAX_LINKS; ) {
    links.push(isFiber(owner) ? clientLink(owner, element, memo) : serverLink(owner));
  }
  const trace = traceOf(links, memo);
  const unplaced = links.filter((link) => link.stack && !link.site);
  if (config.next && unplaced.length) {
    trace.complete = async () => {
      const { placesOf } = await import("./next.ts");
      const places = await placesOf(unplaced.map((link) => link.stack!));
      unplaced.forEach((link, index) => (link.site = places[index]));
      return { ...traceOf(links, memo), origin: trace.origin };
    };
  }
  return trace;
}

function clientLink(inner: Fiber, element: Element, memo: Memo): Link {
  inner = current(inner, memo);
  let fiber = inner;
  while (isWrapper(fiber.return)) fiber = current(fiber.return, memo);
  let written = skippedElement(fiber, memo);
  let site = siteOf((written ?? { props: fiber.memoizedProps }).props, element);
  if (!site) {
    written = writtenElement(fiber, memo);
    site = siteOf(written?.props, element);
  }
  // Cloning an element with a ref makes the library its owner.
  const owner = written?._owner ?? fiber._debugOwner;
  return {
    source: fiber,
    name: site?.tag || nameOf(inner) || nameOf(fiber),
    site,
    key: keyOf((written ?? fiber).key),
    props: inner.memoizedProps,
    state: () => stateOf(inner),
    owner,
    // A fiber's own stack dates from its mount and is wrong after an edit; the element's is fresh.
    stack: owner && !isFiber(owner) ? written?._debugStack : undefined,
  };
}

function serverLink(source: ServerOwner): Link {
  const { name, key, props, owner, debugStack } = source;
  return { source, name, key: keyOf(key), props, owner, server: true, stack: debugStack };
}

/** `Children.map` turns "pro" into ".$pro", and makes up keys such as ".0". */
function keyOf(key: unknown): string | undefined {
  if (typeof key !== "string") return;
  return key.startsWith(".") ? /\$(.*)$/.exec(key)?.[1] : key;
}

/** Keeps the owners that the app wrote: those whose use has a place, and those whose own JSX has one. */
function traceOf(links: Link[], memo: Memo): Trace {
  const self = links[0]!;
  const owners = links.filter((link, index) => index && link.name && (link.site || links[index - 1]!.site));
  const first = owners[0];
  const root = !!first && (!self.site || isRoot(self.source as Fiber, first.source, memo));
  const origin = (link: Link) => placeText(link.site) || (link.stack?.stack?.split("\n")[2] ?? "").replace(/\?\d+/, "");
  // Until the server has placed them, any of the links up to the first placed one may be the written one.
  const deciding = root || !self.site ? links.slice(0, first ? links.indexOf(first) + 1 : 3) : [self];
  return {
    framework: "react",
    place: self.site as Place | undefined,
    // A server component hands its key down to its outermost node.
    key: first?.server && first.key === self.key ? undefined : self.key,
    chain: owners.map(({ name, site, key, server, props, state }, index) => {
      return { name, site, key, server, props, state, root: root && !index };
    }),
    origin: deciding.some(origin) ? deciding.map((link) => origin(link) || link.name).join() : undefined,
    use: self.site ? undefined : first?.source,
  };
}

/** Whether the fiber is all that its owner draws at the top. */
function isRoot(fiber: Fiber, owner: Fiber | ServerOwner, memo: Memo): boolean {
  for (let node = fiber; node.return; ) {
    if (node._debugInfo?.includes(owner)) return true;
    const parent = current(node.return, memo);
    if (isHost(parent)) return false;
    for (let other = parent.child; other; other = other.sibling) if (other !== node && hasHost(other)) return false;
    if (parent === owner) return true;
    node = parent;
  }
  return false;
}
