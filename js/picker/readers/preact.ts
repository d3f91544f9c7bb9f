// Preact's nodes do not link back to their virtual nodes, so the tree is searched from its container.
import { lineage } from "../dom.ts";
import { type Owner, PART_DEPTH, type Trace } from "./index.ts";
import { fileOnly, fromAbsolute } from "./paths.ts";
import { stampOf } from "./places.ts";

/** The short names are the ones that Preact's published builds keep stable for its add-ons. */
interface VNode {
  type: string | { displayName?: string; name: string } | null;
  key: unknown;
  props: object;
  /** Children, parent and first DOM node. */
  __k?: (VNode | null)[] | null;
  __?: VNode | null;
  __e?: Node | null;
  /** The component's instance, with its hooks. */
  __c?: { state?: object; __H?: { __: { __?: unknown }[] } } | null;
  __source?: { fileName?: string };
}

const fileOf = (vnode: VNode) => fromAbsolute(vnode.__source?.fileName);
const keyOf = ({ key }: VNode) => (key == null ? undefined : String(key));

function index(vnode: VNode | null | undefined, memo: Map<unknown, unknown>) {
  if (typeof vnode?.type === "string") memo.set(vnode.__e, vnode);
  for (const child of vnode?.__k ?? []) index(child, memo);
}

export function read(element: Element, memo: Map<unknown, unknown>): Trace | undefined {
  for (const container of lineage(element)) {
    const tree = (container as { __k?: VNode }).__k;
    if (!tree || memo.has(tree)) continue;
    memo.set(tree, true);
    index(tree, memo);
  }
  const vnode = memo.get(element) as VNode | undefined;
  if (!vnode) return;
  const place = stampOf(element);
  const chain: Owner[] = [];
  let outermost = true;
  let depth = 0;
  // What a component was handed as a prop is written in its user, so that component is passed over.
  let written = vnode;
  for (let node = vnode, parent; (parent = node.__); node = parent) {
    const { type } = parent;
    if (typeof type === "string") depth++;
    if (typeof type === "string" || parent.__k!.filter((child) => child?.__e).length > 1) outermost = false;
    if (typeof type !== "function" || !parent.__ || isGiven(written, Object.values(parent.props))) continue;
    const site = fileOnly(fileOf(parent));
    if (site) {
      const { displayName, name } = type as { displayName?: string; name: string };
      const root = !chain.length && (outermost || (!place && depth <= PART_DEPTH));
      const state = () => stateOf(parent!);
      chain.push({ name: displayName ?? name, site, key: keyOf(parent), root, props: parent.props, state });
    }
    if (parent.__source) written = parent;
  }
  return { framework: "preact", place, key: keyOf(vnode), chain };
}

/** Whether `vnode` is written among these props' values, at any depth of JSX. */
function isGiven(vnode: VNode, values: unknown[]): boolean {
  return values.some((value) => {
    if (Array.isArray(value)) return isGiven(vnode, value);
    if (typeof value !== "object" || !value || !Object.hasOwn(value, "__k")) return false;
    const { props } = value as VNode;
    return props === vnode.props || (typeof props === "object" && isGiven(vnode, Object.values(props ?? {})));
  });
}

/** A state hook holds a pair of its value and its setter. */
function stateOf({ __c: instance }: VNode): unknown[] {
  const hooks = (instance?.__H?.__ ?? []).map((hook) => hook.__);
  const pairs = hooks.filter((held) => Array.isArray(held) && held.length === 2 && typeof held[1] === "function");
  const state = instance?.state && Object.keys(instance.state).length ? [instance.state] : [];
  return [...state, ...pairs.map((pair) => (pair as unknown[])[0])];
}
