// Reads a React element that has no stamp, which nearly always means that a library drew it.
import { hiddenTwinOf, siteInRenderFunction, unmountedChild } from "./collections.ts";
import { current, type Fiber, fiberOf, isFiber, isHost } from "./fiber.ts";
import { PART_DEPTH, type Trace } from "./index.ts";
import { placeText, siteOf } from "./places.ts";
import { keyOf, linksFrom, type Reading, traceFrom } from "./react.ts";
import { isOutermost, isOwnCode, type Link } from "./roots.ts";
import { once, subtreeOf } from "./subtree.ts";

type Memo = Map<unknown, unknown>;

/** A field may come with buttons to clear it and to open its list. A component with more is a form or a toolbar. */
const MAX_OTHER_CONTROLS = 2;

/** One of the things that a library draws from the data that it is given: an option, a tab, a table's cell. */
interface Row {
  fiber: Fiber;
  key: string;
  /** For a table's cell, `key` is its row's and this is its own. */
  column?: string;
  /** What there is one of for each instance. */
  instance: Fiber;
}

export function read(element: Element, memo: Memo): Trace | undefined {
  const fiber = fiberOf(element);
  if (!fiber) return;
  const reading: Reading = { element, memo, findSite: (unplaced) => siteInRenderFunction(unplaced, memo) };
  const links = linksFrom(fiber, reading);
  const self = links[0]!;
  if (self.site) return traceFrom(links, reading);
  const drawer = followCollection(links, reading);
  const row = drawer ? undefined : findRow(links, memo);
  if (row) addRow(links, row, reading);
  const drawn = self.source as Fiber;
  reading.standsFor = (owner) => (row ? owner.source === row.fiber : isPartOf(drawn, owner, drawer, memo));
  const trace = traceFrom(links, reading);
  // The rows that one use draws are alike, so each of them is an instance.
  return { ...trace, origin: trace.origin ?? originOf(links, row), use: row?.instance ?? trace.use };
}

/** Parts that no owner stands for are alike if the same components drew them for a use in the same place. */
function originOf(links: Link[], row: Row | undefined): string | undefined {
  const index = firstWritten(links);
  const site = links[index]?.site;
  return site && [...links.slice(0, index).map(({ name }) => name), placeText(site), row?.column].join();
}

/** The index of the innermost link that the app wrote. Next's dev server places those that have a stack. */
const firstWritten = (links: Link[]) => links.findIndex((link) => link.site || link.stack);

/** For an item of a React Aria collection, goes on with the written item's owners, and returns what draws it. */
function followCollection(links: Link[], reading: Reading): Fiber | undefined {
  for (const [index, { source, site }] of links.entries()) {
    if (site || !isFiber(source)) return;
    const twin = hiddenTwinOf(source, reading.memo);
    if (!twin) continue;
    links.splice(index + 1, Infinity, ...linksFrom(twin, reading).slice(1));
    return source;
  }
}

function findRow(links: Link[], memo: Memo): Row | undefined {
  const use = links[firstWritten(links)]?.source;
  const fibers = (use && isFiber(use) && fibersBelow(use, links[0]!.source as Fiber, memo)) || [];
  const depth = fibers.findIndex((fiber) => isRow(fiber, memo));
  const fiber = fibers[depth];
  if (!fiber) return;
  // A wrapper that is keyed by its position may hold the item with the app's key.
  const named = fiber.key === String(fiber.index) ? fibers.slice(0, depth).findLast(hasKey) : undefined;
  const key = keyOf((named ?? fiber).key)!;
  const line = fibers.findIndex(({ type }) => type === "tr");
  const record = line > depth ? fibers.slice(line).find((above) => isRow(above, memo)) : undefined;
  return record ? { fiber, key: keyOf(record.key)!, column: key, instance: record } : { fiber, key, instance: fiber };
}

const hasKey = (fiber: Fiber) => !!keyOf(fiber.key);

/** Where the data is a child such as `<Option>`, that child owns the element. Otherwise the element takes the key. */
function addRow(links: Link[], { fiber, key, column }: Row, { element, memo }: Reading) {
  const index = firstWritten(links);
  const child = unmountedChild(links[index]!.source as Fiber, column ?? key, memo);
  const site = siteOf(child?.props, element);
  if (site) links.splice(index, 0, { source: fiber, name: site.tag!, site, key: column ?? key, props: child!.props });
  if (!site || column) links[0]!.key = key;
}

function isRow(fiber: Fiber, memo: Memo): boolean {
  if (!hasKey(fiber)) return false;
  for (let other = current(fiber.return!, memo).child; other; other = other.sibling) {
    if (other !== fiber && other.key !== null && other.elementType === fiber.elementType) return true;
  }
  return false;
}

/** `fiber` and its ancestors, up to but without `top`. Nothing, if `top` is not among them. */
function fibersBelow(top: Fiber, fiber: Fiber, memo: Memo): Fiber[] | undefined {
  const fibers = [];
  for (let node = fiber; node !== top; node = current(node.return, memo)) {
    if (!node.return) return;
    fibers.push(node);
  }
  return fibers;
}

/** A library's component that is one thing stands for its near parts; the app's own, only for its outermost node. */
function isPartOf(fiber: Fiber, owner: Link, drawer: Fiber | undefined, memo: Memo): boolean {
  if (!isFiber(owner.source) || isOwnCode(owner)) return isOutermost(fiber, owner.source, memo);
  const top = drawer ?? owner.source;
  const tags = fibersBelow(top, fiber, memo)?.filter(isHost);
  if (!tags || tags.length > 1 + PART_DEPTH) return false;
  const own = new Set(controlsIn(fiber));
  return once(memo, top, controlsIn).filter((control) => !own.has(control)).length <= MAX_OTHER_CONTROLS;
}

const controlsIn = (fiber: Fiber) =>
  [...subtreeOf(fiber)].filter((one) => isHost(one) && /^(a|button|input|select|textarea)$/.test(one.type));
