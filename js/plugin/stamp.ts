// Applies the insertions that the Go stamper chooses for a file.
import catalogue from "../../internal/text/catalogue/stamp.json" with { type: "json" };
import { translator } from "../text.ts";
import type { Lang } from "../wire.gen.ts";
import { mappingsOf } from "./stamp-map.ts";
import { Scanner, type Scan } from "./stamp-wasm.ts";

export interface SourceMap {
  version: 3;
  sources: string[];
  sourcesContent: string[];
  names: string[];
  mappings: string;
}

export interface StampOptions {
  /** The project's JSX makes React elements. A file's own pragma overrules this. */
  callSites: boolean;
  /** Letters and digits that mark the stamps as this project's. */
  project?: string;
  /** The language of a warning; English unless given. */
  lang?: Lang;
}

export type Stamped = { code: string; map: SourceMap } | { warning: string } | undefined;

// In the order of stamp.Cause, which starts at 1.
const CAUSES = ["stamp.tooLarge", "stamp.malformed", "stamp.ambiguous", "stamp.tooIntricate"] as const;

let scanner: Scanner | undefined;

/**
 * `path` is from the project root, with forward slashes, and its extension chooses the syntax.
 * Returns undefined if there is nothing to change, and a warning if the file must pass through as it is.
 */
export function stamp(code: string, path: string, { callSites, project = "", lang = "en" }: StampOptions): Stamped {
  let scan: Scan;
  try {
    scanner ??= new Scanner();
    scan = scanner.scan(code, path, project, callSites);
  } catch (error) {
    // An instance that has trapped cannot be trusted with the next file.
    scanner = undefined;
    return { warning: translator(catalogue, lang)("stamp.broken", (error as Error).message) };
  }
  if (scan.cause !== 0) {
    const cause = CAUSES[scan.cause - 1]!;
    return {
      warning: translator(catalogue, lang)(cause, cause === "stamp.tooLarge" ? scanner.maxBytes >> 20 : scan.line),
    };
  }
  if (scan.insertions.length === 0) return undefined;
  const mappings = mappingsOf(code, scan.insertions);
  return {
    code: splice(code, scan),
    map: { version: 3, sources: [path], sourcesContent: [code], names: [], mappings },
  };
}

function splice(code: string, { insertions, text }: Scan): string {
  let spliced = "";
  let copied = 0;
  let inserted = 0;
  for (let index = 0; index < insertions.length; index += 2) {
    const offset = insertions[index]!;
    const length = insertions[index + 1]!;
    spliced += code.slice(copied, offset);
    spliced += text.slice(inserted, inserted + length);
    copied = offset;
    inserted += length;
  }
  return spliced + code.slice(copied);
}
