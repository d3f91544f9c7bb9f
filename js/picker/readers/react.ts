import { config } from "../config.ts";
import type { Frame, Place } from "../../wire.gen.ts";
import {
  current,
  type Fiber,
  fiberOf,
  fragmentElement,
  isFiber,
  isHost,
  isWrapper,
  mounterOf,
  nameOf,
  type ServerOwner,
  skippedElement,
  stateOf,
  writtenElement,
} from "./fiber.ts";
import type { Trace } from "./index.ts";
import { placeText, siteOf, stampOf } from "./places.ts";
import { countRoots, isOwnCode, type Link } from "./roots.ts";

type Memo = Map<unknown, unknown>;

/** One read of one element. The optional steps are those of the reader for elements that a library draws. */
export interface Reading {
  element: Element;
  memo: Memo;
  /** Places a fiber whose written element is no longer in the tree. */
  findSite?(fiber: Fiber, memo: Memo): Place | undefined;
  /** Whether the innermost of the app's owners stands for an element that has no place of its own. */
  standsFor?(owner: Link): boolean;
}

const MAX_LINKS = 100;

export function read(element: Element, memo: Memo): Trace | undefined {
  const fiber = fiberOf(element);
  const reading = { element, memo };
  return fiber && traceFrom(linksFrom(fiber, reading), reading);
}

/** The fiber and all its owners, innermost first. */
export function linksFrom(fiber: Fiber, reading: Reading): Link[] {
  const links = [clientLink(fiber, reading)];
  links[0]!.site = stampOf(reading.element) ?? links[0]!.site;
  for (let owner; (owner = links.at(-1)!.owner) && links.length < MAX_LINKS;) {
    links.push(isFiber(owner) ? clientLink(owner, reading) : serverLink(owner));
  }
  return links;
}

export function traceFrom(links: Link[], reading: Reading): Trace {
  const trace = traceOf(links, reading);
  const unplaced = links.filter((link) => link.stack && !link.site);
  if (config.next && unplaced.length) {
    trace.complete = async () => {
      const { placesOf } = await import("./next.ts");
      const places = await placesOf(unplaced.map((link) => link.stack!));
      unplaced.forEach((link, index) => (link.site = places[index]));
      return { ...traceOf(links, reading), origin: trace.origin };
    };
  }
  return trace;
}

function clientLink(inner: Fiber, { element, memo, findSite }: Reading): Link {
  inner = current(inner, memo);
  let fiber = inner;
  while (isWrapper(fiber.return)) fiber = current(fiber.return, memo);
  let written = skippedElement(fiber, memo) ?? fragmentElement(fiber, memo);
  let site = siteOf((written ?? { props: fiber.memoizedProps }).props, element);
  if (!site) {
    written = writtenElement(fiber, memo);
    site = siteOf(written?.props, element) ?? findSite?.(fiber, memo);
  }
  // Cloning an element with a ref makes the library its owner.
  const owner = written?._owner ?? fiber._debugOwner;
  return {
    source: fiber,
    name: site?.tag || nameOf(inner) || nameOf(fiber),
    site,
    key: keyOf((written ?? fiber).key),
    props: inner.memoizedProps,
    code: inner.type,
    state: () => stateOf(inner),
    owner: owner ?? mounterOf(fiber),
    // A fiber's own stack dates from its mount and is wrong after an edit; the element's is fresh.
    stack: owner && !isFiber(owner) ? written?._debugStack : undefined,
  };
}

function serverLink(source: ServerOwner): Link {
  const { name, key, props, owner, debugStack } = source;
  return { source, name, key: keyOf(key), props, owner, server: true, stack: debugStack };
}

/** `Children.map` turns "pro" into ".$pro" or "pro/.0", and makes up keys such as ".0". It may do so twice. */
export function keyOf(key: unknown): string | undefined {
  if (typeof key !== "string") return;
  return key.startsWith(".") ? keyOf(/\$(.*)$/.exec(key)?.[1]) : key.replace(/\/\.[$\d].*/, "");
}

/** The line of a stack that called React's JSX function. Only Chromium puts the error's message above the lines. */
const callerIn = (stack = "") => (stack.replace(/^Error.*\n/, "").split("\n")[1] ?? "").replace(/\?\d+/, "");

/** Keeps the owners that the app wrote: those whose use has a place, and those whose own JSX has one. */
function traceOf(links: Link[], reading: Reading): Trace {
  const self = links[0]!;
  // A component may have no name of its own, as Next's image has none; the daemon reads it from the place.
  const owners = links.filter(
    (link, index) => index && (link.site || (link.name && links[index - 1]!.site && isOwnCode(link))),
  );
  const first = owners[0];
  const roots = countRoots(links, owners, reading.memo, reading.standsFor);
  const origin = (link: Link) => placeText(link.site) || callerIn(link.stack?.stack);
  // Until the server has placed them, any of the links up to the first placed one may be the written one.
  const last = owners[roots - 1];
  const deciding = links.slice(0, last ? links.indexOf(last) + 1 : self.site ? 1 : 3);
  return {
    framework: "react",
    place: self.site as Place | undefined,
    // A server component hands its key down to its outermost node.
    key: first?.server && first.key === self.key ? undefined : self.key,
    chain: owners.map((link, index) => {
      const { name, site, key, server, props, state } = link;
      const rows = index < roots ? undefined : () => rowsOf(links, owners[index - 1] ?? self, link, reading);
      return { name, site, key, server, props, state, rows, root: index < roots };
    }),
    origin: deciding.some(origin) ? deciding.map((link) => origin(link) || link.name).join() : undefined,
    use: self.site ? undefined : first?.source,
  };
}

/**
 * In `items.map((item) => <li key={item.id}><b /></li>)`, only the row's key says which item the `<b>` shows.
 * `inner` and `outer` are the app's. The links between them are libraries', which own what a render prop returns.
 */
function rowsOf(links: Link[], inner: Link, outer: Link, reading: Reading): Frame[] {
  const sources = links.map(({ source }) => source);
  const from = links.indexOf(inner) + 1;
  const writers: unknown[] = sources.slice(from, links.indexOf(outer) + 1);
  const rows: Frame[] = [];
  for (let above = sources.slice(0, from).findLast(isFiber)!.return; above;) {
    const fiber = current(above, reading.memo);
    above = fiber === outer.source ? null : fiber.return;
    if (fiber.key === null || sources.includes(fiber)) continue;
    // The key that a server component hands down is not the tag's own.
    if (fiber._debugInfo?.some((info) => (info as ServerOwner).key === fiber.key)) continue;
    const row = clientLink(fiber, reading);
    const site = (isHost(fiber) && stampOf(fiber.stateNode)) || row.site;
    const owner = row.owner && isFiber(row.owner) ? current(row.owner, reading.memo) : row.owner;
    if (site && row.key && writers.includes(owner)) rows.push({ name: site.tag!, site, key: row.key });
  }
  return rows;
}
