// The buttons that make a new request of an earlier one.
import { useRef } from "preact/hooks";
import type { Card, Request } from "../../wire.gen.ts";
import { call } from "../daemon.ts";
import { newKey } from "../draft.ts";
import { closeCard } from "../followed.ts";
import { follow, toClipboard } from "../send.ts";
import { state, update } from "../state.ts";
import type { BodyProps } from "./Unfinished.tsx";
import { t } from "./words.ts";

export function replaceCard(old: Card, request: Request) {
  closeCard(old);
  follow(request);
  update({ mode: "following" });
}

export function AgainButtons({ request, action }: BodyProps) {
  // A second try keeps its key, as the first may have arrived with only its answer lost.
  const attempt = useRef(newKey());
  const body = (way: string) => ({ id: request.id, origin: state.origin, key: `${way} ${attempt.current}` });
  function show(repeated: Request) {
    attempt.current = newKey();
    replaceCard(request, repeated);
  }
  const send = () => call("sendAgain", body("send")).then(show);
  const copy = (visible: Promise<void>) => toClipboard(visible.then(() => call("copyAgain", body("copy")))).then(show);
  return (
    <>
      {request.actions.includes("send-again") && <button onClick={action.on(send)}>{t("card.sendAgain")}</button>}
      {request.actions.includes("copy-again") && <button onClick={action.early(copy)}>{t("card.copy")}</button>}
    </>
  );
}
