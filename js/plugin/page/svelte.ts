// Stands for Svelte's runtime in a Svelte app. It adds two facts to the stack of blocks that the development build
// leaves on each element: the key of a row, and what spread props were made from.
import * as svelte from "svelte/internal/client";
import type { ViteHotContext } from "vite/types/hot.js";
import { type SvelteTags, tagPositions, TAGS_MOVED } from "../../svelte-tags.ts";

export * from "svelte/internal/client";

// The running module keeps the positions that it was compiled with, so only those on disk are replaced.
(import.meta as { hot?: ViteHotContext }).hot?.on(TAGS_MOVED, ({ name, saved }: SvelteTags & { name: string }) => {
  const tags = tagPositions().get(name);
  if (tags) tags.saved = saved.length === tags.compiled.length ? saved : [];
});

/** Listing the names of spread props runs the app's expressions, so the reader looks at their parts. */
const apontaSpreads = new WeakMap<object, unknown[]>();
/** Where the `{#each}` that is about to start is written. */
let opening: unknown[] | undefined;

export function spread_props(...parts: unknown[]) {
  const props = svelte.spread_props(...parts);
  apontaSpreads.set(props, parts);
  return props;
}

export function add_svelte_meta(...args: unknown[]) {
  const [, type, component, line, column, more] = args;
  opening = type === "each" ? [type, component, line, column] : undefined;
  if (type === "component") args[5] = { ...(more as object), apontaSpreads };
  return svelte.add_svelte_meta(...args);
}

export function each(...args: unknown[]) {
  const [keyOf, draw] = args.slice(3);
  const block = opening;
  opening = undefined;
  if (block && keyOf !== svelte.index && typeof keyOf === "function" && typeof draw === "function") {
    // Svelte asks for a row's key just before it draws the row.
    let apontaKey: unknown;
    args[3] = (...row: unknown[]) => (apontaKey = keyOf(...row));
    args[4] = (...row: unknown[]) => svelte.add_svelte_meta(() => draw(...row), ...block, { apontaKey });
  }
  return svelte.each(...args);
}
