// Finds out where an element is written and which components own it. Each framework has a reader of its own,
// loaded when one of its elements is first pointed at.
import { lineage } from "../dom.ts";
import type { Frame, Place } from "../../wire.gen.ts";
import { stampOf } from "./places.ts";

/** A component that owns the element. Its values are the app's own, not yet masked. */
export interface Owner extends Omit<Frame, "props" | "state"> {
  props?: unknown;
  state?: () => unknown[];
  /** The keyed tags that this component wrote round the element, innermost first. */
  rows?: () => Frame[];
}

export interface Trace {
  framework?: string;
  place?: Place;
  key?: string;
  /** Innermost first. */
  chain: Owner[];
  /** Equal for elements that the same source text made, where the places do not say so. */
  origin?: string;
  /** Tells apart the uses of a library's component, each of which may draw many alike elements. */
  use?: unknown;
  /** Set when some places are known only to the dev server. */
  complete?: () => Promise<Trace>;
}

/**
 * A library's component stands for the nodes that it draws up to this many tags deep, such as the input of a text field
 * or the paper of a dialog. What lies deeper, such as a button in a whole screen's layout, is only inside it.
 */
export const PART_DEPTH = 3;

/** `memo` is shared by the reads of one moment, so that a long list is not searched once for each row. */
export type Reader = (element: Element, memo?: Map<unknown, unknown>) => Trace;
type Read = (element: Element, memo: Map<unknown, unknown>) => Trace | undefined;

interface Framework {
  /** Whether this node, which is `element` or lies round it, carries the framework's mark. */
  marks(node: Element, element: Element): unknown;
  load(): Promise<{ read: Read }>;
  reader?: Reader;
}

const isReact = (node: Element) => Object.keys(node).some((key) => key.startsWith("__reactFiber$"));

const frameworks: Framework[] = [
  { marks: (node, element) => isReact(node) && stampOf(element), load: () => import("./react.ts") },
  { marks: isReact, load: () => import("./library.ts") },
  { marks: (node) => "__vnode" in node, load: () => import("./vue.ts") },
  { marks: (node) => Object.hasOwn(node, "__svelte_meta"), load: () => import("./svelte.ts") },
  { marks: (node) => "__k" in node, load: () => import("./preact.ts") },
  {
    marks: (node) => stampOf(node)?.file.endsWith(".astro") || (node.localName === "body" && "Solid$$" in window),
    load: () => import("./files.ts"),
  },
];

const stampOnly = (element: Element): Trace => ({ place: stampOf(element), chain: [] });

/** A node that a script added, such as a chart's bar, is inside the owners of the nearest node that the framework made. */
function readAbove(read: Read, element: Element, memo: Map<unknown, unknown>): Trace | undefined {
  if (stampOf(element)) return;
  for (const ancestor of lineage(element).slice(1)) {
    const trace = read(ancestor, memo);
    if (trace) return inside(trace);
  }
}

function inside({ framework, chain, complete }: Trace): Trace {
  const owners = chain.map((owner) => ({ ...owner, root: false }));
  return { framework, chain: owners, complete: complete && (() => complete().then(inside)) };
}

/** Frameworks' internals change without notice; whatever goes wrong in a reader, the stamp is still good. */
function guarded(read: Read): Reader {
  return (element, memo = new Map()) => {
    try {
      return read(element, memo) ?? readAbove(read, element, memo) ?? stampOnly(element);
    } catch {
      return stampOnly(element);
    }
  };
}

/** The reader of the nearest framework round the element; a promise only while that reader is not loaded. */
export function readerFor(element: Element): Reader | Promise<Reader> {
  for (const node of lineage(element)) {
    const framework = frameworks.find(({ marks }) => marks(node, element));
    if (!framework) continue;
    return (
      framework.reader ??
      framework.load().then(
        ({ read }) => (framework.reader = guarded(read)),
        () => stampOnly,
      )
    );
  }
  return stampOnly;
}

/** What the user would say they are pointing at, what it is inside, and where it is written. */
export function headline(element: Element, { chain, place = stampOf(element) }: Trace) {
  const index = chain.findLastIndex(({ root, site }, depth) => root && (site || !depth));
  const [named, owner] = [chain[index], chain[index + 1]?.name];
  return named
    ? { name: named.name || element.localName, owner, place: named.site?.line ? named.site : (place ?? named.site) }
    : { name: element.localName, owner, place: place ?? chain[0]?.site };
}
