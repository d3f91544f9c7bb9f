// Takes the user to a note's elements, on this page or another.
import type { Pin } from "../../wire.gen.ts";
import { aim } from "../aim.ts";
import { attempt } from "../capture/attempt.ts";
import { stored } from "../choices.ts";
import { tell } from "../overlay.ts";
import { flash } from "../selection/flash.ts";
import { state } from "../state.ts";
import { addressNow, urlOf } from "./bookmark.ts";
import { elementsOf, noteNumbered, onLook } from "./pins.ts";
import { revisitOf } from "./revisits.ts";
import { t } from "./words.ts";

const STORAGE_KEY = "aponta:note";
/** How long a page that was gone to may take to show the element. */
const ARRIVAL_MS = 8000;

/** The note that the tab left its last page for. */
let awaited = { number: Number(stored("sessionStorage", "note")), until: Date.now() + ARRIVAL_MS };
attempt(() => sessionStorage.removeItem(STORAGE_KEY));

onLook(() => {
  const { number, until } = awaited;
  if (!number || (!reveal(number) && Date.now() < until)) return;
  awaited.number = 0;
  if (Date.now() >= until) tell(t("pins.missing", number));
});

export function goTo({ number, request }: { number: number; request?: string }) {
  aim(false);
  if (!request && reveal(number)) return;
  const pin = request ? revisitOf(request, number) : noteNumbered(number)?.pin;
  if (!pin) return;
  if (urlOf(pin) && pin.address !== addressNow()) leaveFor(pin, !request && !!pin.pickId);
  else tell(pin.pickId ? t("pins.missing", number) : t("pins.wholePage", number));
}

/** Routers differ in what they make of a pushed address, whereas a load works for all. */
function leaveFor(pin: Pin, revealsThere: boolean) {
  if (revealsThere) {
    awaited = { number: pin.number, until: Date.now() + ARRIVAL_MS };
    attempt(() => sessionStorage.setItem(STORAGE_KEY, String(pin.number)));
  }
  location.assign(urlOf(pin)!);
}

function reveal(number: number): boolean {
  const note = noteNumbered(number);
  const elements = note ? elementsOf(note) : [];
  if (!elements.length) return false;
  // A change of the fragment loads no new page, which would have taken this.
  attempt(() => sessionStorage.removeItem(STORAGE_KEY));
  elements[0]!.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  // The panel keeps clear of the selection.
  if (state.phase !== "composing") state.selected = elements;
  flash(elements, "found");
  return true;
}
