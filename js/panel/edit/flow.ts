// What the Text and the Style tab share: their typed words, and all that follows Enter.
import type { DirectWrite, EditKind, Request, Written } from "../../wire.gen.ts";
import { fail, leave, picked, SELECTION_WAIT_MS } from "../box.ts";
import { draft, edit, editRequest, keyAfterChange, newKey, usedKeys } from "../draft.ts";
import { t as detailsText } from "../later-strings.ts";
import { tellPage } from "../page.ts";
import { requireVisible } from "../require-visible.ts";
import { follow } from "../send.ts";
import { state, update } from "../state.ts";
import { lang } from "../strings.ts";
import { within } from "../waiting.ts";
import { takeSwap } from "./guard.ts";
import { t } from "./words.ts";

/** The field under which the words of the Ask tab wait while a declined edit has taken their place. */
export const SET_ASIDE = "set-aside";

export const focusField = () =>
  document.querySelector<HTMLElement>(".composer > .box textarea, .edit :is(input, textarea)")?.focus();

/** What is typed in a tab, if it was typed for `about`. It outlasts a reload and a new pick of the same thing. */
export const typedIn = (kind: EditKind, about: string) =>
  draft.edits?.[kind]?.about === about ? draft.edits[kind].text : undefined;

export function setTyped(kind: EditKind, about: string, text: string) {
  edit({ edits: { ...draft.edits, [kind]: { text, about, key: keyAfterChange(draft.edits?.[kind]?.key) } } });
  update({ problem: "" });
}

export function forgetTyped(kind: EditKind) {
  const { [kind]: _, ...edits } = draft.edits ?? {};
  edit({ edits });
}

/** Why the words that are now in the Ask tab were not written directly. */
let declined: { why: string; pickId?: string } | undefined;

export const whyDeclined = () => (draft.text && declined?.pickId === draft.pickId ? declined?.why : undefined);

/**
 * Opens the Ask tab with the change in words, for a second Enter to send. `ask` must hold nothing that came from the
 * page, since an agent takes it for the user's instruction.
 */
export function offerAgent(why: string, ask: string) {
  const { text, fields } = draft;
  if (text.trim() && text !== ask && !whyDeclined()) {
    const older = fields?.[SET_ASIDE]?.text;
    edit({ fields: { ...fields, [SET_ASIDE]: { text: older ? `${older}\n${text}` : text } } });
  }
  declined = { why, pickId: draft.pickId };
  update({ otherElement: false });
  editRequest({ text: ask, editing: undefined });
}

/** Enter. `write` calls the daemon, and `ask` gives the words for `offerAgent`. A thrown error is shown in the box. */
export async function commit(kind: EditKind, write: (body: DirectWrite) => Promise<Written>, ask: () => string) {
  if (state.sending) return;
  update({ sending: true, problem: "" });
  try {
    const body = await prepare(kind);
    const at = Date.now();
    const written = await write(body);
    if (written.request) finish(kind, written.request, at);
    else offerAgent(written.declined!.why[lang], ask());
  } catch (error) {
    fail(error);
  }
  update({ sending: false });
}

async function prepare(kind: EditKind): Promise<DirectWrite> {
  await requireVisible();
  await within(SELECTION_WAIT_MS, () => draft.outlined || state.mode !== "composing");
  if (!draft.outlined) throw new Error(detailsText("details.noSelection"));
  if (takeSwap()) throw new Error(t("edit.swapped"));
  const key = draft.edits?.[kind]?.key ?? newKey();
  usedKeys.add(key);
  // The write may reload the page before its answer comes.
  tellPage({ type: "keep", id: draft.pickId! });
  return { origin: state.origin, tab: state.tab, pickId: draft.pickId!, lang, key };
}

function finish(kind: EditKind, request: Request, at: number) {
  // A picture that comes now may show the preview.
  picked.shot = true;
  tellPage({ type: "written", at });
  leave();
  forgetTyped(kind);
  follow(request);
}
