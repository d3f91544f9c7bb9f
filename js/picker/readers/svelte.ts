// Svelte's development build records each element's place, and the blocks and components that it was made inside.
import type { Place } from "../../wire.gen.ts";
import type { Owner, Trace } from "./index.ts";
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
}

const metaOf = (node: Element | null) =>
  (node as { __svelte_meta?: { loc: Position; parent: Entry | null } })?.__svelte_meta;

function placeOf({ file, line, column }: Position, tag: string | undefined): Place | undefined {
  const path = fromWorkingFolder(file);
  // SvelteKit's generated root is in the project, but nobody writes it.
  return path && !path.includes(".svelte-kit/") ? { file: path, line, column: column + 1, tag } : undefined;
}

export function read(element: Element): Trace | undefined {
  const meta = metaOf(element);
  if (!meta) return;
  const place = placeOf(meta.loc, element.localName);
  const chain: Owner[] = [];
  let use: Entry | undefined;
  let { file } = meta.loc;
  // A snippet is drawn inside other components, which do not own what it holds.
  let lent = false;
  for (let entry = meta.parent; entry; entry = entry.parent) {
    if (lent || entry.type !== "component") {
      lent = entry.file !== file;
      continue;
    }
    const site = placeOf(entry, entry.componentTag);
    if (site) use ??= entry;
    if (site || isOwn(file)) {
      const root = !chain.length && (!place || isRoot(element, entry));
      chain.push({ name: site?.tag ?? nameFromFile(file), site, root });
    }
    file = entry.file;
  }
  if (isOwn(file)) chain.push({ name: nameFromFile(file) });
  return { framework: "svelte", place, chain, use: place ? undefined : use };
}

const isOwn = (file: string) => !!placeOf({ file, line: 0, column: 0 }, undefined);

/** Whether the element is the only outermost one that this use of a component made. */
function isRoot(element: Element, use: Entry): boolean {
  return [element.parentElement, element.previousElementSibling, element.nextElementSibling].every((neighbour) => {
    for (let entry = metaOf(neighbour)?.parent; entry; entry = entry.parent) if (entry === use) return false;
    return true;
  });
}
