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
  nameOf,
  type ServerOwner,
  skippedElement,
  stateOf,
  writtenElement,
} from "./fiber.ts";
import type { Trace } from "./index.ts";
import { placeText, siteOf, stampOf } from "./places.ts";
import { countRoots, type Link } from "./roots.ts";

type Memo = Map<unknown, unknown>;

const MAX_LINKS = 100;

export function read(element: Element, memo: Memo): Trace | undefined {
  const fiber = fiberOf(element);
  if (!fiber) return;
  const links = [clientLink(fiber, element, memo)];
  links[0]!.site = stampOf(element) ?? links[0]!.site;
  for (let owner; (owner = links.at(-1)!.owner) && links.length < MAX_LINKS;) {
    links.push(isFiber(owner) ? clientLink(owner, element, memo) : serverLink(owner));
  }
  const trace = traceOf(element, links, memo);
  const unplaced = links.filter((link) => link.stack && !link.site);
  if (config.next && unplaced.length) {
    trace.complete = async () => {
      const { placesOf } = await import("./next.ts");
      const places = await placesOf(unplaced.map((link) => link.stack!));
      unplaced.forEach((link, index) => (link.site = places[index]));
      return { ...traceOf(element, links, memo), origin: trace.origin };
    };
  }
  return trace;
}

function clientLink(inner: Fiber, element: Element, memo: Memo): Link {
  inner = current(inner, memo);
  let fiber = inner;
  while (isWrapper(fiber.return)) fiber = current(fiber.return, memo);
  let written = skippedElement(fiber, memo) ?? fragmentElement(fiber, memo);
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
    code: inner.type,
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

/** `Children.map` turns "pro" into ".$pro" or "pro/.0", and makes up keys such as ".0". */
function keyOf(key: unknown): string | undefined {
  if (typeof key !== "string") return;
  return key.startsWith(".") ? /\$(.*)$/.exec(key)?.[1] : key.replace(/\/\.[$\d].*/, "");
}

/** Keeps the owners that the app wrote: those whose use has a place, and those whose own JSX has one. */
function traceOf(element: Element, links: Link[], memo: Memo): Trace {
  const self = links[0]!;
  // A component may have no name of its own, as Next's image has none; the daemon reads it from the place.
  const owners = links.filter((link, index) => index && (link.site || (link.name && links[index - 1]!.site)));
  const first = owners[0];
  const roots = countRoots(links, owners, memo);
  const origin = (link: Link) => placeText(link.site) || (link.stack?.stack?.split("\n")[2] ?? "").replace(/\?\d+/, "");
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
      const rows = index < roots ? undefined : () => rowsOf(link, links, element, memo);
      return { name, site, key, server, props, state, rows, root: index < roots };
    }),
    origin: deciding.some(origin) ? deciding.map((link) => origin(link) || link.name).join() : undefined,
    use: self.site ? undefined : first?.source,
  };
}

/** In `items.map((item) => <li key={item.id}><b /></li>)`, only the row's key says which item the `<b>` shows. */
function rowsOf(link: Link, links: Link[], element: Element, memo: Memo): Frame[] {
  const inner = links.slice(0, links.indexOf(link)).findLast(({ source }) => isFiber(source))!;
  const rows: Frame[] = [];
  for (let above = (inner.source as Fiber).return; above;) {
    const fiber = current(above, memo);
    above = fiber === link.source ? null : fiber.return;
    if (fiber.key === null || links.some(({ source }) => source === fiber)) continue;
    // The key that a server component hands down is not the tag's own.
    if (fiber._debugInfo?.some((info) => (info as ServerOwner).key === fiber.key)) continue;
    const row = clientLink(fiber, element, memo);
    const site = (isHost(fiber) && stampOf(fiber.stateNode)) || row.site;
    const owner = row.owner && isFiber(row.owner) ? current(row.owner, memo) : row.owner;
    if (site && row.key && owner === link.source) rows.push({ name: site.tag!, site, key: row.key });
  }
  return rows;
}
