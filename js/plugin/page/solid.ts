// Stands for solid-js/web in a Solid app. Solid's nodes do not link back to its owner tree, so this notes which owner
// was running when each piece of JSX became a node.
import * as solid from "solid-js/web";

export * from "solid-js/web";

const owners = new WeakMap<Node, object | null>();
Object.defineProperty(globalThis, Symbol.for("aponta.owners"), { value: owners, configurable: true });

function noted(node: Node): Node {
  if (node instanceof Node) owners.set(node, solid.getOwner());
  return node;
}

export function template(...args: unknown[]) {
  const clone = solid.template(...args);
  const make = (...given: unknown[]) => noted(clone(...given));
  // Code from older compilers calls it by this name.
  return Object.assign(make, { cloneNode: make });
}

/** Hydration takes the server's node and clones none. */
export const getNextElement = (...args: unknown[]) => noted(solid.getNextElement(...args));
