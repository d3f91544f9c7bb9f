// Writes and reads a note's bookmark, which the daemon keeps so that any tab can find the note's elements.
import type { NotesToPicker } from "../../notes-protocol.ts";
import type { Bookmark } from "../../wire.gen.ts";
import { appearanceOf } from "../capture/appearance.ts";
import { attempt } from "../capture/attempt.ts";
import { masker } from "../capture/mask.ts";
import { settingOf } from "../capture/page.ts";
import { withoutHeldStates } from "../capture/states.ts";
import { remember, routeOf } from "../capture/traits.ts";
import { post } from "../frame.ts";
import { takeBaseline } from "../selection/baseline.ts";
import { keptLikenesses, presentLikenesses } from "../selection/memory.ts";
import { pause } from "../selection/previews.ts";
import { selectionSent } from "../selection/send.ts";
import { state } from "../state.ts";

/** As long as the panel waits for a screenshot. */
const SCREENSHOT_WAIT_MS = 1500;

type Asked = Extract<NotesToPicker, { what: "bookmark" }>;

export const addressNow = () => location.pathname + location.search + location.hash;

/** A bookmark was written by a page, and may hold anything. */
export function urlOf({ address }: Bookmark): URL | undefined {
  const url = attempt(() => new URL(address, location.origin));
  return address && url?.origin === location.origin ? url : undefined;
}

export function isOfThisPage(bookmark: Bookmark): boolean {
  const url = urlOf(bookmark);
  return !!url && routeOf(url) === routeOf(location);
}

export async function sendBookmark({ serial, of, pickId }: Asked) {
  const setting = settingOf(masker());
  const bookmark: Bookmark = { address: addressNow() };
  if (of === "kept") bookmark.traits = JSON.stringify(keptLikenesses(pickId!));
  if (of === "selection") Object.assign(bookmark, await markSelection(state.selected));
  post({ type: "notes", what: "bookmark", serial, bookmark, setting });
}

async function markSelection(elements: Element[]): Promise<Partial<Bookmark>> {
  const isThere = elements.length > 0 && elements.every((element) => element.isConnected);
  if (!isThere) return { traits: JSON.stringify(presentLikenesses()) };
  const traits = JSON.stringify(await Promise.all(elements.map(remember)));
  const isDrawn = await Promise.race([selectionSent.then(() => true), pause(SCREENSHOT_WAIT_MS)]);
  if (!isDrawn || state.selected !== elements) return { traits };
  // A later look will find the elements without the hover and the focus of the pick.
  const appearance = attempt(() => withoutHeldStates(() => appearanceOf(elements)));
  return { traits, appearance, measure: takeBaseline() };
}
