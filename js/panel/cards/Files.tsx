// A list of changed files: each opens to its diff, and can be ticked, undone or redone.
import type { FileChange } from "../../wire.gen.ts";
import { Icon } from "../controls.tsx";
import { icons } from "../later-controls.tsx";
import { baseName, lang } from "../strings.ts";
import { Diff } from "./Diff.tsx";
import { t } from "./words.ts";

export type Verb = "undo" | "redo";

export const reverseIcons: Record<Verb, string> = {
  undo: "M6 3 3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7",
  redo: "m10 3 3 3-3 3m3-3H6.5a3.5 3.5 0 0 0 0 7H9",
};

interface Controls {
  /** With this, each row has a tick box. */
  ticked?: string[];
  onTick(ticked: string[]): void;
  /** Returns the handler of a row's own button. */
  reverseOne?(verb: Verb, path: string): () => void;
}

interface Props extends Controls {
  id: string;
  files: FileChange[];
  /** A card shows one diff at a time, in whichever of its lists. */
  openPath?: string;
  setOpenPath(path?: string): void;
}

export function Files({ id, files, openPath, setOpenPath, ...controls }: Props) {
  if (!files.length) return null;
  return (
    <ul class="files">
      {files.map((file) => {
        const open = file.path === openPath;
        return (
          <li key={file.path}>
            <FileRow file={file} open={open} onToggle={() => setOpenPath(open ? undefined : file.path)} {...controls} />
            {file.why && !file.yours && !file.undone && <p class="reason">{file.why[lang]}</p>}
            {open && <Diff id={id} file={file} />}
          </li>
        );
      })}
    </ul>
  );
}

function notesOn(file: FileChange) {
  const kind = { added: t("card.added"), deleted: t("card.deleted"), modified: "" }[file.kind];
  const undone = file.partial ? t("card.partUndone") : t("card.fileUndone");
  return [kind, file.binary && t("card.binary"), file.undone && undone].filter(Boolean).join(", ");
}

type RowProps = Controls & { file: FileChange; open: boolean; onToggle(): void };

function FileRow({ file, open, onToggle, ticked, onTick, reverseOne }: RowProps) {
  const { path, undone } = file;
  const name = baseName(path);
  const verb = undone ? "redo" : "undo";
  const alone = undone ? t("card.redoOnly", path) : t("card.undoOnly", path);
  const isTicked = ticked?.includes(path);
  return (
    <div class="file">
      {ticked && (
        <input
          type="checkbox"
          aria-label={path}
          checked={isTicked}
          disabled={undone}
          onChange={() => onTick(isTicked ? ticked.filter((each) => each !== path) : [...ticked, path])}
        />
      )}
      <button aria-expanded={open} title={path} data-undone={!!undone && !file.partial} onClick={onToggle}>
        <Icon path={icons.down} />
        <span class="path">
          <span class="dim cut">{path.slice(0, -name.length)}</span>
          <span class="cut">{name}</span>
        </span>
        <span class="dim notes">{notesOn(file)}</span>
        {file.added > 0 && <span class="plus">+{file.added}</span>}
        {file.removed > 0 && <span class="minus">−{file.removed}</span>}
      </button>
      {!ticked && reverseOne && (
        <button class="alone" aria-label={alone} title={alone} onClick={reverseOne(verb, path)}>
          <Icon path={reverseIcons[verb]} />
        </button>
      )}
    </div>
  );
}
