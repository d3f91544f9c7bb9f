// The body of a card whose request has ended.
import { useState } from "preact/hooks";
import type { PageError } from "../../protocol.ts";
import type { Picture, Request, Submit } from "../../wire.gen.ts";
import { formatted, Image, useLoaded } from "../controls.tsx";
import { call } from "../daemon.ts";
import { follow, submission, toClipboard } from "../draft.ts";
import { closeCard } from "../followed.ts";
import { state, update } from "../state.ts";
import { lang } from "../strings.ts";
import { Changes } from "./Changes.tsx";
import { Reply } from "./fields.tsx";
import type { BodyProps } from "./Unfinished.tsx";
import { t } from "./words.ts";

const pictureOf = (request: Request, kind: Picture["kind"]) => request.pictures?.find((each) => each.kind === kind);
/** Whether the request changed files, and the page still shows all of that. */
const standing = ({ changes }: Request) => !!changes?.files?.length && changes.files.every((file) => !file.undone);

function replace(old: Request, request: Request) {
  closeCard(old);
  follow(request);
  update({ mode: "following" });
}

/** The daemon gives a reply the element and the conversation; its "before" is how the page looks now. */
async function reply(to: Request, text: string, pageErrors?: string[]) {
  const now = pictureOf(to, standing(to) ? "after" : "before");
  const body = submission({ text, replyTo: to.id, pageErrors, pictures: now && [{ ...now, kind: "before" }] });
  replace(to, await call("submit", body));
}

/** The same again as a new request, for the same conversation if that is still open. */
function again(request: Request): Submit {
  const { text, pickId, all, pageErrors, replyTo, target } = request;
  const open = state.view?.conversations.some(({ id }) => id === target?.id);
  const pictures = request.pictures?.filter(({ kind }) => kind !== "after");
  return submission({ text, pickId, all, pageErrors, pictures, ...(open && { to: target?.id, replyTo }) });
}

function Retry({ request, action }: BodyProps) {
  const send = async () => replace(request, await call("submit", again(request)));
  const copy = async (visible: Promise<void>) =>
    replace(request, await toClipboard(visible.then(() => call("copy", again(request)))));
  return (
    <div class="actions">
      <button onClick={action.on(send)}>{t("card.sendAgain")}</button>
      <button onClick={action.early(copy)}>{t("card.copy")}</button>
    </div>
  );
}

export function Ended({ request, action }: BodyProps) {
  const { id, said, noUndo, target } = request;
  const answered = request.state === "done";
  return (
    <>
      {request.state === "copied" && <Copied message={state.uncopied[id]} />}
      {said && (
        <p class="said" tabIndex={0}>
          {formatted(said.trim())}
        </p>
      )}
      {standing(request) && <BeforeAndAfter request={request} />}
      <NewErrors request={request} action={action} />
      {request.changes && <Changes request={request} action={action} />}
      {noUndo && <p class="why">{t("card.noUndo", noUndo[lang])}</p>}
      {!answered && request.state !== "copied" && <Retry request={request} action={action} />}
      <Reply
        request={request}
        action={action}
        offered={answered && !!target}
        placeholder={standing(request) ? t("card.followUp") : t("card.replyTo", target?.name ?? "")}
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

function BeforeAndAfter({ request }: { request: Request }) {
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

function useNewErrors(request: Request): PageError[] {
  const latest = state.view?.requests.findLast((each) => each.changes?.files?.length);
  const suspect = latest?.id === request.id && request.origin === state.origin && standing(request);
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
