// What the Vite plugin tells the page about the tags of a Svelte file.

/** A line and a column, both from 1. */
export type TagPosition = [number, number];

export interface SvelteTags {
  /** Each tag in the text that Svelte compiled, in order. */
  compiled: TagPosition[];
  /** The same tags in the file on disk; null for one that is not written there. */
  saved: (TagPosition | null)[];
}

/** The name of the global symbol under which each compiled module files its tags, by its path from the root. */
export const SVELTE_TAGS = "aponta.svelte";

/** The event by which the dev server says that a file's tags have moved on disk. */
export const TAGS_MOVED = "aponta:svelte";

export const tagPositions = (): Map<string, SvelteTags> =>
  ((globalThis as Record<symbol, Map<string, SvelteTags>>)[Symbol.for(SVELTE_TAGS)] ??= new Map());
