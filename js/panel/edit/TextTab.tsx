// The Text tab: the source's own words for one of the picked element's texts.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Pick, TextSource } from "../../wire.gen.ts";
import { fail, SELECTION_WAIT_MS } from "../box.ts";
import { Box, formatted } from "../controls.tsx";
import { call } from "../daemon.ts";
import { draft } from "../draft.ts";
import { tellPage } from "../page.ts";
import { state, update } from "../state.ts";
import { lang } from "../strings.ts";
import { within } from "../waiting.ts";
import { commit, forgetTyped, offerAgent, setTyped, typedIn } from "./flow.ts";
import { noteSwap } from "./guard.ts";
import { type ReadText, readText } from "./text-source.ts";
import { t } from "./words.ts";

/** What keys are typed for while the text is not known yet. */
const UNKNOWN = "";
/** A text that takes longer may have been held back by the page until the user was no longer looking. */
const PROMPT_MS = 1500;

/** It leaves out the line, so that typed words outlast a change of the file and a new pick. */
const aboutOf = (read?: ReadText) =>
  read ? `${read.shown?.index} ${read.source?.place?.file} ${read.shown?.was}` : UNKNOWN;

const fieldOf = (read?: ReadText) => typedIn("text", aboutOf(read)) ?? read?.source?.words ?? "";

/** Reads the text anew for each pick and each choice. While it does, the result is undefined. */
function useReadText(pick: Pick | undefined, index: number | undefined) {
  const result = useRef<ReadText | undefined>(undefined);
  useLayoutEffect(() => {
    let current = true;
    const asked = performance.now();
    function arrive(read: ReadText) {
      const early = typedIn("text", UNKNOWN);
      if (early !== undefined) setTyped("text", aboutOf(read), early);
      noteSwap(early !== undefined && performance.now() - asked > PROMPT_MS);
      result.current = read;
      update();
    }
    const last = parseInt(draft.edits?.text?.about ?? "") || undefined;
    if (pick?.summaries.length === 1) {
      readText(pick.id, { index, last }).then(
        (read) => current && arrive(read),
        (error) => current && fail(error),
      );
    }
    return () => {
      current = false;
      result.current = undefined;
      update();
    };
  }, [pick?.id, index]);
  return result;
}

function usePreview(read: ReadText | undefined, typed: string) {
  useLayoutEffect(() => {
    const source = read?.source;
    if (!source || typed === source.words) return tellPage({ type: "end-preview" });
    const filled = (source.holes ?? []).reduce((words, { name, value }) => words.replaceAll(name, () => value), typed);
    tellPage({
      type: "preview-text",
      words: source.before + filled.trim() + source.after,
      sharing: source.sharing ?? [],
    });
  }, [read, typed]);
}

/** The old words are the source's, never the page's. Without them, the text is named by its position. */
function inWords(read: ReadText) {
  const { source, shown, texts } = read;
  const typed = fieldOf(read).trim();
  if (source?.words) return t("edit.askFromTo", source.words, typed);
  return texts.length > 1 ? t("edit.askNth", Number(shown?.index) + 1, typed) : t("edit.askTo", typed);
}

async function write(known: { current: ReadText | undefined }) {
  await within(SELECTION_WAIT_MS, () => known.current || state.problem || draft.editing !== "text");
  const read = known.current;
  const { shown, source } = read ?? {};
  if (!read || !shown || !source) return;
  const text = fieldOf(read);
  if (!source.declined) {
    return commit(
      "text",
      (body) => call("retype", { ...body, shown, version: source.version, text }),
      () => inWords(read),
    );
  }
  if (!text.trim() || text === source.words) return update({ problem: t("edit.typeFirst") });
  offerAgent(source.declined.why[lang], inWords(read));
  forgetTyped("text");
}

export function TextTab({ pick }: { pick?: Pick }) {
  const [choice, setChoice] = useState<{ pickId?: string; index?: number }>({});
  const known = useReadText(pick, choice.pickId === pick?.id ? choice.index : undefined);
  const read = known.current;
  const typed = fieldOf(read);
  const field = useRef<HTMLTextAreaElement>(null);
  usePreview(read, typed);
  useLayoutEffect(() => {
    if (typedIn("text", aboutOf(read)) === undefined) field.current!.select();
  }, [read]);
  function choose(index: number) {
    setChoice({ pickId: pick?.id, index });
    field.current!.focus();
  }
  return (
    <>
      <Box
        field={field}
        label={t("edit.text")}
        placeholder={read?.shown?.holders[0]?.texts?.[0] ?? ""}
        sendLabel={read?.source?.declined ? t("edit.offer") : t("edit.write")}
        value={typed}
        busy={state.sending}
        onText={(text) => setTyped("text", aboutOf(read), text)}
        onSend={() => void write(known)}
      />
      {read && read.texts.length > 1 && <Choices read={read} onChoose={choose} />}
      <div class="edit-status" role="status">
        <Status pick={pick} read={read} />
      </div>
    </>
  );
}

function Choices({ read, onChoose }: { read: ReadText; onChoose(index: number): void }) {
  return (
    <div class="texts" role="group" aria-label={t("edit.texts")}>
      {read.texts.map((words, index) => (
        <button key={index} aria-pressed={index === read.shown?.index} onClick={() => onChoose(index)}>
          <span class="cut">{words}</span>
        </button>
      ))}
    </div>
  );
}

function Status({ pick, read }: { pick?: Pick; read?: ReadText }) {
  const source = read?.source;
  if (pick && pick.summaries.length > 1) return <p class="note">{t("edit.oneElement")}</p>;
  if (!read) return <p class="note">{state.problem ? t("edit.unread") : t("edit.reading")}</p>;
  if (!source) return <p class="note">{t("edit.noText")}</p>;
  if (!source.declined) return <Destination source={source} more={read.more} />;
  return (
    <p class="note warn">
      {formatted(source.declined.why[lang])} {t("edit.agentCan")}
    </p>
  );
}

function Destination({ source, more }: { source: TextSource; more: boolean }) {
  const { place, sharing = [], key = "", keyUses = 0 } = source;
  return (
    <div class="note">
      <p>
        {t("edit.writes")} <code class="destination">{`${place!.file}:${place!.line}`}</code>
      </p>
      {sharing.length > 0 && <p class="shared">{t("edit.shared", `${sharing.length + 1}${more ? "+" : ""}`)}</p>}
      {keyUses > 1 && <p class="shared">{formatted(t("edit.sharedKey", key, keyUses))}</p>}
    </div>
  );
}
