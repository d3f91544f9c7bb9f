// The app's components inside an element that drew nothing. Svelte and Solid keep no trace of these.
import type { Frame } from "../../wire.gen.ts";
import { config } from "../config.ts";
import { lineage } from "../dom.ts";
import { current, type Fiber, fiberOf, hasHost, isFiber, nameOf, writtenElement } from "../readers/fiber.ts";
import { fileOnly, fromAbsolute, nameFromFile } from "../readers/paths.ts";
import { placeText, siteOf } from "../readers/places.ts";
// Using only a part of React's reader would split it into two files, which weigh more before the first pick.
import "../readers/react.ts";

const MAX_UNDRAWN = 6;
const MAX_VISITS = 2000;

export async function undrawnIn(element: Element, framework: string | undefined) {
  const find = { react: inReact, vue: inVue, preact: inPreact }[framework as string];
  const found = (await find?.(element)) ?? [];
  // A list leaves the same component out of many rows.
  const ids = found.map(({ name, site }) => name + placeText(site));
  const distinct = found.filter(({ site }, index) => site && ids.indexOf(ids[index]!) === index);
  const frames = distinct.slice(0, MAX_UNDRAWN);
  return frames.length ? frames : undefined;
}

/** The nodes under `root`, nearest first. */
function descendants<Node>(root: Node, childrenOf: (node: Node) => Node[]): Node[] {
  const nodes = childrenOf(root);
  for (let index = 0; index < nodes.length && nodes.length < MAX_VISITS; index++) {
    nodes.push(...childrenOf(nodes[index]!).slice(0, MAX_VISITS));
  }
  return nodes.slice(0, MAX_VISITS);
}

/** React's tags for a function, a class, `forwardRef` and the two kinds of `memo`. */
const COMPONENTS = [0, 1, 11, 14, 15];

function childFibers(fiber: Fiber): Fiber[] {
  const children = [];
  for (let child = fiber.child; child; child = child.sibling) children.push(child);
  return children;
}

async function inReact(element: Element): Promise<Frame[]> {
  const memo = new Map();
  const fibers = descendants(current(fiberOf(element)!, memo), childFibers);
  const empty = fibers.filter((fiber) => COMPONENTS.includes(fiber.tag) && !hasHost(fiber));
  return Promise.all(
    empty.map(async (fiber) => {
      const own = siteOf(fiber.memoizedProps, element);
      const written = own ? undefined : writtenElement(fiber, memo);
      const isServers = config.next && written?._debugStack && written._owner && !isFiber(written._owner);
      const site = own ?? (isServers ? await serverSite(written._debugStack!) : siteOf(written?.props, element));
      return { name: site?.tag || nameOf(fiber), site };
    }),
  );
}

const serverSite = async (stack: Error) => (await (await import("../readers/next.ts")).placesOf([stack]))[0];

interface VueNode {
  type: { name?: string; __name?: string; __file?: string };
  children: unknown;
  el: Node | null;
  ctx: { type: VueNode["type"] } | null;
  component: { subTree: VueNode } | null;
}

function vueChildren({ component, children }: VueNode): VueNode[] {
  if (component) return [component.subTree];
  return Array.isArray(children) ? children.filter((child) => child?.__v_isVNode) : [];
}

/** Vue leaves a comment where a `v-if` is false, and empty texts round a fragment. */
function vueDraws(node: VueNode): boolean {
  const { el, component } = node;
  const isDrawn =
    !component && !!el && (el.nodeType === Node.ELEMENT_NODE || (el.nodeType === Node.TEXT_NODE && !!el.nodeValue));
  return isDrawn || vueChildren(node).some(vueDraws);
}

function inVue(element: Element): Frame[] {
  const nodes = descendants((element as unknown as { __vnode: VueNode }).__vnode, vueChildren);
  return nodes
    .filter((node) => node.component && node.type.__file && !vueDraws(node))
    .map(({ type, ctx }) => ({
      name: type.name ?? type.__name ?? nameFromFile(type.__file!),
      site: fileOnly(fromAbsolute(ctx?.type.__file)),
    }));
}

/** `__k` is the children and `__e` the first DOM node, as in the reader for Preact. */
interface PreactNode {
  type: string | { displayName?: string; name: string } | null;
  __k?: (PreactNode | null)[] | null;
  __e?: Node | null;
  __source?: { fileName?: string };
}

const preactChildren = ({ __k: children }: PreactNode) => (children ?? []).filter((child) => !!child);

function inPreact(element: Element): Frame[] {
  const find = (node: PreactNode): PreactNode[] =>
    typeof node.type === "string" && node.__e === element ? [node] : preactChildren(node).flatMap(find);
  const [own] = lineage(element).flatMap((container) => {
    const tree = (container as { __k?: PreactNode }).__k;
    return tree ? find(tree) : [];
  });
  const draws = (node: PreactNode): boolean => !!node.__e || preactChildren(node).some(draws);
  return (own ? descendants(own, preactChildren) : []).flatMap((node) => {
    if (typeof node.type !== "function" || draws(node)) return [];
    const { displayName, name } = node.type as { displayName?: string; name: string };
    return { name: displayName ?? name, site: fileOnly(fromAbsolute(node.__source?.fileName)) };
  });
}
