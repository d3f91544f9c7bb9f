// The body of a card whose request has ended.
import { useState } from "preact/hooks";
import type { PageError } from "../../protocol.ts";
import type { Card, Picture } from "../../wire.gen.ts";
import { Image, useLoaded } from "../controls.tsx";
import { call } from "../daemon.ts";
import { submission } from "../send.ts";
import { state } from "../state.ts";
import { lang } from "../strings.ts";
import { AgainButtons, replaceCard } from "./Again.tsx";
import { Answer } from "./Answer.tsx";
import { Changes } from "./Changes.tsx";
import { Reply } from "./fields.tsx";
import type { BodyProps } from "./Unfinished.tsx";
import { t } from "./words.ts";

const pictureOf = (request: Card, kind: Picture["kind"]) => request.pictures?.find((each) => each.kind === kind);

/** The daemon gives a reply the element and the conversation; its "before" is how the page looks now. */
async function reply(to: Card, text: string, pageErrors?: string[]) {
  const now = pictureOf(to, to.standing ? "after" : "before");
  const body = submission({ text, replyTo: to.id, pageErrors, pictures: now && [{ ...now, kind: "before" }] });
  replaceCard(to, await call("submit", body));
}

export function Ended({ request, action }: BodyProps) {
  const { id, answer, actions, standing, question, noUndo, wroteOutside, target } = request;
  return (
    <>
      {request.outcome === "copied" && <Copied message={state.uncopied[id]} />}
      {answer && <Answer nodes={answer} />}
      {standing && <BeforeAndAfter request={request} />}
      <NewErrors request={request} action={action} />
      {request.changes && <Changes request={request} action={action} />}
      {wroteOutside && <p class="why attention">{t("card.outside", wroteOutside.join(", "))}</p>}
      {noUndo && <p class="why">{t("card.noUndo", noUndo[lang])}</p>}
      {actions.includes("send-again") && (
        <div class="actions">
          <AgainButtons request={request} action={action} />
        </div>
      )}
      <Reply
        request={request}
        action={action}
        offered={actions.includes("reply")}
        placeholder={standing && !question ? t("card.followUp") : t("card.replyTo", target?.name ?? "")}
        send={(text) => reply(request, text)}
      />
    </>
  );
}

function Copied({ message }: { message?: string }) {
  if (!message) return <p class="why">{t("card.paste")}</p>;
  return (
    <>
      <p class="why attention">{t("card.copyByHand")}</p>
      <textarea
        class="code"
        readOnly
        rows={6}
        aria-label={t("card.copyByHand")}
        value={message}
        onFocus={(event) => event.currentTarget.select()}
      />
    </>
  );
}

function BeforeAndAfter({ request }: { request: Card }) {
  const [large, setLarge] = useState(false);
  const [before, after] = [pictureOf(request, "before"), pictureOf(request, "after")];
  if (!before || !after) return null;
  const figure = (picture: Picture, label: string) => (
    <span class="figure">
      <Image picture={picture} label="" />
      <span>{label}</span>
    </span>
  );
  return (
    <button class={large ? "pictures wide" : "pictures"} aria-expanded={large} onClick={() => setLarge(!large)}>
      {figure(before, t("card.before"))}
      {figure(after, t("card.after"))}
    </button>
  );
}

// The daemon stores an error masked and on one line, so only its start is compared.
const gist = (message: string) => message.replace(/\s+/g, " ").trim().slice(0, 40);

function useNewErrors(request: Card): PageError[] {
  const latest = state.view?.requests.findLast((each) => each.changes?.files?.length);
  const suspect = latest?.id === request.id && request.origin === state.origin && request.standing;
  const errors = suspect ? state.pageErrors : [];
  const { pickId: id, created } = request;
  // A reload makes the page log its old errors again; the pick remembers them.
  const pick = useLoaded(() => (id && errors.length ? call("pick", { id }) : undefined), [errors.length > 0]);
  if (id && !pick.value && !pick.error) return [];
  const earlier = errors.filter(({ at }) => at < Date.parse(created)).map(({ message }) => message);
  const known = new Set([...earlier, ...(pick.value?.selection.page.errors ?? [])].map(gist));
  return errors.filter(({ message }) => !known.has(gist(message)));
}

function NewErrors({ request, action }: BodyProps) {
  const errors = useNewErrors(request);
  const shown = errors.findLast(({ source }) => source === "build") ?? errors.at(-1);
  if (!shown) return null;
  const messages = [...new Set(errors.map(({ message }) => message))];
  return (
    <div class="new-error" role="alert">
      <div class="actions">
        <b>{shown.source === "build" ? t("card.buildError") : t("card.consoleError")}</b>
        {messages.length > 1 && <span>+{messages.length - 1}</span>}
        <button onClick={action.on(() => reply(request, t("card.fixRequest"), messages))}>{t("card.fix")}</button>
      </div>
      <pre tabIndex={0}>{shown.message}</pre>
    </div>
  );
}
