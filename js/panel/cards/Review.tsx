// The notes on a review's card, with what came of each.
import type { Card, Note } from "../../wire.gen.ts";
import { leave } from "../box.ts";
import { call } from "../daemon.ts";
import { edit } from "../draft.ts";
import { closeCard } from "../followed.ts";
import { IconButton } from "../later-controls.tsx";
import { goTo } from "../notes/page.ts";
import { byPage, settingWords, t } from "../notes/words.ts";
import { state } from "../state.ts";
import { BeforeAndAfter } from "./Pictures.tsx";
import type { BodyProps } from "./Unfinished.tsx";

const PUT_BACK_ICON = "M8 13V4M4.5 7.5 8 4l3.5 3.5M3 2h10";

async function putBack(review: Card, notes: string[]) {
  await call("putBack", { origin: state.origin, id: review.id, notes });
  if (review.state === "waiting") closeCard({ ...review, stage: "ended" });
  edit({ noteList: "open" });
  leave();
}

export function ReviewNotes({ request, action }: BodyProps) {
  const notes = request.notes!;
  return (
    <div
      class="note-list sent"
      data-ended={request.stage === "ended"}
      role="group"
      aria-label={t("review.title")}
      tabIndex={0}
    >
      {byPage(notes).map(([route, ofPage]) => (
        <div key={route}>
          <p class="route dim cut">{route || t("review.unknownPage")}</p>
          <ul>
            {ofPage.map((note) => (
              <SentNote key={note.id} note={note} request={request} action={action} />
            ))}
          </ul>
        </div>
      ))}
      {request.standing && (
        <Shared notes={notes.filter(({ pictures }) => pictures?.some(({ kind }) => kind === "after"))} />
      )}
    </div>
  );
}

/** What is true of the pictures of many notes is said once. */
function Shared({ notes }: { notes: Note[] }) {
  const numbers = (fits: (note: Note) => unknown) =>
    notes
      .filter(fits)
      .map(({ number }) => number)
      .join(", ");
  const old = numbers(({ oldPicture }) => oldPicture);
  const late = numbers(({ result }) => result?.savedSince);
  return (
    <>
      {old && <p class="why">{t("review.oldPicture", old)}</p>}
      {late && <p class="why">{t("review.savedSince", late)}</p>}
    </>
  );
}

function SentNote({ note, request, action }: BodyProps & { note: Note }) {
  const { number, text, result, pictures = [] } = note;
  const shows = request.standing && result;
  const isAwaited = shows && request.revisiting && !result.settled;
  const isUnseen = isAwaited && !pictures.some(({ kind }) => kind === "after");
  return (
    <li data-note={number}>
      <span class="badge">{number}</span>
      <span class="words">{text}</span>
      {result?.unchanged && <b class="unchanged">{t("review.unchanged")}</b>}
      {request.stage === "ended" && !note.putBack && (
        <IconButton
          icon={PUT_BACK_ICON}
          label={t("review.putOneBack", number)}
          onClick={action.on(() => putBack(request, [note.id]))}
        />
      )}
      {shows && <BeforeAndAfter pictures={pictures} />}
      {remarksOn(note, !!shows).map((remark) => (
        <p key={remark} class="why">
          {remark}
        </p>
      ))}
      {isUnseen && (
        <button class="link" onClick={action.on(async () => goTo(number, request.id))}>
          {result.sourceChanged ? t("review.unseen") : t("review.unseenUnedited")}
        </button>
      )}
    </li>
  );
}

/** All that a reader must know to take the two pictures for what they are. */
function remarksOn({ result, page, pictures = [], putBack }: Note, hasPictures: boolean): string[] {
  const hasAfter = hasPictures && pictures.some(({ kind }) => kind === "after");
  const remarks = [
    putBack && t("review.isPutBack"),
    hasAfter && result?.seenAt && t("review.seenAt", settingWords(result.seenAt), settingWords(page)),
    hasAfter && result?.gone && t("review.gone"),
  ];
  return remarks.filter((remark) => typeof remark === "string");
}

export function PutBackButton({ request, action }: BodyProps) {
  const { toPutBack: ids, notes = [] } = request;
  if (!ids || !request.actions.includes("put-back")) return null;
  const areUnchanged = notes.every(({ id, result }) => !ids.includes(id) || result?.unchanged);
  const unchanged = ids.length === 1 ? t("review.putBackOneUnchanged") : t("review.putBackUnchanged", ids.length);
  const all = request.state === "waiting" ? t("review.editNotes") : t("review.putBackAll");
  return (
    <button class={areUnchanged ? "primary" : undefined} onClick={action.on(() => putBack(request, ids))}>
      {areUnchanged ? unchanged : all}
    </button>
  );
}
