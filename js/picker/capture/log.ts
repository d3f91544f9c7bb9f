// Works out from the journal which errors the page has now, and whether it shows the present code.
import type { PageError, PageState, Place } from "../../wire.gen.ts";
import { type Dated, journal } from "../journal.ts";
import { fromAbsolute } from "../readers/paths.ts";
import { STAMP } from "../readers/places.ts";
import { placeOfBuildError, placeOfThrown } from "./error-place.ts";
import { withoutColours, wordsOfLogged } from "./error-words.ts";
import { type Mask, masker } from "./mask.ts";

const MAX_ERRORS = 10;
const MAX_LENGTH = 2000;
/** A page can go blank, or come back, with no entry in the journal. */
const RECHECK_MS = 500;
/** Entries this close are about the same event. */
const TOGETHER_MS = 500;
/** More words than a splash screen has. */
const SPLASH_CHARS = 40;
const STYLE_SHEET = /\.(css|s[ac]ss|less|styl|pcss)\b/;
const UNRESOLVED = /Failed to resolve import/;
/** What Vite logs of a module that it could not run again, and what React logs after a component has crashed. */
const NOT_RELOADED = /^\[(?:vite|hmr)\] Failed to reload (\S+)\. /;
const CRASHED = /The above error occurred in/;

interface Logged {
  message: string;
  /** The top of its stack, which tells it from an error with the same words. */
  origin: string;
  place?: Promise<Place | undefined>;
  /** When it was last logged. */
  at: number;
  /** It took a part of the page down. */
  crashed?: boolean;
  /** It matters only if the page is blank. */
  onlyIfBlank?: boolean;
}

let logged: Logged[] = [];
let build: (PageError & { at: number }) | undefined;
let updated: number | undefined;
/** When the last applied update that ran code began. */
let reran = 0;
let updating: { modules?: string[] } | undefined;
let reloading = false;
/** The modules whose last update failed, so that the page still runs their old code. */
const outdated = new Set<string>();
let recheck: number | undefined;

export async function readJournal(): Promise<Partial<PageState>> {
  const entries = journal().unread.splice(0);
  let mask: Mask | undefined;
  for (const entry of entries) read(entry, () => (mask ??= masker()));
  clearTimeout(recheck);
  if (logged.length) recheck = window.setTimeout(() => journal().onEntry?.(), RECHECK_MS);
  const blank = logged.length > 0 && isBlank();
  const current = currentErrors(blank);
  const broken = !!build || blank || outdated.size > 0 || current.some(({ crashed }) => crashed);
  const state = { broken, updating: !!updating || reloading, ...(updated && { updated }) };
  // Whatever else is logged while the build fails is that error again, or comes from old code.
  if (build) return { ...state, errors: [{ message: build.message, place: build.place, build: true }] };
  const errors = current.map(async ({ message, place }) => ({ message, place: await place }));
  return { ...state, errors: await Promise.all(errors) };
}

/** An error that the last update did not bring again is over, unless the page is still down and nothing else says why. */
function currentErrors(blank: boolean): Logged[] {
  const telling = logged.filter(({ onlyIfBlank }) => blank || !onlyIfBlank);
  const again = telling.filter(({ at }) => at >= reran);
  return again.length || !(blank || outdated.size) ? again : telling;
}

/** Whether the app has drawn nothing: it never started, its root is unmounted, or Next shows its error page. */
function isBlank(): boolean {
  if (document.documentElement.id === "__next_error__") return true;
  if (document.querySelector(`body [${STAMP}]:not([${STAMP}*=".html:"])`)) return false;
  return (document.body?.innerText.trim().length ?? 0) < SPLASH_CHARS;
}

function read(entry: Dated, mask: () => Mask) {
  switch (entry.type) {
    case "logged":
      return readLogged(entry.values, entry.at, mask);
    case "build":
      return readBuild(entry, mask);
    case "saved":
      return readSaved(entry.file);
    case "reloading":
      reloading = true;
      return;
    case "updating":
      for (const module of entry.modules ?? []) outdated.delete(module);
      updating = entry;
      return;
    case "updated":
      if (entry.began) readApplied(entry.began, updating?.modules);
      updating = undefined;
  }
}

/**
 * Vite builds a file again once it is saved, or once a file that it may import is created, and reports it if that fails
 * too. The update may then go to other modules than those that failed.
 */
function readSaved(file: string | undefined) {
  if (!build) return;
  const mayPass = file ? !build.place || fromAbsolute(file) === build.place.file : UNRESOLVED.test(build.message);
  if (!mayPass) return;
  forgetEchoes();
  build = undefined;
  outdated.clear();
}

/** Dev servers also log a build error, and may run nothing again once it is mended. */
function forgetEchoes() {
  const from = build ? build.at - TOGETHER_MS : Infinity;
  logged = logged.filter((error) => error.at < from || error.origin);
}

function readApplied(began: number, modules: string[] | undefined) {
  updated = began;
  // The page may no longer import the file that fails.
  if (modules && !outdated.size && build && build.at <= began) build = undefined;
  if (modules?.every((module) => STYLE_SHEET.test(module))) return;
  const before = new Set(currentErrors(logged.length > 0 && isBlank()));
  logged = logged.filter((error) => before.has(error));
  reran = began;
}

function readBuild({ message, file, line, at }: Extract<Dated, { type: "build" }>, mask: () => Mask) {
  const words = withoutColours(message ?? "");
  forgetEchoes();
  build = words
    ? { message: mask().text(words, MAX_LENGTH), place: placeOfBuildError(words, file, line), at }
    : undefined;
}

/** Each error is masked once, as it comes, so it stays hidden after the field that held a value is cleared. */
function readLogged(values: unknown[], at: number, mask: () => Mask) {
  const { words, line, stack, onlyIfBlank } = wordsOfLogged(values);
  if (!words) return;
  const failed = NOT_RELOADED.exec(line)?.[1];
  if (failed) outdated.add(failed);
  const crashed = CRASHED.test(line);
  const last = logged.at(-1);
  const remarksOnLast = (failed || crashed) && !stack && last && last.at > at - TOGETHER_MS;
  if (remarksOnLast) {
    last.crashed ||= crashed;
    return;
  }
  add(
    { message: mask().text(words, MAX_LENGTH), origin: stack?.[0]?.url.split("?")[0] ?? "", at, crashed, onlyIfBlank },
    stack,
  );
}

function add(error: Logged, stack: Parameters<typeof placeOfThrown>[0] | undefined) {
  const same = logged.find(({ message, origin }) => message === error.message && origin === error.origin);
  const isRepeat = same && same.at >= reran;
  error.place = isRepeat && !updating ? same.place : stack && placeOfThrown(stack);
  error.crashed ||= isRepeat && same.crashed;
  logged = [...logged.filter((other) => other !== same).slice(1 - MAX_ERRORS), error];
}
