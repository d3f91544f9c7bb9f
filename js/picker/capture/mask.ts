// Keeps secrets and what the user has typed out of everything that leaves the page.
import { FIELD } from "../dom.ts";
import { allElements } from "./search.ts";

export const HIDDEN = "•••";

/** Names of props, keys and attributes whose values are never shown. */
export const PRIVATE_NAME =
  /pass(?!ive)|pwd|secret|token|auth(?!or\b)|credential|cookie|session|csrf|xsrf|jwt|bearer|signature|nonce|(api|access|private|license).?key|^(otp|pin|cv[cv]|ssn|cpf|iban|q)$|card.?n|e.?mail|phone|value|query|search|senha/i;

const SECRET_SHAPES = [
  /-----BEGIN [A-Z ]*KEY-----[^]*/g,
  /\beyJ[\w-]{6,}\.[\w.-]+/g,
  /\b(?:[sprw]k[-_](?:live|test|ant|proj)|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|whsec_|AKIA|AIza)[\w-]{8,}/g,
  /\b(?:(?:sk-|npm_)\w{16,}|ASIA[A-Z\d]{16})/g,
  /\b(?:Bearer|Basic) (?=[\w.~+/-]*[\d=])[\w.~+/=-]{8,}/g,
  /\b(?:\d{4}[ -]?){3}\d{3,4}\b/g,
];
/** A long run that mixes letters and digits is a token, unless it is a row of words. */
const LONG_RUN = /[\w+=-]{24,}/g;
const looksRandom = (run: string) =>
  run.split(/[-_]/).some((part) => part.length >= 12 && /\d.*[a-z].*\d/i.test(part.slice(0, 64)));
const ASSIGNMENT = /((?:password|passwd|senha|secret|token|api.?key)["']?\s*[:=]\s*["']?)[^\s"',;&•]{4,}/gi;
const URL_TAIL = /((?:\/[^\s"'`<>?#/]{0,200}|^)(?:\?(?=[^\s"'`<>]{0,200}=)|#(?=[^\s"'`<>]{0,200}=)))[^\s"'`<>)]+/g;
/** An e-mail address, or a user's name and password, in a URL. An image's "@2x" is neither. */
const ADDRESS = /[^\s/@]{1,64}@(?!\dx\.)[\w-]+\.[\w.-]+/g;
const URL_USER = /\/\/[^\s/@]{1,200}@/g;

/** Shorter values would match ordinary words, so they are hidden only where they stand alone. */
const MIN_TYPED = 4;
const MIN_STORED = 8;
const MAX_STORED = 2000;
/** Text is cut to this before it is searched, which is well past any length that is kept. */
const MAX_TEXT = 8000;
/** The choices of a hidden select. They say nothing, and hiding their copies would hide every flag in the page. */
const LITERAL = /^(true|false|null|none|undefined)$/;
/** A setting such as `layout=centered` is the app's own word, which its classes and props also use. */
const SETTING =
  /theme|mode|layout|variant|style|font|colou?r|lang|locale|sidebar|sort|order(?!.?(id|n))|\b(view|tab)\b/i;
const PLAIN_WORD = /^[a-z]{1,16}([A-Z_-][a-z]{1,16}){0,2}$/;
/** A step of a route that cannot be a token, such as each in "/customers/12". */
const PLAIN_SEGMENT = /^([a-z][a-z-]{0,19}|\d{1,4}|)$/;

export interface Mask {
  /** Hides what is private in a text, and cuts it to `length`. */
  text(text: string, length?: number): string;
  /** The same for a URL or its path, which loses its query and fragment. */
  path(url: string, length?: number): string;
  /** Whether a field holds exactly this. */
  typed(text: string): boolean;
}

/** Reads what is private in the page now, so that its copies in text, props and errors can be hidden too. */
export function masker(): Mask {
  const typed = new Set(typedValues());
  const known = [...new Set([...typed, ...storedValues()])]
    .filter((value) => value.length >= MIN_TYPED && !LITERAL.test(value))
    .sort((a, b) => b.length - a.length)
    .map(patternOf);
  const hide = (text: string, length = Infinity) => {
    for (const value of known) text = text.replaceAll(value, HIDDEN);
    text = text.slice(0, MAX_TEXT);
    for (const shape of SECRET_SHAPES) text = text.replace(shape, HIDDEN);
    text = text
      .replace(LONG_RUN, (run) => (looksRandom(run) ? HIDDEN : run))
      .replace(ASSIGNMENT, `$1${HIDDEN}`)
      .replace(URL_TAIL, `$1${HIDDEN}`)
      .replace(URL_USER, "//");
    return cut(text, length);
  };
  return {
    typed: (text) => typed.has(text.trim()),
    text: hide,
    path: (url, length) => hide(decoded(url.replace(/[?#].*/s, "")).replace(ADDRESS, HIDDEN), length),
  };
}

/** A short word is hidden only whole: with "item" in a search field, "•••s-center" would hide little and spell it out. */
const patternOf = (value: string) =>
  /^[a-z]{1,7}$/i.test(value) ? new RegExp(`(?<!(?<![\\\\%]|%\\d)[a-zA-Z])${value}(?![a-zA-Z])`, "g") : value;

/** A typed value is found in a URL only once its escapes are undone. */
function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** The ends of a slider's scale. Masking the one that equals its value would give the value away. */
export const isScale = (element: Element, name: string) =>
  /^(min|max|step)$/.test(name) && element.matches("input[type=range]");

export const cut = (text: string, length: number) =>
  text.length > length ? `${text.slice(0, length).replace(/[\ud800-\udbff]$/, "")}…` : text;

function typedValues(): string[] {
  return allElements()
    .flatMap((element) => {
      // A select's options are the app's own words.
      if (element.matches(FIELD) && element.localName !== "select") return (element as HTMLInputElement).value;
      const editor = element.hasAttribute("contenteditable") && (element as HTMLElement).isContentEditable;
      return editor ? (element as HTMLElement).innerText.split("\n") : [];
    })
    .map((value) => value.trim())
    .filter(Boolean);
}

/** The path of an app that routes by the URL's fragment, such as "#/orders/7", or "" for any other fragment. */
export function fragmentRoute(): string {
  const [, mark, path] = /^(#!?\/)([^?]*)/.exec(location.hash) ?? [];
  const segments = path?.split("/").map((segment) => (PLAIN_SEGMENT.test(segment) ? segment : HIDDEN));
  return segments ? mark + segments.join("/") : "";
}

/** The values in the URL's query and fragment, the cookies and the storage. */
function storedValues(): string[] {
  const parameters = (text: string) => [...new URLSearchParams(text)];
  const fragment = location.hash.slice(1);
  const pairs = [...parameters(location.search), ...parameters(fragment.replace(/^.*?\?/, ""))];
  if (fragmentRoute() !== location.hash) pairs.push(["", fragment]);
  try {
    pairs.push(...parameters(document.cookie.replaceAll("; ", "&")));
    for (const storage of [localStorage, sessionStorage]) pairs.push(...Object.entries<string>(storage));
  } catch {
    // A page that may not read its storage cannot have shown it either.
  }
  return pairs
    .filter(([name]) => name !== "aponta:button")
    .filter(([name, value]) => !(SETTING.test(name) && !PRIVATE_NAME.test(name) && PLAIN_WORD.test(value)))
    .map(([, value]) => value)
    .filter((value) => value.length >= MIN_STORED && value.length <= MAX_STORED);
}
