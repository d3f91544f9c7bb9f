// Looks at a sent note's elements when its page is next shown. The daemon decides what follows from that.
import type { NoteSeen, Revisit } from "../../wire.gen.ts";
import { appearanceOf } from "../capture/appearance.ts";
import { masker } from "../capture/mask.ts";
import { settingOf } from "../capture/page.ts";
import { Search, settled } from "../capture/refind.ts";
import { routeOf } from "../capture/traits.ts";
import { post } from "../frame.ts";
import { pageState } from "../page-state.ts";
import { compare } from "../selection/baseline.ts";
import { keep } from "../selection/memory.ts";
import { pictureNow } from "../selection/pictures.ts";
import { state } from "../state.ts";
import { isOfThisPage } from "./bookmark.ts";
import { latestLikenesses } from "./pins.ts";
import { UNEDITED } from "./same.ts";
import { watcher } from "./watch.ts";

/** For this long after a page has come or been updated, it may still be waiting for its data. */
const LOADING_MS = 3000;
/** An answer may be lost, as when the daemon restarts. */
const RETRY_MS = 10_000;
const MAX_TRIES = 3;

type Seen = Omit<NoteSeen, "origin" | "tab">;

let wanted: Revisit[] = [];
let arrival = { route: 0, at: 0 };
/** When each answer was given. */
const answers = new Map<string, number[]>();

export const revisitOf = (request: string, number: number) =>
  wanted.find((revisit) => revisit.request === request && revisit.number === number);

const lookAgain = watcher(look);

export function setRevisits(revisits: Revisit[]) {
  wanted = revisits;
  if (wanted.length) lookAgain();
}

async function look(): Promise<boolean> {
  if (arrival.route !== routeOf(location)) arrival = { route: routeOf(location), at: Date.now() };
  if (wanted.some(isOfThisPage)) await settled();
  const search = new Search();
  for (const revisit of wanted.filter(isOfThisPage)) await answer(revisit, search);
  return wanted.length > 0;
}

/** Under the open box, the page may show a preview, or a hover that is being held. */
async function updatedIfAtRest() {
  const { updated, updating, broken, hidden } = await pageState();
  return updating || broken || hidden || state.phase === "composing" ? undefined : updated;
}

async function answer(revisit: Revisit, search: Search) {
  const updated = await updatedIfAtRest();
  if (!updated) return;
  const isLoading = Date.now() - Math.max(arrival.at, updated) < LOADING_MS;
  const found = await find(revisit, search);
  if (!found || (found.gone && isLoading)) return;
  const { elements, gone } = found;
  const isInUse = !revisit.edited && elements.some((element) => element.matches(":hover,:focus-within"));
  const { request, number } = revisit;
  const seen = { request, number, updated, gone, unsure: isLoading || isInUse, setting: settingOf(masker()) };
  if (!isNews(revisit, seen)) return;
  const appearance = appearanceOf(elements);
  // The card's findings are outlined by the same elements.
  keep(revisit.pickId!, latestLikenesses(revisit));
  const { comparison } = await compare(revisit.pickId!, found.own);
  const picture = await pictureNow(elements, new AbortController().signal);
  const isStillTrue = (await updatedIfAtRest()) === updated && isOfThisPage(revisit);
  if (!isStillTrue) return;
  answers.set(JSON.stringify(seen), [...(answers.get(JSON.stringify(seen)) ?? []), Date.now()]);
  post({ type: "notes", what: "seen", seen: { ...seen, appearance, comparison, ...picture } });
}

function isNews({ onlyToSettle, setting }: Revisit, seen: Omit<Seen, "appearance" | "comparison">): boolean {
  const isAsNoted = setting.width === seen.setting.width && setting.colorScheme === seen.setting.colorScheme;
  if (onlyToSettle && (!isAsNoted || seen.gone || seen.unsure)) return false;
  const earlier = answers.get(JSON.stringify(seen)) ?? [];
  return earlier.length < MAX_TRIES && Date.now() - (earlier.at(-1) ?? 0) > RETRY_MS;
}

/** The parent stands in for an element that is gone only if the turn edited it. Otherwise it may be in a closed menu. */
async function find(revisit: Revisit, search: Search) {
  const own: (Element | undefined)[] = [];
  const elements: Element[] = [];
  for (const [wanted, parent] of latestLikenesses(revisit)) {
    let element = await search.mostLike(wanted!, revisit.edited ? undefined : UNEDITED);
    own.push(element);
    if (!element && revisit.edited && parent) element = await search.mostLike(parent);
    if (!element?.isConnected) return;
    elements.push(element);
  }
  return elements.length ? { own, elements, gone: own.includes(undefined) } : undefined;
}
