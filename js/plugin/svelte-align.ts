// Pairs the tags of a preprocessed Svelte file with those on disk. Source maps cannot do it: a preprocessor need not
// return one, and the map is then wrong with no sign of it.
import type { SvelteTags, TagPosition } from "../svelte-tags.ts";

interface Tag {
  name: string;
  /** The text from the tag to the end of its line. */
  opening: string;
  position: TagPosition;
}

const MAX_OPENING = 200;
/** Comments, scripts and styles are matched so that what looks like a tag in them is passed over. */
const TAG = /<!--[^]*?(?:-->|$)|<(script|style)(?=[\s>])[^]*?(?:<\/\1\s*>|$)|<(\p{L}[^\s/<>]*)/gu;

export function alignTags(compiledText: string, savedText: string): SvelteTags {
  const [compiled, saved] = [tagsIn(compiledText), tagsIn(savedText)];
  const [byOpening, byName] = [pairBy("opening", compiled, saved), pairBy("name", compiled, saved)];
  return {
    compiled: compiled.map(({ position }) => position),
    saved: compiled.map((tag) => (byOpening.get(tag) ?? byName.get(tag))?.position ?? null),
  };
}

function tagsIn(source: string): Tag[] {
  // Svelte does not count a BOM.
  const text = source.replace(/^\uFEFF/, "");
  const tags: Tag[] = [];
  let line = 1;
  let lineStart = 0;
  let lineEnd = text.indexOf("\n");
  for (const { 2: name, index } of text.matchAll(TAG)) {
    while (lineEnd >= 0 && lineEnd < index) {
      line++;
      lineStart = lineEnd + 1;
      lineEnd = text.indexOf("\n", lineStart);
    }
    if (!name) continue;
    const opening = text.slice(index, Math.min(index + MAX_OPENING, lineEnd < 0 ? Infinity : lineEnd)).trimEnd();
    tags.push({ name, opening, position: [line, index - lineStart + 1] });
  }
  return tags;
}

/** Tags that are alike in a trait are paired in order, if both texts have as many of them. */
function pairBy(trait: "name" | "opening", compiled: Tag[], saved: Tag[]): Map<Tag, Tag> {
  const pairs = new Map<Tag, Tag>();
  const savedGroups = groupBy(trait, saved);
  for (const [value, group] of groupBy(trait, compiled)) {
    const others = savedGroups.get(value);
    if (others?.length === group.length) group.forEach((tag, index) => pairs.set(tag, others[index]!));
  }
  return pairs;
}

function groupBy(trait: "name" | "opening", tags: Tag[]): Map<string, Tag[]> {
  const groups = new Map<string, Tag[]>();
  for (const tag of tags) {
    if (!groups.get(tag[trait])?.push(tag)) groups.set(tag[trait], [tag]);
  }
  return groups;
}
