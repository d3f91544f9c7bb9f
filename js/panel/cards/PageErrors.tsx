// The errors that the page has now because of a request.
import type { PageError } from "../../wire.gen.ts";
import { reply } from "./reply.ts";
import type { BodyProps } from "./Unfinished.tsx";
import { t } from "./words.ts";

export function PageErrors({ request, action }: BodyProps) {
  const { errors, actions } = request;
  if (!errors) return null;
  const askForFix = action.on(() => reply(request, t("card.fixRequest"), true));
  return (
    <div class="new-error" role="alert">
      <div class="actions">
        <b>{titleOf(errors)}</b>
        {actions.includes("reply") && <button onClick={askForFix}>{t("card.fix")}</button>}
      </div>
      <div class="errors" tabIndex={0} role="group" aria-label={titleOf(errors)}>
        {errors.map(({ message, place }, index) => (
          <div key={index}>
            {place && <code>{place.line ? `${place.file}:${place.line}` : place.file}</code>}
            <pre>{message}</pre>
          </div>
        ))}
      </div>
    </div>
  );
}

function titleOf(errors: PageError[]) {
  if (errors.some(({ build }) => build)) return t("card.buildError");
  return errors.length > 1 ? t("card.consoleErrors", errors.length) : t("card.consoleError");
}
