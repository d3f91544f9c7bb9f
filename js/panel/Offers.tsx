// Words that are not in a field, and that the user can add to it or discard.
import { MaxPictures, type Picture } from "../wire.gen.ts";
import { fail } from "./box.ts";
import { draft, edit, editRequest, references } from "./draft.ts";
import { SET_ASIDE } from "./edit/flow.ts";
import { t as editText } from "./edit/words.ts";
import { fieldOf } from "./followed.ts";
import { t } from "./later-strings.ts";
import { missedIn } from "./missed.ts";
import { state, update } from "./state.ts";
import { dropField, forget, NEW_NOTE, setField } from "./typed.ts";
import { requireVisible } from "./require-visible.ts";

interface Offer {
  label: string;
  text: string;
  add(): void;
  drop(): void;
}

function append(words: string, pictures: Picture[] = []) {
  editRequest({
    text: draft.text ? `${draft.text}\n${words}` : words,
    // One place is kept for a screenshot that has yet to come.
    pictures: [...(draft.pictures ?? []), ...pictures.slice(0, MaxPictures - 1 - references().length)],
  });
}

function missedKeys(request: string | undefined): Offer[] {
  const missed = missedIn(request);
  if (!missed) return [];
  const into = (text = "") => text.slice(0, missed.at) + missed.text + text.slice(missed.at);
  const add = () =>
    request ? setField(request, into(fieldOf(request)?.text)) : editRequest({ text: into(draft.text) });
  return [{ label: t("details.missed"), text: missed.text, add, drop: () => edit({ missed: undefined }) }];
}

/** Words typed on a card or a note are shown there, for as long as the panel has it. */
function hasCard(id?: string) {
  const { requests = [], notes = [] } = state.view ?? {};
  return id === NEW_NOTE ? notes.length > 0 : [...requests, ...notes].some((shown) => shown.id === id);
}

function leftInClosedTabs(): Offer[] {
  return (state.view?.left ?? [])
    .filter(({ request }) => !hasCard(request))
    .map((left) => ({
      label: t("details.left"),
      text: left.text,
      add: () => append(left.text, left.pictures),
      drop: () => forget(left),
    }));
}

function leftOnOldCards(): Offer[] {
  return Object.entries(draft.fields ?? {})
    .filter(([id, { text, untouched }]) => text && !untouched && !hasCard(id))
    .map(([id, { text, pictures }]) => ({
      label: id === SET_ASIDE ? editText("edit.setAside") : t("details.oldReply"),
      text,
      add: () => append(text, pictures),
      drop: () => dropField(id),
    }));
}

/** Shows one offer at a time, for the box or for the card of `request`. `onDone` gives the keys back to the field. */
export function Offers({ request, onDone }: { request?: string; onDone(): void }) {
  const current = () => [...missedKeys(request), ...(request ? [] : [...leftInClosedTabs(), ...leftOnOldCards()])][0];
  const shown = current();
  if (!shown) return null;
  async function settle(event: MouseEvent, add: boolean) {
    // The second half of a double click would land on the next offer.
    if (event.detail > 1) return;
    await requireVisible();
    // The page must not change the words between the user's reading and their click.
    const offer = current();
    if (offer?.text !== shown!.text) return;
    if (add) offer.add();
    offer.drop();
    update({ problem: "" });
    onDone();
  }
  return (
    <div class="offer" role="group" aria-label={shown.label}>
      <span class="dim">{shown.label}</span>
      <button onClick={(event) => settle(event, true).catch(fail)}>{t("details.add")}</button>
      <button onClick={(event) => settle(event, false).catch(fail)}>{t("details.discard")}</button>
      <p tabIndex={shown.text.length > 160 ? 0 : undefined}>{shown.text}</p>
    </div>
  );
}
