// Describes the selection to the panel.
import { MaxBodyKB, type Selection } from "../../wire.gen.ts";
import { describe } from "../capture/element.ts";
import { masker } from "../capture/mask.ts";
import { describePage } from "../capture/page.ts";
import { holdStates } from "../capture/states.ts";
import { t } from "../capture/strings.ts";
import { remember } from "../capture/traits.ts";
import { post } from "../frame.ts";
import { look } from "../freeze.ts";
import { tell } from "../overlay.ts";
import { expectBaseline } from "./baseline.ts";
import { setPresent } from "./memory.ts";
import { dropBefore, sendBefore } from "./pictures.ts";
import { notePointed, pointedIn } from "./pointed.ts";
import { endPreview } from "./previews.ts";
import { keepStyleSpelling } from "./spelling.ts";

export const refuse = (count: number, limit: number) => tell(t("picked.tooMany", count, limit));

let serial = 0;

/** Settles once the latest selection and its screenshot have gone to the panel. */
export let selectionSent: Promise<unknown> = Promise.resolve();

export function sendSelection(elements: Element[]) {
  const sent = describeAndDraw(elements);
  selectionSent = sent.catch(() => {});
  return sent;
}

async function describeAndDraw(elements: Element[]) {
  // Serials come from the clock, so that they keep growing across reloads.
  const own = (serial = Math.max(serial + 1, Date.now()));
  dropBefore();
  endPreview();
  notePointed(elements);
  holdStates(look);
  keepStyleSpelling();
  const likenesses = await Promise.all(elements.map(remember));
  const mask = masker();
  const selection: Selection = {
    elements: await Promise.all(elements.map((element) => describe(element, mask, pointedIn.get(element)))),
    page: await describePage(mask),
  };
  if (own !== serial) return;
  if (!fit(selection)) {
    // The panel must not go on offering the selection before this one.
    post({ type: "close" });
    return tell(t("picked.tooLarge", MaxBodyKB));
  }
  setPresent(likenesses, elements);
  post({ type: "selection", serial: own, selection });
  const drawn = sendBefore(elements, own, mask);
  const prepared = expectBaseline(elements, drawn);
  await Promise.all([drawn, prepared]);
}

/** Whether the selection is within the limit, once its bulk is dropped if need be. */
function fit(selection: Selection): boolean {
  const fits = () => new Blob([JSON.stringify(selection)]).size <= MaxBodyKB * 1024;
  if (fits()) return true;
  for (const element of selection.elements) element.rules = element.styles = undefined;
  return fits();
}
