// Svelte's development build records each element's place, and the blocks and components that it was made inside.
import type { Frame, Place } from "../../wire.gen.ts";
import { tagPositions } from "../../svelte-tags.ts";
import { lineage } from "../dom.ts";
import { type Owner, PART_DEPTH, type Trace } from "./index.ts";
import { fromWorkingFolder, nameFromFile } from "./paths.ts";

interface Position {
  file: string;
  line: number;
  /** From 0. */
  column: number;
}

interface Entry extends Position {
  type: string;
  componentTag?: string;
  parent: Entry | null;
  /** The Vite plugin adds these: to a row of a keyed `{#each}`, and to the use of a component. */
  apontaKey?: unknown;
  apontaSpreads?: WeakMap<object, unknown[]>;
}

/** A running component, with its parent and its props. */
interface Context {
  p: Context | null;
  s: object;
  function?: Record<symbol, unknown>;
}

const metaOf = (node: Element | null | undefined) =>
  (node as { __svelte_meta?: { loc: Position; parent: Entry | null; component?: Context | null } })?.__svelte_meta;

/** SvelteKit's generated root is in the project, but nobody writes it. */
function ownPath(file: string): string | undefined {
  const path = fromWorkingFolder(file);
  return path?.includes(".svelte-kit/") ? undefined : path;
}

/** Svelte's positions are those in the text that it compiled. The Vite plugin says where each stands on disk. */
function placeOf({ file, line, column }: Position, tag: string | undefined): Place | undefined {
  const path = ownPath(file);
  if (!path) return;
  const tags = tagPositions().get(path);
  if (!tags) return { file: path, line, column: column + 1, tag };
  const saved = tags.saved[tags.compiled.findIndex((at) => at[0] === line && at[1] === column + 1)];
  return { file: path, line: saved?.[0] ?? 0, column: saved?.[1] ?? 0, tag };
}

export function read(element: Element): Trace | undefined {
  const meta = metaOf(element);
  if (!meta) return;
  const place = placeOf(meta.loc, element.localName);
  const chain: Owner[] = [];
  let use: Entry | undefined;
  let { file } = meta.loc;
  let context = meta.component;
  let blocks: Entry[] = [];
  // A snippet is drawn inside other components, which do not own what it holds.
  let lent = false;
  for (let entry = meta.parent; entry; entry = entry.parent) {
    const running = context;
    if (entry.type === "component") context = context?.p;
    if (lent || entry.type !== "component") {
      lent = entry.file !== file;
      if (!lent) blocks.push(entry);
      continue;
    }
    const site = placeOf(entry, entry.componentTag);
    if (site) use ??= entry;
    if (site || ownPath(file)) {
      chain.push({
        name: site?.tag ?? nameFromFile(file),
        site,
        key: keyOf(element, entry.parent, undefined),
        root: !chain.length && (place ? isRoot(element, entry) : isNearPart(element, entry)),
        props: running && isUseOf(running, file, entry) ? propsOf(running, entry) : undefined,
        rows: rowsAmong(blocks, element),
      });
    }
    file = entry.file;
    blocks = [];
  }
  if (ownPath(file)) chain.push({ name: nameFromFile(file), rows: rowsAmong(blocks, element) });
  const key = keyOf(element, meta.parent, element);
  // A tag that a preprocessor made has no line on disk, but its compiled position still tells it from other tags.
  const origin = place?.line === 0 ? JSON.stringify(meta.loc) : undefined;
  return { framework: "svelte", place, key, chain, origin, use: place ? undefined : use };
}

function isMadeIn(node: Element | null | undefined, use: Entry): boolean {
  for (let entry = metaOf(node)?.parent; entry; entry = entry.parent) if (entry === use) return true;
  return false;
}

/** Whether the element is the only outermost one that this use of a component made. */
function isRoot(element: Element, use: Entry): boolean {
  const neighbours = [element.parentElement, element.previousElementSibling, element.nextElementSibling];
  return !neighbours.some((neighbour) => isMadeIn(neighbour, use));
}

const isNearPart = (element: Element, use: Entry) => !isMadeIn(lineage(element)[1 + PART_DEPTH], use);

/** The nearest row of a keyed list among these blocks, short of a component. */
function rowFrom(entry: Entry | null | undefined): Entry | undefined {
  for (; entry && entry.type !== "component"; entry = entry.parent) if (entry.apontaKey !== undefined) return entry;
}

/** The outermost tag round the element that is written in this row. */
const topOf = (element: Element, row: Entry) =>
  lineage(element).findLast((node) => rowFrom(metaOf(node)?.parent) === row);

/** A key that is an object has no text that would name the row. */
const textOf = ({ apontaKey: key }: Entry) => (/^(string|number|bigint)$/.test(typeof key) ? String(key) : undefined);

/** A row's key belongs to its outermost tag, and to a component only where no tag is round it. */
function keyOf(element: Element, blocks: Entry | null, holder: Element | undefined): string | undefined {
  const row = rowFrom(blocks);
  return row && topOf(element, row) === holder ? textOf(row) : undefined;
}

function rowsAmong(blocks: Entry[], element: Element): () => Frame[] {
  return () =>
    blocks.flatMap((block) => {
      const [top, key] = [topOf(element, block), textOf(block)];
      if (!top || top === element || !key) return [];
      return { name: top.localName, site: placeOf(metaOf(top)!.loc, top.localName), key };
    });
}

function isFrom(context: Context | null, file: string): boolean {
  const maker = context?.function ?? {};
  return Object.getOwnPropertySymbols(maker).some((name) => maker[name] === file);
}

/** A component that is given `--style` props leaves no entry, which puts the contexts out of step with the entries. */
function isUseOf(context: Context, file: string, use: Entry): boolean {
  if (!isFrom(context, file)) return false;
  for (let entry: Entry | null = use; entry && (entry === use || entry.type !== "component"); entry = entry.parent) {
    if (isFrom(context.p, entry.file)) return true;
  }
  return false;
}

function propsOf({ s: given }: Context, { apontaSpreads }: Entry): object | undefined {
  if (!apontaSpreads) return;
  const props = {};
  for (const part of apontaSpreads.get(given) ?? [given]) {
    // A spread compiles to a function, which is no more run than a getter is.
    const properties =
      typeof part === "function" ? { "...": { get: () => part } } : Object.getOwnPropertyDescriptors(Object(part));
    for (const [name, property] of Object.entries(properties)) {
      if (name.startsWith("$$")) continue;
      Object.defineProperty(props, name, { ...property, enumerable: true, configurable: true });
    }
  }
  return props;
}
