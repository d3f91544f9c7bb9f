import { codeOf, CONTROLS } from "../../control-characters.ts";
import type { FileChange, FileDiff } from "../../wire.gen.ts";
import { formatted } from "../controls.tsx";
import { useLoaded } from "../later-controls.tsx";
import { call } from "../daemon.ts";
import { t } from "./words.ts";

interface Row {
  sign: "+" | "-" | " " | "@";
  text: string;
  /** In the old file for a removed line, else in the new one. */
  number?: number;
  /** The part that differs from the line that this one replaces, or is replaced by. */
  span?: [number, number];
}

function rowsOf(patch: string): Row[] {
  const rows: Row[] = [];
  let [old, current, inHunk] = [0, 0, false];
  for (const line of patch.split("\n")) {
    const [sign, text] = [line[0], line.slice(1).replace(/\r$/, "")];
    const hunk = /^@@ -(\d+)\S* \+(\d+)/.exec(line);
    if (hunk && rows.length > 0) rows.push({ sign: "@", text: "⋯" });
    if (hunk) [old, current, inHunk] = [Number(hunk[1]), Number(hunk[2]), true];
    else if (line.startsWith("diff ")) inHunk = false;
    else if (inHunk && (sign === "+" || sign === "-" || sign === " ")) {
      rows.push({ sign, text, number: sign === "-" ? old : current });
      if (sign !== "+") old++;
      if (sign !== "-") current++;
    }
  }
  return rows;
}

/** Where some lines are replaced by as many, marks what differs within each pair. */
function markSpans(rows: Row[]) {
  for (const run of rows
    .map((row) => row.sign)
    .join("")
    .matchAll(/(-+)(\+*)/g)) {
    const count = run[1]!.length;
    for (let i = 0; count === run[2]!.length && i < count; i++) {
      const pair = [rows[run.index + i]!, rows[run.index + count + i]!] as const;
      const [a, b] = [pair[0].text, pair[1].text];
      const shortest = Math.min(a.length, b.length);
      let [start, end] = [0, 0];
      while (start < shortest && a[start] === b[start]) start++;
      while (start > 0 && /[\w\ud800-\udbff]/.test(a[start - 1]!)) start--;
      while (start + end < shortest && a.at(-1 - end) === b.at(-1 - end)) end++;
      while (end > 0 && /[\w\udc00-\udfff]/.test(a.at(-end)!)) end--;
      for (const row of pair) row.span = [start, row.text.length - end];
    }
  }
}

/** A wrapped line goes on a little to the right of where its code starts. */
const hangOf = (text: string) => Math.min(24, /^\s*/.exec(text.replaceAll("\t", "  "))![0].length + 2);

const withControlsShown = (text: string) =>
  text.split(CONTROLS).map((part, index) => (index % 2 === 0 ? part : <b key={index}>{codeOf(part)}</b>));

export function Diff({ id, file }: { id: string; file: FileChange }) {
  const { path, binary } = file;
  const { value, error } = useLoaded(() => (binary ? undefined : call("diff", { id, path })), [id, path]);
  if (binary) return <p class="note">{t("card.noLines")}</p>;
  if (error) return <p class="note bad">{error.message}</p>;
  return value ? <Lines path={path} diff={value} /> : null;
}

function Lines({ path, diff }: { path: string; diff: FileDiff }) {
  const rows = rowsOf(diff.patch);
  markSpans(rows);
  if (rows.length === 0) return <p class="note">{t("card.noLines")}</p>;
  return (
    <div class="diff wide" tabIndex={0} role="group" aria-label={t("card.diffOf", path)}>
      {rows.map(({ sign, text, number, span }, index) => (
        <div key={index} data-sign={sign}>
          <span class="number">{number}</span>
          <span class="sign">{sign === "@" ? "" : sign}</span>
          <code style={{ "--hang": `${hangOf(text)}ch` }}>
            {withControlsShown(span ? text.slice(0, span[0]) : text)}
            {span && <mark>{withControlsShown(text.slice(...span))}</mark>}
            {span && withControlsShown(text.slice(span[1]))}
          </code>
        </div>
      ))}
      {diff.moreLines > 0 && <p class="note">{formatted(t("card.moreLines", diff.moreLines))}</p>}
    </div>
  );
}
