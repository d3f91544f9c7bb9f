// The body of a card whose request has ended.
import { state } from "../state.ts";
import { lang } from "../strings.ts";
import { AgainButtons } from "./Again.tsx";
import { Answer } from "./Answer.tsx";
import { Changes } from "./Changes.tsx";
import { Reply } from "./fields.tsx";
import { Flaws } from "./Flaws.tsx";
import { PageErrors } from "./PageErrors.tsx";
import { BeforeAndAfter } from "./Pictures.tsx";
import { reply } from "./reply.ts";
import { PutBackButton } from "./Review.tsx";
import type { BodyProps } from "./Unfinished.tsx";
import { t } from "./words.ts";

export function Ended({ request, action }: BodyProps) {
  const { id, answer, actions, standing, question, noUndo, wroteOutside, target } = request;
  return (
    <>
      {actions.includes("put-back") && (
        <div class="actions">
          <PutBackButton request={request} action={action} />
        </div>
      )}
      {request.outcome === "copied" && <Copied message={state.uncopied[id]} />}
      {answer && <Answer nodes={answer} />}
      {standing && <BeforeAndAfter pictures={request.pictures} />}
      <PageErrors request={request} action={action} />
      {request.flaws && <Flaws request={request} action={action} flaws={request.flaws} />}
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
