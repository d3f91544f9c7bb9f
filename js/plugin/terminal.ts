// What the plugins say in the dev server's terminal.
import catalogue from "../../internal/text/catalogue/plugin.json";
import ready from "../../internal/text/catalogue/ready.json";
import { codeOf, CONTROLS } from "../control-characters.ts";
import { langOf, translator } from "../text.ts";
import type { Lang, Phrase } from "../wire.gen.ts";
import type { Options } from "./entry/options.cjs";

export let lang = langOf(process.env.LC_ALL || process.env.LC_MESSAGES || process.env.LANG || "");
const warned = new Set<string>();

export type Key = keyof typeof catalogue;

export function setLang(chosen: Lang | undefined): void {
  lang = chosen ?? lang;
}

export const t = (key: Key, ...args: (string | number)[]) => translator(catalogue, lang)(key, ...args);
export const inLang = (phrase: Phrase) => phrase[lang];
export const reasonOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** Keeps the name of a file or of a conversation from driving the terminal. */
const printable = (words: string) => words.replaceAll("\r\n", "\n").replaceAll(CONTROLS, codeOf);

let keys: Pick<Options, "modifier" | "shortcut"> = {};

/** Says which keys pick, for `announce` to name. */
export function setKeys(chosen: typeof keys): void {
  keys = chosen;
}

export function announce(detail: string): void {
  const { modifier = "Alt", shortcut = "Alt+A" } = keys;
  const say = translator(ready, lang);
  const line = modifier ? say("ready.click", modifier, detail) : say("ready.shortcut", shortcut, detail);
  console.log(`[aponta] ${printable(line)}`);
}

/** Prints a message once for each `topic`. */
export function warn(message: string, topic = message): void {
  if (warned.has(topic)) return;
  warned.add(topic);
  console.warn(`[aponta] ${printable(message)}`);
}
