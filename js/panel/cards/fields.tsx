// The field on a card: the correction of a waiting request, or the reply to one that has ended.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Request } from "../../wire.gen.ts";
import { Box } from "../controls.tsx";
import { call } from "../daemon.ts";
import { draft } from "../draft.ts";
import { holdFocus } from "../focus.ts";
import { t as detailsText } from "../later-strings.ts";
import { missedIn } from "../missed.ts";
import { Offers } from "../Offers.tsx";
import { fieldOf } from "../followed.ts";
import { dropField, setField } from "../typed.ts";
import type { Action } from "./action.ts";
import { t } from "./words.ts";

interface Props {
  request: Request;
  action: Action;
}

interface FieldProps {
  /** The id of the request or the note. */
  id: string;
  action: Action;
  text: string;
  label: string;
  placeholder?: string;
  sendLabel: string;
  onText(text: string): void;
  onKey?(event: KeyboardEvent): void;
  send(text: string): Promise<unknown>;
  children?: ComponentChildren;
}

export function CardField({ id, action, text, send, ...rest }: FieldProps) {
  const field = useRef<HTMLTextAreaElement>(null);
  const focus = () => field.current?.focus();
  useLayoutEffect(() => {
    if (draft.typingOn !== id) return;
    focus();
    field.current!.setSelectionRange(text.length, text.length);
    return holdFocus(focus);
  }, []);
  async function sendText() {
    if (missedIn(id)) throw new Error(detailsText("details.missedFirst"));
    await send(text);
    dropField(id);
  }
  return (
    <>
      <Box {...rest} field={field} value={text} busy={action.busy && !!text} onSend={() => action.on(sendText)()} />
      <Offers request={id} onDone={focus} />
    </>
  );
}

export const isCorrecting = ({ id }: Request) => !!fieldOf(id);

/** From here on the request waits, until its correction is saved or dropped. */
export const startCorrection = ({ id, text }: Request) => setField(id, text, true);

export function Correction({ request, action }: Props) {
  const { id } = request;
  function dropOnEscape(event: KeyboardEvent) {
    if (event.key !== "Escape") return;
    event.preventDefault();
    dropField(id);
  }
  return (
    <CardField
      id={id}
      action={action}
      text={fieldOf(id)?.text ?? ""}
      label={t("card.editLabel")}
      sendLabel={t("card.save")}
      onText={(typed) => setField(id, typed)}
      onKey={dropOnEscape}
      send={(text) => call("amend", { id, text })}
    />
  );
}

interface ReplyProps extends Props {
  /** Whether the request can be replied to. Words already typed are shown either way. */
  offered: boolean;
  placeholder: string;
  send(text: string): Promise<unknown>;
}

export function Reply({ request: { id }, offered, ...props }: ReplyProps) {
  const field = fieldOf(id);
  // A correction that came too late becomes the reply, unless it was only opened.
  const text = field && !field.untouched ? field.text : "";
  if (!offered && !text) return null;
  return (
    <CardField
      {...props}
      id={id}
      text={text}
      label={t("card.reply")}
      sendLabel={t("card.sendReply")}
      onText={(typed) => (typed ? setField(id, typed) : dropField(id))}
    />
  );
}
