// Finds the written item behind a row of a library's list, where the library does not render that item as it is.
import type { Place } from "../../wire.gen.ts";
import { current, elementsIn, type Fiber, isFiber, isHost, type JsxElement, nameOf, own } from "./fiber.ts";
import { parsePlace } from "./places.ts";
import { keyOf } from "./react.ts";
import { once, subtreeOf } from "./subtree.ts";

type Memo = Map<unknown, unknown>;

/**
 * React Aria renders the written items into a document of its own, and then draws each of that document's nodes with
 * another component, which gets it as `node`. For that component, this is the tag in the hidden document.
 */
export function hiddenTwinOf(drawer: Fiber, memo: Memo): Fiber | undefined {
  const props = own(own(drawer.memoizedProps, "node"), "props");
  if (!props) return;
  for (let above = drawer.return; above?.return; above = above.return) {
    // The hidden tree is a sibling of the component that is handed the finished collection.
    if (!own(above.memoizedProps, "collection") || !own(above.memoizedProps, "render")) continue;
    const twin = once(memo, current(above.return, memo), hiddenTagsIn).get(props);
    if (twin) return twin;
  }
}

function hiddenTagsIn(builder: Fiber): Map<unknown, Fiber> {
  const tags = [...subtreeOf(builder.child!)].filter((fiber) => isHost(fiber) && !("tagName" in fiber.stateNode));
  return new Map(tags.map((fiber) => [fiber.stateNode.node?.props, fiber]));
}

/** A call site as the stamper writes it into the code. */
const STAMPED_SITE = /(?<=["'`])[^"'`\n]+:\d+:\d+ [\w$.]+(?=["'`])/g;

/**
 * In `<ListBox items={…}>{(item) => <Item />}</ListBox>`, React Aria keeps only a clone of what the function returns,
 * with the item as its value. The place is still in the function's code, if the function writes that component once.
 */
export function siteInRenderFunction(fiber: Fiber, memo: Memo): Place | undefined {
  const caller = fiber._debugOwner;
  if (fiber.key === null || !caller || !isFiber(caller)) return;
  if (!own(caller.memoizedProps, "items") || own(fiber.memoizedProps, "value") === undefined) return;
  const sites = once(memo, current(caller, memo), sitesInChildFunction);
  const name = nameOf(fiber);
  const fitting = name ? sites.filter(({ tag }) => tag!.endsWith(name)) : outermostOf(sites);
  return fitting.length === 1 ? fitting[0] : undefined;
}

/** A site follows its element in the code, so one that is written earlier and comes later is round the other. */
function outermostOf(sites: Place[]): Place[] {
  const isBefore = (a: Place, b: Place) => (a.line - b.line || a.column - b.column) < 0;
  return sites.filter((site, index) => !sites.slice(index + 1).some((later) => isBefore(later, site)));
}

function sitesInChildFunction({ memoizedProps: props }: Fiber): Place[] {
  const render = own(props, "children");
  const code = typeof render === "function" ? Function.prototype.toString.call(render) : "";
  return (code.match(STAMPED_SITE) ?? []).flatMap((text) => parsePlace(text, "") ?? []);
}

/** The child of `use` that describes the row with this key and is never rendered itself, as antd's `<Option>` is not. */
export function unmountedChild(use: Fiber, key: string, memo: Memo): JsxElement | undefined {
  const children = once(memo, use, unmountedChildrenOf).get(key);
  return children?.length === 1 ? children[0] : undefined;
}

/** Filed under their keys. A library takes a missing key from the value. */
function unmountedChildrenOf(use: Fiber): Map<unknown, JsxElement[]> {
  const children = descendantsOf(use.memoizedProps);
  const mounted = new Set(children.length ? [...subtreeOf(use)].map((fiber) => fiber.elementType) : []);
  const filed = new Map<unknown, JsxElement[]>();
  for (const child of children.filter(({ type }) => !mounted.has(type))) {
    const value = own(child.props, "value");
    const key = keyOf(child.key) ?? (/^(string|number)$/.test(typeof value) ? String(value) : undefined);
    if (!filed.get(key)?.push(child)) filed.set(key, [child]);
  }
  return filed;
}

const descendantsOf = (props: unknown): JsxElement[] =>
  elementsIn(own(props, "children")).flatMap((child) => [child, ...descendantsOf(child.props)]);
