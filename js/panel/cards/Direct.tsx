// The parts of a card that only a direct edit has.
import { useLayoutEffect } from "preact/hooks";
import type { DirectEdit } from "../../wire.gen.ts";
import { call } from "../daemon.ts";
import { closeCard } from "../followed.ts";
import { keepNote } from "../notes/keep.ts";
import { readBookmark } from "../notes/page.ts";
import { t as notesText } from "../notes/words.ts";
import { tellPage } from "../page.ts";
import { submission } from "../send.ts";
import { state } from "../state.ts";
import { replaceCard } from "./Again.tsx";
import type { BodyProps } from "./Unfinished.tsx";
import { t } from "./words.ts";

/** Passes on to the page the edits that the daemon wants it to look for. */
export function useChecks() {
  const checks = state.view?.checks;
  useLayoutEffect(() => tellPage({ type: "checks", checks: checks ?? [] }), [checks, state.greetings]);
}

export function FromTo({ direct: { from, to } }: { direct: DirectEdit }) {
  return (
    <span class="from-to">
      {from && <del>{from}</del>}
      {from && to && " → "}
      {to && <ins>{to}</ins>}
    </span>
  );
}

export function AskAgent({ request, action }: BodyProps) {
  const { text, pickId } = request;
  const send = async () => replaceCard(request, await call("submit", submission({ text, pickId })));
  async function keep() {
    await keepNote({ text, pickId, key: `note of ${request.id}`, ...(await readBookmark("kept", pickId)) });
    closeCard(request);
  }
  return (
    <>
      <button class="primary" title={text} onClick={action.on(send)}>
        {t("card.askAgent")}
      </button>
      <button title={text} onClick={action.on(keep)}>
        {notesText("review.keep")}
      </button>
    </>
  );
}
