// What the check of a result found new and wrong in the page.
import type { Flaw } from "../../wire.gen.ts";
import { call } from "../daemon.ts";
import { useOutlines } from "../look/page.ts";
import { t as looksText } from "../look/words.ts";
import { submission } from "../send.ts";
import { baseName, lang } from "../strings.ts";
import { replaceCard } from "./Again.tsx";
import type { BodyProps } from "./Unfinished.tsx";
import { t } from "./words.ts";

export function Flaws({ request, action, flaws }: BodyProps & { flaws: Flaw[] }) {
  useOutlines(request.id, flaws);
  const askForFix = async (flaw: number) =>
    replaceCard(request, await call("submit", submission({ text: "", replyTo: request.id, flaw })));
  return (
    <div class="flaws" role="alert">
      {flaws.map(({ says, place, note }, index) => (
        <div class="actions" key={index}>
          <p id={`flaw-${request.id}-${index}`}>
            {note ? `${looksText("looks.inNote", note)} ` : ""}
            {says[lang]}{" "}
            {place && <code title={place.file}>{baseName(place.file) + (place.line ? `:${place.line}` : "")}</code>}
          </p>
          <button aria-describedby={`flaw-${request.id}-${index}`} onClick={action.on(() => askForFix(index))}>
            {t("card.fix")}
          </button>
        </div>
      ))}
    </div>
  );
}
