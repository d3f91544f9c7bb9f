// The cards of the requests being followed, or the whole history.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Card as Shown } from "../../wire.gen.ts";
import { leave } from "../box.ts";
import { IconButton, icons } from "../later-controls.tsx";
import { closeCard, followed, isInUse } from "../followed.ts";
import { state } from "../state.ts";
import { t as detailsText } from "../later-strings.ts";
import { Card } from "./Card.tsx";
import { useChecks } from "./Direct.tsx";
import { announcement, t } from "./words.ts";

const HIDE_ICON = "M4 8h8";

const latestBy = (time: "updated" | "stateSince", requests: Shown[]) =>
  requests.toSorted((a, b) => Date.parse(a[time]) - Date.parse(b[time])).at(-1);

export function Requests({ shown }: { shown: boolean }) {
  const requests = followed();
  useChecks();
  const spoken = latestBy("updated", requests);
  return (
    <>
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

function Following({ requests }: { requests: Shown[] }) {
  const [toggled, setToggled] = useState<Record<string, boolean>>({});
  // A turn can end after a direct edit that was made later than it began.
  const finished = requests.filter((request) => request.stage === "ended");
  const lastEnded = latestBy("stateSince", finished);
  const list = useKeptFocus();
  const question = requests.findLast((request) => request.question)?.id;
  useLayoutEffect(() => {
    // The cards of a long queue would push a new question out of view.
    const card = list.current!.querySelector<HTMLElement>(`[data-id="${question}"]`);
    if (card) list.current!.scrollTop = card.offsetTop;
  }, [question]);
  return (
    <div class="requests" ref={list} tabIndex={-1}>
      {requests.map((request, index) => {
        const ended = request.stage === "ended";
        const open = toggled[request.id] ?? (!ended || isInUse(request) || request === lastEnded);
        const toggle = () => setToggled({ ...toggled, [request.id]: !open });
        return (
          <Card key={request.id} request={request} open={open} onToggle={toggle}>
            {index === 0 && (
              <IconButton
                icon={icons.history}
                label={detailsText("details.history")}
                onClick={() => leave("history")}
              />
            )}
            <IconButton
              icon={ended ? icons.close : HIDE_ICON}
              label={ended ? t("card.close") : t("card.hide")}
              onClick={() => closeCard(request)}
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
