import { inspect } from "node:util";
import type { Options } from "./entry/options.cjs";
import { type Key, setLang, t, warn } from "./terminal.ts";

export type { Options };

const isOrigin = (value: unknown) =>
  typeof value === "string" && /^https?:\/\/[^*]+$/.test(value) && URL.canParse(value);
const isText = (value: unknown) => typeof value === "string" && value !== "";
const isLang = (value: unknown) => value === "en" || value === "pt";
const isFalseOr = (words: string[]) => (value: unknown) => value === false || words.includes(value as string);

const rules: Record<keyof Options, [wanted: Key, accepts: (value: unknown) => boolean]> = {
  root: ["plugin.wantRoot", isText],
  port: ["plugin.wantPort", (value) => Number.isInteger(value) && Number(value) > 0 && Number(value) < 65536],
  daemon: ["plugin.wantDaemon", (value) => value === "auto" || value === "external"],
  origins: ["plugin.wantOrigins", (value) => Array.isArray(value) && value.every(isOrigin)],
  lang: ["plugin.wantLang", isLang],
  shortcut: ["plugin.wantShortcut", isText],
  modifier: ["plugin.wantModifier", isFalseOr(["Alt", "Ctrl", "Meta"])],
  button: ["plugin.wantButton", isFalseOr(["bottom-right", "bottom-left", "top-right", "top-left"])],
};

/** Returns the options that are right, and warns of each of the others. */
export function checkOptions(given: unknown = {}): Options {
  if (typeof given !== "object" || given === null || Array.isArray(given)) {
    warn(t("plugin.notOptions", inspect(given)));
    return {};
  }
  if ("lang" in given && isLang(given.lang)) setLang(given.lang);
  return Object.fromEntries(Object.entries(given).filter(([name, value]) => isRight(name, value)));
}

function isRight(name: string, value: unknown): boolean {
  if (!Object.hasOwn(rules, name)) {
    warn(t("plugin.unknownOption", name, Object.keys(rules).join(", ")));
    return false;
  }
  const [wanted, accepts] = rules[name as keyof Options];
  if (value === undefined || accepts(value)) return true;
  warn(t("plugin.badOption", name, inspect(value), t(wanted)));
  return false;
}
