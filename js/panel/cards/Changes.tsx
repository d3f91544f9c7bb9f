// What a request changed, and the way back.
import { useState } from "preact/hooks";
import type { FileChange, Reversal } from "../../wire.gen.ts";
import { Icon, icons } from "../controls.tsx";
import { call } from "../daemon.ts";
import { baseName, lang } from "../strings.ts";
import { Diff } from "./Diff.tsx";
import type { BodyProps } from "./Unfinished.tsx";
import { t } from "./words.ts";

interface Tried extends Reversal {
  verb: "undo" | "redo";
  all: boolean;
}

const UNDO_ICON = "M6 3 3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7";
const REDO_ICON = "m10 3 3 3-3 3m3-3H6.5a3.5 3.5 0 0 0 0 7H9";

export function Changes({ request, action }: BodyProps) {
  const { id, actions } = request;
  const { files = [], uncaptured = [], doubt } = request.changes!;
  const [openPath, setOpenPath] = useState<string>();
  const [tried, setTried] = useState<Tried>();

  const reverse = (verb: Tried["verb"], all: boolean, confirmed = false) =>
    action.on(async () => {
      setTried(undefined);
      setTried({ verb, all, ...(await call(verb, { id, all, confirmed })).reversal });
    });
  const list = (some: FileChange[]) =>
    some.length > 0 && (
      <ul class="files">
        {some.map((file) => {
          const open = file.path === openPath;
          return (
            <li key={file.path}>
              <FileRow file={file} open={open} onToggle={() => setOpenPath(open ? undefined : file.path)} />
              {open && <Diff id={id} file={file} />}
            </li>
          );
        })}
      </ul>
    );

  const explained = files.filter((file) => file.explained);
  const others = files.filter((file) => !file.explained);
  const othersLeft = actions.includes("undo-others");
  return (
    <>
      {list(explained)}
      {others.length > 0 && (
        <p class={othersLeft ? "why attention" : "why"}>
          {othersLeft ? t("card.othersLeft") : t("card.others")} {actions.includes("undo-all") && t("card.onlyUndoAll")}{" "}
          {doubt?.[lang]}
        </p>
      )}
      {list(others)}
      {uncaptured.length > 0 && <p class="why attention">{t("card.uncaptured", uncaptured.join(", "))}</p>}
      <div role="alert">
        {tried?.conflicts && <p class="note bad">{t("card.conflicts", tried.conflicts.join(", "))}</p>}
        {tried?.headMoved && <p class="note warn">{t("card.headMoved")}</p>}
      </div>
      {tried?.saved && tried.verb === "undo" && tried.all && <p class="why">{t("card.saved", tried.saved)}</p>}
      {files.length > 0 && (
        <div class="actions">
          {tried?.headMoved && (
            <button class="primary" onClick={reverse(tried.verb, tried.all, true)}>
              {tried.verb === "undo" ? t("card.undoAnyway") : t("card.redoAnyway")}
            </button>
          )}
          {actions.includes("undo") && (
            <button onClick={reverse("undo", false)}>
              <Icon path={UNDO_ICON} />
              {t("card.undo")}
            </button>
          )}
          {(othersLeft || actions.includes("undo-all")) && (
            <button onClick={reverse("undo", true)}>
              {!actions.includes("undo") && <Icon path={UNDO_ICON} />}
              {othersLeft ? t("card.undoOthers") : t("card.undoAll")}
            </button>
          )}
          {actions.includes("redo") && (
            <button onClick={reverse("redo", true)}>
              <Icon path={REDO_ICON} />
              {t("card.redo")}
            </button>
          )}
        </div>
      )}
    </>
  );
}

function FileRow({ file, open, onToggle }: { file: FileChange; open: boolean; onToggle(): void }) {
  const name = baseName(file.path);
  const kind = { added: t("card.added"), deleted: t("card.deleted"), modified: "" }[file.kind];
  const notes = [kind, file.binary && t("card.binary"), file.undone && t("card.fileUndone")].filter(Boolean);
  return (
    <button aria-expanded={open} title={file.path} data-undone={!!file.undone} onClick={onToggle}>
      <Icon path={icons.down} />
      <span class="path">
        <span class="dim cut">{file.path.slice(0, -name.length)}</span>
        <span class="cut">{name}</span>
      </span>
      <span class="dim">{notes.join(", ")}</span>
      {file.added > 0 && <span class="plus">+{file.added}</span>}
      {file.removed > 0 && <span class="minus">−{file.removed}</span>}
    </button>
  );
}
