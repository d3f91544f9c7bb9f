import type { Lang, Phrase } from "./wire.gen.ts";

/** The language of a locale such as "pt-BR". */
export function langOf(locale: string): Lang {
  return locale.toLowerCase().startsWith("pt") ? "pt" : "en";
}

/** Returns a lookup for one area of the catalogue in internal/text/catalogue. */
export function translator<Key extends string>(area: Record<Key, Phrase>, lang: Lang) {
  return (key: Key, ...args: (string | number)[]): string =>
    area[key][lang].replace(/\{(\d)\}/g, (_, index: string) => String(args[Number(index)]));
}
