// The cards of the requests being followed, or the whole history, under the agent's looks and the app's notes.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Card as Shown } from "../../wire.gen.ts";
import { leave } from "../box.ts";
import { Icon } from "../controls.tsx";
import { IconButton, icons } from "../later-controls.tsx";
import { closeCard, followed, isInUse } from "../followed.ts";
import { areLooksShown, Looks } from "../look/Looks.tsx";
import { useQuestions } from "../look/page.ts";
import { areNotesShown, isListOpen, Notes } from "../notes/Notes.tsx";
import { usePins } from "../notes/page.ts";
import { state } from "../state.ts";
import { t as detailsText } from "../later-strings.ts";
import { Card } from "./Card.tsx";
import { useChecks } from "./Direct.tsx";
import { announcement, t } from "./words.ts";

/** How many waiting requests show their buttons. */
const OPEN_WAITING = 2;

const latestBy = (time: "updated" | "stateSince", requests: Shown[]) =>
  requests.toSorted((a, b) => Date.parse(a[time]) - Date.parse(b[time])).at(-1);

export function Requests({ shown }: { shown: boolean }) {
  const requests = followed();
  useChecks();
  usePins();
  useQuestions();
  const spoken = latestBy("updated", requests);
  return (
    <>
      {shown && areLooksShown() && <Looks />}
      {shown && areNotesShown() && <Notes />}
      {shown && (state.mode === "history" ? <History /> : <Following requests={requests} />)}
      <p class="unseen" role="status">
        {spoken && announcement(spoken)}
      </p>
    </>
  );
}

/** A button that was pressed often goes away; focus then stays in the list, where Tab and Esc still work. */
function useKeptFocus() {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (document.hasFocus() && document.activeElement === document.body) list.current?.focus({ preventScroll: true });
  });
  return list;
}

/** Whether a card has something for the user to do or to read first. */
const needsUser = (card: Shown) => isInUse(card) || card.stage === "needs-you" || !!state.uncopied[card.id];

/** A finished card that asks nothing, other than the latest, goes under one line with the others. */
const isEarlier = (card: Shown, latest?: Shown) =>
  card.stage === "ended" && card !== latest && card.state !== "failed" && !needsUser(card);

/** Past the head of the queue, and while the list of notes is open, a card is one line. */
function opensByItself(card: Shown, requests: Shown[], latest?: Shown) {
  if (isInUse(card) || state.uncopied[card.id]) return true;
  if (card.state === "waiting")
    return requests.filter((other) => other.state === "waiting").indexOf(card) < OPEN_WAITING;
  return needsUser(card) || (!isListOpen() && (card.stage !== "ended" || card === latest));
}

function Following({ requests }: { requests: Shown[] }) {
  const [toggled, setToggled] = useState<Record<string, boolean>>({});
  const [showsEarlier, setShowsEarlier] = useState(false);
  // A turn can end after a direct edit that was made later than it began.
  const finished = requests.filter((request) => request.stage === "ended");
  const latest = latestBy("stateSince", finished);
  // One that the user has opened stays where it is.
  const earlier = requests.filter((request) => isEarlier(request, latest) && (showsEarlier || !toggled[request.id]));
  const shown = showsEarlier ? requests : requests.filter((request) => !earlier.includes(request));
  const list = useKeptFocus();
  const question = requests.findLast((request) => request.question)?.id;
  useLayoutEffect(() => {
    // The cards of a long queue would push a new question out of view.
    const card = list.current!.querySelector<HTMLElement>(`[data-id="${question}"]`);
    if (card) list.current!.scrollTop = card.offsetTop - list.current!.offsetTop;
  }, [question]);
  function close(request: Shown) {
    // Otherwise each would come up in its turn, to be closed too.
    for (const card of request === latest && !showsEarlier ? [...earlier, request] : [request]) closeCard(card);
  }
  return (
    <div class="requests" ref={list} tabIndex={-1}>
      {earlier.length > 0 && (
        <button class="earlier" aria-expanded={showsEarlier} onClick={() => setShowsEarlier(!showsEarlier)}>
          {earlier.length === 1 ? t("card.oneEarlier") : t("card.earlier", earlier.length)}
          <Icon path={icons.down} />
        </button>
      )}
      {shown.map((request, index) => {
        const ended = request.stage === "ended";
        const open = toggled[request.id] ?? opensByItself(request, requests, latest);
        const toggle = () => setToggled({ ...toggled, [request.id]: !open });
        return (
          <Card key={request.id} request={request} open={open} onToggle={toggle}>
            {index === 0 && !areNotesShown() && (
              <IconButton
                icon={icons.history}
                label={detailsText("details.history")}
                onClick={() => leave("history")}
              />
            )}
            <IconButton
              icon={ended ? icons.close : icons.hide}
              label={ended ? t("card.close") : t("card.hide")}
              onClick={() => close(request)}
            />
          </Card>
        );
      })}
    </div>
  );
}

function History() {
  const [openID, setOpenID] = useState<string>();
  const requests = state.view?.requests.toReversed() ?? [];
  const list = useKeptFocus();
  return (
    <div class="history" ref={list} tabIndex={-1}>
      <header>
        <h2>{detailsText("details.history")}</h2>
        <IconButton icon={icons.close} label={t("card.close")} onClick={() => leave()} />
      </header>
      {state.view && requests.length === 0 && <p class="empty dim">{t("card.noHistory")}</p>}
      <div class="requests">
        {requests.map((request) => (
          <Card
            key={request.id}
            request={request}
            open={request.id === openID}
            onToggle={() => setOpenID(request.id === openID ? undefined : request.id)}
          />
        ))}
      </div>
    </div>
  );
}
