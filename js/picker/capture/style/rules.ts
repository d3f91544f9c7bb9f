// The CSS rules that bear on an element, as they go on the wire.
import type { Place, StyleRule } from "../../../wire.gen.ts";
import { traceOf } from "../instances.ts";
import type { Mask } from "../mask.ts";
import { type Bearing, bearingOn, decides } from "./bearing.ts";
import type { Declaration } from "./declarations.ts";
import { fileOf } from "./files.ts";

/** The daemon keeps this many rules, declarations of a rule, and characters of a selector. */
const MAX_RULES = 20;
const MAX_DECLARATIONS = 24;
const MAX_SELECTOR = 240;
const MAX_VALUE = 160;
/** Room that is made for rules that wait for a state, since a request may well be about the hover style. */
const MIN_INACTIVE = 3;

interface Entry {
  rank: Bearing["rank"];
  wire: StyleRule;
}

export async function rulesOf(element: Element, mask: Mask): Promise<StyleRule[]> {
  const entries = await Promise.all(
    bearingOn(element).map(async (bearing) => ({
      rank: bearing.rank,
      wire: await wireRule(bearing, element, mask),
    })),
  );
  return fitted(entries).map(({ wire }) => wire);
}

async function wireRule(bearing: Bearing, picked: Element, mask: Mask): Promise<StyleRule> {
  const { rank, rule, element, inForce, overridden, inactive } = bearing;
  // That a sheet's variables are set on the page's root says nothing, and its tag is not where they are written.
  const isPageVariable = rank === "variable" && rule && element.matches("html,body");
  return {
    // An attribute selector may spell out a field's value.
    selector: rule?.selectors.shown.replace(/"[^"]*"/g, (quoted) => mask.text(quoted)) ?? "",
    sheet: rule && (await fileOf(rule)),
    condition: rule?.conditions.join(" ") || undefined,
    properties: worded(inForce, mask),
    overridden: worded(overridden, mask),
    inactive: inactive || undefined,
    role: rank === "inherited" || rank === "variable" ? rank : undefined,
    ancestor: element === picked || isPageVariable ? undefined : await placeOf(element),
  };
}

function worded(declarations: Declaration[], mask: Mask): string[] | undefined {
  const lines = declarations.slice(0, MAX_DECLARATIONS).map(({ name, value, important }) => {
    const shown = mask.text(value.replace(/url\("data:[^"]*"\)/g, "url(data:…)"), MAX_VALUE).replace(/\s+/g, " ");
    return `${mask.text(name, 60)}: ${shown || "…"}${important ? " !important" : ""}`;
  });
  return lines.length ? lines : undefined;
}

/** A library's tag has no place, but the component that it stands for has. */
async function placeOf(element: Element): Promise<Place | undefined> {
  const { place, chain } = await traceOf(element);
  return place ?? (chain[0]?.root ? chain[0].site : undefined);
}

/** Brings the list within the limit without losing a rule that takes effect. */
function fitted(entries: Entry[]): Entry[] {
  const idle = entries.filter(({ rank }) => !decides(rank));
  const reserved = Math.min(MIN_INACTIVE, idle.filter(({ rank }) => rank === "inactive").length);
  const deciding = joined(
    entries.filter(({ rank }) => decides(rank)),
    MAX_RULES - reserved,
  );
  const kept = new Set([...deciding, ...idle.slice(0, Math.max(0, MAX_RULES - deciding.length))]);
  return entries.filter((entry) => kept.has(entry));
}

/** An element may have thirty utility classes. The lightest rules of a sheet then share an entry. */
function joined(entries: Entry[], limit: number): Entry[] {
  const kept = [...entries];
  for (let index = kept.length - 1; index > 0 && kept.length > limit; index--) {
    const light = kept[index]!;
    const target = kept.slice(0, index).findLast((entry) => canJoin(entry, light))?.wire;
    if (!target) continue;
    target.selector += `, ${light.wire.selector}`;
    target.properties = [...target.properties!, ...light.wire.properties!];
    if (light.wire.overridden) target.overridden = [...(target.overridden ?? []), ...light.wire.overridden];
    kept.splice(index, 1);
  }
  return kept;
}

function canJoin({ rank, wire: a }: Entry, { rank: otherRank, wire: b }: Entry): boolean {
  const alike = rank === otherRank && !a.role && a.sheet === b.sheet && a.condition === b.condition;
  if (!alike || rank === "resting" || rank === "base" || !a.selector || !b.selector || !a.properties || !b.properties)
    return false;
  const fits = a.properties.length + b.properties.length <= MAX_DECLARATIONS;
  return fits && `${a.selector}, ${b.selector}`.length <= MAX_SELECTOR;
}
