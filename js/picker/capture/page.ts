// Describes the page in which a selection was made.
import type { Click, FailedFetch, Page, Setting } from "../../wire.gen.ts";
import { config } from "../config.ts";
import { pageState } from "../page-state.ts";
import { placeText } from "../readers/places.ts";
import { answered, clicks, failed } from "../recent.ts";
import { attempt } from "./attempt.ts";
import { fragmentRoute, type Mask } from "./mask.ts";
import { colorSchemeOf } from "./scheme.ts";

const MAX_FETCHES = 5;
const MAX_CLICKS = 4;
const MAX_PATH = 160;
/** What dev servers and their clients ask for themselves, and what the browser asks for unbidden. */
const TOOLING =
  /\/(__(nextjs|vite|nuxt|webpack|open-in-editor)|_next\/(static|webpack-hmr)|@(vite|fs|id)\/|node_modules\/|favicon\.ico$)|\.hot-update\./;

export function settingOf(mask: Mask): Setting {
  return {
    route: mask.path(location.pathname, 300) + mask.text(fragmentRoute(), 100),
    width: innerWidth,
    height: innerHeight,
    colorScheme: attempt(colorSchemeOf),
  };
}

export async function describePage(mask: Mask): Promise<Page> {
  return {
    ...settingOf(mask),
    lang: languageOf(),
    failedFetches: failedFetches(mask),
    clicks: latestClicks(),
    errors: (await pageState()).errors.map((error) => error.message),
  };
}

/** An app that switches language often declares it on its own root, and leaves the template's on `<html>`. */
function languageOf(): string | undefined {
  const size = (element: Element) => element.getElementsByTagName("*").length;
  const half = size(document.body) / 2;
  const main = [...document.querySelectorAll('[lang]:not([lang=""])')].findLast((element) => size(element) >= half);
  const header = document.querySelector<HTMLMetaElement>("meta[http-equiv=content-language i]");
  const tag = (main?.getAttribute("lang") ?? header?.content ?? "").trim().replaceAll("_", "-");
  return /^[a-z]{2,3}(-[a-z\d]{1,8}){0,3}$/i.test(tag) ? tag : undefined;
}

/** The last `count` items, each in the place of its last repeat. */
function latest<T>(items: T[], count: number, identify: (item: T) => string): T[] | undefined {
  const ids = items.map(identify);
  const distinct = items.filter((_, index) => ids.lastIndexOf(ids[index]!) === index);
  return distinct.length ? distinct.slice(-count) : undefined;
}

function failedFetches(mask: Mask): FailedFetch[] | undefined {
  const panel = config.panel && new URL(config.panel).origin;
  const fetches = failed.filter(isFailure).flatMap(({ name, responseStatus: status }) => {
    const { origin, host, pathname } = new URL(name);
    if (origin === panel || TOOLING.test(pathname)) return [];
    return { path: mask.path(origin === location.origin ? pathname : host + pathname, MAX_PATH), status };
  });
  return latest(fetches, MAX_FETCHES, ({ path, status }) => `${status} ${path}`);
}

const withoutQuery = (url: string) => url.replace(/[?#].*/s, "");

/** A request that the app cancels also ends with no status. It is left out where that can be told. */
function isFailure({ name, responseStatus, responseStart, startTime }: PerformanceResourceTiming): boolean {
  // Safari gives no status at all.
  if (responseStatus !== 0) return responseStatus > 0;
  // Next's router drops the requests of a navigation that another overtakes.
  if (responseStart || /[?&]_rsc=/.test(name)) return false;
  const isRepeat = (other: PerformanceResourceTiming) =>
    other.responseStatus && other.startTime >= startTime && withoutQuery(other.name) === withoutQuery(name);
  return ![...answered, ...failed].some(isRepeat);
}

function latestClicks(): Click[] | undefined {
  const placed = clicks.flatMap(({ name, place }) => (place && !/^(html|body)$/.test(name) ? { name, place } : []));
  return latest(placed, MAX_CLICKS, ({ name, place }) => name + placeText(place));
}
