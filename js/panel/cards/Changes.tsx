// What a request changed, and the way back.
import { useLayoutEffect, useState } from "preact/hooks";
import type { FileChange, Reversal, Reverse } from "../../wire.gen.ts";
import { Icon } from "../controls.tsx";
import { call } from "../daemon.ts";
import { AskAgent } from "./Direct.tsx";
import { Files, reverseIcons, type Verb } from "./Files.tsx";
import type { BodyProps } from "./Unfinished.tsx";
import { t } from "./words.ts";

interface Tried extends Reversal {
  verb: Verb;
  only?: string[];
}

const likelyPaths = (files: FileChange[]) =>
  files.filter((file) => !file.undone && (file.explained || file.likely)).map(({ path }) => path);

export function Changes({ request, action }: BodyProps) {
  const { id, actions } = request;
  const { files = [], uncaptured = [] } = request.changes!;
  const [openPath, setOpenPath] = useState<string>();
  const [tried, setTried] = useState<Tried>();
  // The ticked paths, while the user chooses what to undo.
  const [ticked, setTicked] = useState<string[]>();
  // An undo in another tab, or from the CLI, puts the list out of date.
  useLayoutEffect(() => setTicked(undefined), [files.filter((file) => file.undone).length]);

  const reverse = (verb: Verb, choices: Omit<Reverse, "id"> = {}) =>
    action.on(async () => {
      setTried(undefined);
      const { reversal, request: now } = await call(verb, { id, ...choices });
      setTried({ verb, only: choices.only, ...reversal });
      if (reversal.needsChoice) setTicked(likelyPaths(now.changes!.files!));
      else if (!reversal.conflicts) setTicked(undefined);
    });
  const choose = action.early(async () => {
    setTried(undefined);
    setTicked(likelyPaths(files));
  });
  const oneClick = actions.includes("undo");
  const yours = files.filter((file) => file.yours);
  const rows = {
    id,
    openPath,
    setOpenPath,
    ticked,
    onTick: setTicked,
    reverseOne:
      files.length === 1 && !yours.length ? undefined : (verb: Verb, path: string) => reverse(verb, { only: [path] }),
  };

  return (
    <>
      {ticked && <p class="choose">{t("card.choose")}</p>}
      <Files files={files.filter((file) => !file.yours)} {...rows} />
      {yours.length > 0 && <p class="why">{t("card.yours")}</p>}
      <Files files={yours} {...rows} />
      {uncaptured.length > 0 && <p class="why attention">{t("card.uncaptured", uncaptured.join(", "))}</p>}
      <div role="alert">
        {tried?.conflicts && <p class="note bad">{conflictWords(tried)}</p>}
        {tried?.headMoved && <p class="note warn">{t("card.headMoved")}</p>}
      </div>
      {tried?.saved && tookUsersWork(tried, files) && <p class="why">{t("card.saved", tried.saved)}</p>}
      {ticked ? (
        <div class="actions">
          <button key="confirm" class="primary" disabled={!ticked.length} onClick={reverse("undo", { only: ticked })}>
            {ticked.length === 1 ? t("card.undoOneFile") : t("card.undoFiles", ticked.length)}
          </button>
          <button onClick={() => setTicked(undefined)}>{t("card.backFromChoice")}</button>
        </div>
      ) : (
        files.some((file) => !file.yours || file.undone) && (
          <div class="actions">
            {actions.includes("ask-agent") && <AskAgent request={request} action={action} />}
            {tried?.headMoved && (
              <button class="primary" onClick={reverse(tried.verb, { only: tried.only, confirmed: true })}>
                {tried.verb === "undo" ? t("card.undoAnyway") : t("card.redoAnyway")}
              </button>
            )}
            {(oneClick || actions.includes("choose-undo")) && (
              <button key="confirm" onClick={oneClick ? reverse("undo") : choose}>
                <Icon path={reverseIcons.undo} />
                {oneClick ? t("card.undo") : t("card.chooseUndo")}
              </button>
            )}
            {actions.includes("redo") && (
              <button onClick={reverse("redo")}>
                <Icon path={reverseIcons.redo} />
                {t("card.redo")}
              </button>
            )}
          </div>
        )
      )}
    </>
  );
}

function tookUsersWork({ verb, written = [] }: Tried, files: FileChange[]) {
  return verb === "undo" && files.some((file) => written.includes(file.path) && !file.explained && !file.partial);
}

function conflictWords({ verb, conflicts = [], clash }: Tried) {
  const lead = t("card.conflicts", conflicts.join(", "));
  if (!clash) return `${lead} ${verb === "undo" ? t("card.undoByHand") : t("card.redoByHand")}`;
  const words = clash.text.length > 60 ? `${clash.text.slice(0, 60)}…` : clash.text;
  return `${lead} ${clash.undone ? t("card.redoFirst", words) : t("card.undoFirst", words)}`;
}
