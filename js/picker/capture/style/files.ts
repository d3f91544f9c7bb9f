// The file that a rule is written in, as far as the page knows.
import { config } from "../../config.ts";
import { rulesIn } from "../sheets.ts";
import type { Rule } from "./rule-list.ts";

export async function fileOf({ source }: Rule): Promise<string | undefined> {
  return (config.next && (await bundledFile(source))) || sheetFile(source.parentStyleSheet!);
}

function sheetFile(sheet: CSSStyleSheet): string | undefined {
  const id = (sheet.ownerNode as HTMLElement | null)?.dataset?.viteDevId;
  return id?.split("?")[0] ?? (sheet.href?.startsWith("http") ? new URL(sheet.href).pathname : undefined);
}

/** Turbopack and webpack join many files in one sheet, each under a comment that names it. */
const BANNER = /\/\* \[project\]\/(.+?) \[[\w-]+\] \(css\) \*\/|!\*{3} css (?:.*!)?([^!?\n]+?)(?:\?[^!\n]*)? \*{3}!/g;

/** For each sheet, the file of each of its outermost rules. An edit replaces the sheet. */
const bundles = new WeakMap<CSSStyleSheet, Promise<string[]>>();

async function bundledFile(rule: CSSRule): Promise<string | undefined> {
  while (rule.parentRule) rule = rule.parentRule;
  const sheet = rule.parentStyleSheet;
  if (!sheet?.href?.startsWith(`${location.origin}/`)) return;
  if (!bundles.has(sheet))
    bundles.set(
      sheet,
      filesIn(sheet.href).catch(() => []),
    );
  const files = await bundles.get(sheet)!;
  // A sheet that a script makes leaves out @import.
  const rules = rulesIn(sheet).filter((one) => !("styleSheet" in one));
  return files.length === rules.length ? files[rules.indexOf(rule)] : undefined;
}

async function filesIn(url: string): Promise<string[]> {
  const text = await (await fetch(url)).text();
  const parts = [...text.matchAll(BANNER)].map((banner) => ({
    file: (banner[1] ?? banner[2]!).replace(/^\.\//, ""),
    start: text.lastIndexOf("/*", banner.index),
  }));
  return parts.flatMap(({ file, start }, index) => {
    const part = new CSSStyleSheet();
    part.replaceSync(text.slice(start, parts[index + 1]?.start));
    return Array<string>(part.cssRules.length).fill(file);
  });
}
