// Opens and closes the request box, and gives the draft the pick and the screenshot of what the page outlines.
import type { Shot } from "../protocol.ts";
import type { Pick, Picture, Selection, Unsent } from "../wire.gen.ts";
import { call } from "./daemon.ts";
import { draft, edit, editRequest, references, restored, takeOver } from "./draft.ts";
import { tellPage } from "./page.ts";
import { state, update } from "./state.ts";
import { reason } from "./strings.ts";
import { within } from "./waiting.ts";

export const SELECTION_WAIT_MS = 10_000;

/** What the picker has said of the element being asked about. */
interface Picked {
  serial?: number;
  selection?: Selection;
  /** Set once the screenshot has come, or has failed. */
  shot?: boolean;
  /** The request that was sent before its screenshot came. */
  sentAs?: string;
}

export let picked: Picked = {};

/** The references that were attached before the box opened, until it is known whether it is for the same element. */
let inherited: Picture[] = [];

/** Selections are checked one at a time, so that the daemon's latest pick is the user's latest too. */
let checks: Promise<unknown> = Promise.resolve();

export const fail = (error: unknown) => update({ problem: reason(error) });

/** Takes up where the tab was before it reloaded. `resuming` says that the user was typing then. */
export function restore(stored: Unsent, resuming: boolean) {
  const pick = state.view?.pick;
  if (state.mode === "composing") return restoreUnderNewPick(stored);
  const reopens = pick && stored.outlined && (stored.text || stored.editing || resuming);
  takeOver(stored, reopens ? {} : withoutPick(stored));
  if (!reopens) return;
  picked = { shot: true };
  update({ mode: "composing", pick });
}

/** The user picked before the daemon answered. If they typed too, the older words are set aside. */
function restoreUnderNewPick(stored: Unsent) {
  const typed = draft.text && { text: draft.text, missed: stored.text ? { at: 0, text: stored.text } : stored.missed };
  inherited = references(stored);
  takeOver(stored, { ...withoutPick(stored), ...typed, pictures: [...inherited, ...(draft.pictures ?? [])] });
}

const withoutPick = (from: Unsent) => ({
  pickId: undefined,
  outlined: false,
  all: undefined,
  editing: undefined,
  pictures: references(from),
});

/** `again` says that the element is the one that was picked last. */
export function compose(again: boolean) {
  if (state.sending) return;
  if (state.mode !== "composing") {
    inherited = references();
    update({ mode: "composing", otherElement: !again });
  }
  forgetSelection({});
}

function forgetSelection(next: Picked) {
  picked = next;
  edit({ outlined: false, typingOn: undefined, pictures: references() });
  update({ problem: "" });
}

export function leave(mode: typeof state.mode = "following") {
  if (state.mode === "composing") edit(withoutPick(draft));
  update({ mode, pick: undefined, problem: "" });
}

export function select(serial: number, selection: Selection) {
  // After Enter, the request keeps the element that it had.
  if (state.mode !== "composing" || (state.sending && (picked.selection || draft.outlined))) return;
  forgetSelection({ serial, selection });
  setAll();
  checkSelection().catch(fail);
}

/** Has the daemon make a pick of the selection, unless it has one already. */
export function checkSelection() {
  const mine = picked;
  const check = checks.then(() => makePick(mine));
  checks = check.catch(() => {});
  return check;
}

async function makePick(mine: Picked) {
  const isCurrent = () => mine === picked && state.mode === "composing";
  await within(SELECTION_WAIT_MS, () => restored || state.offline);
  if (!isCurrent() || !mine.selection || draft.outlined) return;
  try {
    const pick = await call("select", { origin: state.origin, tab: state.tab, selection: mine.selection });
    if (isCurrent()) usePick(pick);
  } catch (error) {
    if (isCurrent()) update({ pick: undefined });
    throw error;
  }
}

function usePick(pick: Pick) {
  const about = JSON.stringify(pick.summaries.map(({ name, spots, instance }) => [name, spots?.[0], instance?.index]));
  // The page forgets at a reload what was picked last, but the draft does not.
  const otherElement = state.otherElement && about !== draft.about;
  const pictures = draft.pictures?.filter((picture) => !(otherElement && inherited.includes(picture)));
  inherited = [];
  editRequest({ pickId: pick.id, outlined: true, about, pictures });
  update({ pick, otherElement });
}

export function setAll(all?: boolean) {
  if (!all !== !draft.all) tellPage({ type: "outline", all: !!all });
  edit({ all });
}

export async function screenshot({ serial, data, caveats }: Shot) {
  const mine = picked;
  if (serial !== mine.serial || mine.shot) return;
  const { origin, tab } = state;
  const upload = (id?: string) =>
    data && call("upload", { kind: "before", data, caveats, id, origin, tab }).catch(() => {});
  const picture = mine.sentAs ? undefined : await upload();
  mine.shot = true;
  if (mine.sentAs) await upload(mine.sentAs);
  else if (picture && mine === picked && state.mode === "composing") edit({ pictures: [picture, ...references()] });
  update();
}
