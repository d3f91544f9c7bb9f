// The fields on a card: the correction of a waiting request, and the reply to one that has ended.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Request } from "../../wire.gen.ts";
import { Box } from "../controls.tsx";
import { call } from "../daemon.ts";
import { edit } from "../draft.ts";
import { state, update } from "../state.ts";
import type { Action } from "./action.ts";
import { t } from "./words.ts";

interface Props {
  request: Request;
  action: Action;
}

const setText = ({ id }: Request, text: string) => edit({ replies: { ...state.replies, [id]: text } });

export const isCorrecting = ({ id }: Request) => id in state.replies;
export const startCorrection = (request: Request) => setText(request, request.text);

export function Correction({ request, action }: Props) {
  const { id } = request;
  const text = state.replies[id] ?? "";
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => field.current?.focus(), []);
  function end() {
    delete state.replies[id];
    update();
  }
  return (
    <Box
      field={field}
      label={t("card.editLabel")}
      sendLabel={t("card.save")}
      value={text}
      busy={action.busy}
      onText={(typed) => setText(request, typed)}
      onSend={action.on(() => call("amend", { id, text }).then(end))}
      onKey={(event) => {
        if (event.key !== "Escape") return;
        event.preventDefault();
        end();
      }}
    />
  );
}

interface ReplyProps extends Props {
  /** Whether the request can be replied to. Words already typed are shown either way. */
  offered: boolean;
  placeholder: string;
  send(text: string): Promise<unknown>;
}

export function Reply({ request, action, offered, placeholder, send }: ReplyProps) {
  const text = state.replies[request.id] ?? "";
  if (!offered && !text) return null;
  return (
    <Box
      label={t("card.reply")}
      placeholder={placeholder}
      sendLabel={t("card.sendReply")}
      value={text}
      busy={action.busy && !!text}
      onText={(typed) => setText(request, typed)}
      onSend={action.on(() => send(text).then(() => setText(request, "")))}
    />
  );
}
