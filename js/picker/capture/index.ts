// Makes the selection and its pictures, and finds its elements again. Loaded at the first pick.
import type { ToPicker } from "../../protocol.ts";
import type { Selection } from "../../wire.gen.ts";
import { recentErrors } from "../errors.ts";
import { post } from "../frame.ts";
import { look } from "../freeze.ts";
import { addStyles, raise, tell } from "../overlay.ts";
import { state } from "../state.ts";
import { render } from "../view.ts";
import { attempt, describe, instancesOf } from "./element.ts";
import { masker } from "./mask.ts";
import { looksAsBefore, nextChange, refind, remember, settled, type Likeness } from "./refind.ts";
import { holdStates } from "./states.ts";
import { t } from "./strings.ts";
import { showTrail } from "./walk.ts";

export { elementsIn } from "./search.ts";
export { flagTitle } from "./title.ts";
export { showTrail, walk } from "./walk.ts";

const MAX_SELECTION_KB = 512;
const MAX_PICTURE_MB = 5;
const MAX_KEPT = 10;
const MAX_OUTLINED = 200;
const FLASH_MS = 1600;
/** How long a dev server may take to show an edit. */
const UPDATE_MS = 15_000;
/** The number is the format's version. */
const STORAGE_KEY = "aponta:1";

addStyles(`
.alike{border:1.5px dashed var(--accent)}
.flash{border:2px solid #10b981;background:#10b98129;animation:flash ${FLASH_MS}ms ease-in forwards}
@keyframes flash{to{opacity:0}}
@media(prefers-reduced-motion:reduce){.flash{animation:none}}`);

interface Memory {
  present: Likeness[];
  /** The selections of sent requests, by their picks' ids, oldest first. */
  kept: [string, Likeness[]][];
}

const memory: Memory = { present: [], kept: [], ...attempt(() => JSON.parse(sessionStorage[STORAGE_KEY])) };

/** Storage may be full, blocked or empty; then the memory lasts only until the next reload. */
const save = () => attempt(() => sessionStorage.setItem(STORAGE_KEY, JSON.stringify(memory)));

export const refuse = (count: number, limit: number) => tell(t("picked.tooMany", count, limit));

let serial = 0;

export async function sendSelection(elements: Element[]) {
  // Serials come from the clock, so that they keep growing across reloads.
  const own = (serial = Math.max(serial + 1, Date.now()));
  holdStates(look);
  const likenesses = await Promise.all(elements.map(remember));
  const mask = masker();
  const selection: Selection = {
    elements: await Promise.all(elements.map((element) => describe(element, mask))),
    page: {
      route: mask.text(location.pathname, 300),
      width: innerWidth,
      height: innerHeight,
      colorScheme: matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light",
      errors: (await recentErrors()).map((error) => error.message),
    },
  };
  if (own !== serial) return;
  if (!fit(selection)) {
    // The panel must not go on offering the selection before this one.
    post({ type: "close" });
    return tell(t("picked.tooLarge", MAX_SELECTION_KB));
  }
  memory.present = likenesses;
  save();
  post({ type: "selection", serial: own, selection });
  await sendPicture(elements, { kind: "before", serial: own });
}

/** Whether the selection is within the limit, once its bulk is dropped if need be. */
function fit(selection: Selection): boolean {
  const fits = () => new Blob([JSON.stringify(selection)]).size <= MAX_SELECTION_KB * 1024;
  if (fits()) return true;
  for (const element of selection.elements) element.rules = element.styles = undefined;
  return fits();
}

async function sendPicture(elements: Element[], about: { kind: "before" | "after"; serial: number; id?: string }) {
  try {
    const { pictureOf } = await import("./picture.ts");
    if (about.kind === "before" && about.serial !== serial) return;
    if (!elements.every((element) => element.getClientRects().length)) return;
    const data = await pictureOf(elements, masker());
    if (data.length * 0.75 > MAX_PICTURE_MB * 2 ** 20) throw new Error(t("picked.overLimit", MAX_PICTURE_MB));
    post({ type: "picture", ...about, data });
  } catch (error) {
    tell(t("picked.noPicture", (error as Error).message));
  }
}

async function refindAll(likenesses: Likeness[]): Promise<Element[]> {
  await settled();
  const found = await Promise.all(likenesses.map(refind));
  return [...new Set(found.filter((element) => !!element))];
}

/** Puts the box back beside its element, when the panel opens it after a reload or a hot update replaced the node. */
export async function restoreSelection() {
  const { selected } = state;
  if (selected.length && selected.every((element) => element.isConnected)) return showTrail();
  const found = await refindAll(memory.present.map((likeness) => likeness.slice(0, 1)));
  if (state.selected !== selected) return;
  state.selected = found;
  void showTrail();
  render();
}

let awaitingUpdate: AbortController | undefined;

/** The page may still be waiting for its dev server, so an element that looks unedited is pictured again. */
async function showResult(id: string) {
  const kept = new Map(memory.kept).get(id) ?? [];
  awaitingUpdate?.abort();
  const stop = (awaitingUpdate = new AbortController());
  const { signal } = stop;
  setTimeout(() => stop.abort(), UPDATE_MS);
  // What changes once the user acts is not the edit's doing.
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => stop.abort(), { capture: true, signal });
  for (let first = true; ; first = false) {
    const found = await refindAll(kept);
    if (!found.length || (!first && signal.aborted)) return;
    const unedited = looksAsBefore(found, kept);
    if (first || !unedited) flash(found);
    await sendPicture(found, { kind: "after", serial: 0, id });
    if (!unedited) return;
    if (looksAsBefore(found, kept)) await nextChange(signal);
  }
}

function flash(elements: Element[]) {
  raise();
  state.flashing = elements;
  render();
  setTimeout(() => {
    if (state.flashing === elements) state.flashing = [];
    render();
  }, FLASH_MS);
}

async function outline(all: boolean) {
  const { selected } = state;
  const groups = all ? await Promise.all(selected.map(instancesOf)) : [];
  // Of a long list, the rows round the selected one are those in view.
  const near = groups.flatMap(({ index, all: instances }) =>
    instances.slice(Math.max(0, index - MAX_OUTLINED / 2), index + MAX_OUTLINED / 2),
  );
  if (selected === state.selected && state.phase === "composing") {
    state.alike = near.filter((element) => !selected.includes(element) && element.getClientRects().length);
  }
  render();
}

export function hear(message: ToPicker) {
  if (message.type === "outline") void outline(message.all);
  if (message.type === "keep") awaitingUpdate?.abort();
  if (message.type === "capture") void showResult(message.id);
  // A follow-up has the id of a pick that is kept already, whatever has been selected since.
  if (message.type === "keep" && !new Map(memory.kept).has(message.id)) {
    memory.kept = [...memory.kept.slice(1 - MAX_KEPT), [message.id, memory.present]];
    save();
  }
}
