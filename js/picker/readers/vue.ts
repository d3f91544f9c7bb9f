// Vue's development build links each element to its virtual node, and that to the component whose template made it.
import { lineage } from "../dom.ts";
import { type Owner, PART_DEPTH, type Trace } from "./index.ts";
import { fileOnly, fromAbsolute, nameFromFile } from "./paths.ts";
import { stampOf } from "./places.ts";

interface VNode {
  type: unknown;
  children: unknown;
  patchFlag: number;
  key: unknown;
  el: Node | null;
  ctx: Instance | null;
}

interface Instance {
  type: { name?: string; __name?: string; __file?: string };
  vnode: VNode;
  subTree: VNode;
  parent: Instance | null;
  props: object;
  devtoolsRawSetupState?: Record<string, object>;
}

const fileOf = (instance: Instance | null | undefined) => fromAbsolute(instance?.type.__file);

/** `v-for` flags its fragment as keyed, or as stable when the list is a constant. */
const KEYED = 128;
const STABLE = 64;

function isRowIn(node: VNode | null, row: VNode): boolean {
  if (!Array.isArray(node?.children)) return false;
  const children: (VNode | null)[] = node.children;
  if (!children.includes(row)) return children.some((child) => isRowIn(child, row));
  const alike = children.length > 1 && children.every((child) => child?.type === row.type && child?.key !== null);
  return node.patchFlag > 0 && !!(node.patchFlag & KEYED || (node.patchFlag & STABLE && alike));
}

/** The compiler numbers the branches of `v-if` with keys too, so a number counts only on a row of a list. */
function keyOf(vnode: VNode, parent: Instance | null | undefined): string | undefined {
  const { key } = vnode;
  if (typeof key === "string") return key;
  return typeof key === "number" && parent && isRowIn(parent.subTree, vnode) ? String(key) : undefined;
}

export function read(element: Element): Trace | undefined {
  const { __vnode: vnode, __vueParentComponent: parent } = element as {
    __vnode?: VNode;
    __vueParentComponent?: Instance;
  };
  if (!vnode) return;
  const stamp = stampOf(element);
  // A template in Pug has no stamps.
  const place = stamp ?? fileOnly(fileOf(vnode.ctx ?? parent));
  const chain: Owner[] = [];
  for (let instance = vnode.ctx ?? parent; instance; instance = instance.vnode.ctx ?? instance.parent ?? undefined) {
    const site = fileOnly(fileOf(instance.vnode.ctx));
    if (!site && !fileOf(instance)) continue;
    const { type, subTree, props, devtoolsRawSetupState = {} } = instance;
    chain.push({
      name: type.name ?? type.__name ?? nameFromFile(type.__file ?? ""),
      site,
      key: keyOf(instance.vnode, instance.parent),
      root: !chain.length && (subTree.el === element || (!place && isNearPart(element, instance))),
      props,
      state: () => refsIn(devtoolsRawSetupState),
    });
  }
  // A file alone does not say which elements the same tag made.
  return { framework: "vue", place, key: keyOf(vnode, parent), chain, origin: stamp ? undefined : "" };
}

function isNearPart(element: Element, use: Instance): boolean {
  const far = lineage(element)[1 + PART_DEPTH] as { __vueParentComponent?: Instance } | undefined;
  for (let instance: Instance | null | undefined = far?.__vueParentComponent; instance; instance = instance.parent) {
    if (instance === use) return false;
  }
  return true;
}

/** Each `ref` under its name. A computed one is left out, since reading it would run the app's code. */
function refsIn(setup: Record<string, object>): unknown[] {
  return Object.keys(setup).flatMap((name) => {
    const holder = Object.getOwnPropertyDescriptor(setup, name)?.value;
    const raw = Object.getOwnPropertyDescriptor(Object(holder), "_rawValue");
    return raw ? { [name]: raw.value } : [];
  });
}
