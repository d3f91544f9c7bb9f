// The Style tab: a field, what Enter would write, and controls that fill the field.
import { useLayoutEffect, useMemo, useReducer, useRef, useState } from "preact/hooks";
import type { DirectWrite, Pick, StyleScope } from "../../wire.gen.ts";
import { SELECTION_WAIT_MS } from "../box.ts";
import { formatted, isComposing } from "../controls.tsx";
import { call } from "../daemon.ts";
import { draft } from "../draft.ts";
import { commit, focusField, setTyped, typedIn } from "../edit/flow.ts";
import { state } from "../state.ts";
import { baseName, lang } from "../strings.ts";
import { within } from "../waiting.ts";
import { Classes, Controls } from "./Controls.tsx";
import { Field } from "./Field.tsx";
import { bodyOf, type Planning, previewAtOnce, type Wish, work } from "./plan.ts";
import { useLook } from "./scales.ts";
import { t } from "./words.ts";

/** A style means the same for any element, so the words outlast a change of the selection. */
const ABOUT = "any";

interface Attempt {
  pickId?: string;
  wish: Wish;
  planning: Planning;
  done?: Promise<void>;
}

function useAttempt(pickId: string | undefined, wish: Wish) {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const attempt = useMemo<Attempt>(() => ({ pickId, wish, planning: {} }), [pickId, JSON.stringify(wish)]);
  const latest = useRef(attempt);
  latest.current = attempt;
  useLayoutEffect(() => {
    let isCurrent = true;
    previewAtOnce(wish);
    if (pickId) attempt.done = work(pickId, wish, attempt.planning, () => isCurrent, redraw);
    // Enter tries again, and then says what is wrong.
    attempt.done?.catch(() => {});
    return () => void (isCurrent = false);
  }, [attempt]);
  return latest;
}

async function write(latest: { current: Attempt }, body: DirectWrite) {
  await within(SELECTION_WAIT_MS, () => draft.pickId === body.pickId && state.pick?.id === body.pickId);
  const { wish, planning, done, pickId } = latest.current;
  await done?.catch(() => {});
  if (pickId !== body.pickId || !planning.measured)
    await work(
      body.pickId,
      wish,
      planning,
      () => true,
      () => {},
    );
  if (planning.invalid) throw new Error(planning.invalid);
  return call("writeStyle", { ...bodyOf(body.pickId, wish, planning.measured), ...body });
}

/** The names of classes that are to go come from the page, so only those that can say nothing else are repeated. */
function inWords({ typed, removed }: Wish): string {
  const names = removed.filter((name) => /^[\w:./-]{1,40}$/.test(name)).join(" ");
  const adding = typed.trim() && t(/: |^[\w-]+:\S+;$/.test(typed) ? "style.askSet" : "style.askAdd", typed.trim());
  return [adding, names && t("style.askRemove", names)].filter(Boolean).join(" ");
}

export function StyleTab({ pick }: { pick?: Pick }) {
  const typed = typedIn("style", ABOUT) ?? "";
  const [removed, setRemoved] = useState<string[]>([]);
  const [scope, setScope] = useState<StyleScope>();
  const look = useLook(pick?.id);
  const latest = useAttempt(pick?.id, { typed, removed, scope });
  const { planning } = latest.current;
  useLayoutEffect(() => {
    setRemoved([]);
    setScope(undefined);
  }, [pick?.id]);

  const isReady = !!typed.trim() || removed.length > 0;
  const type = (words: string) => state.sending || setTyped("style", ABOUT, words);
  const toggle = (name: string) => {
    setRemoved(removed.includes(name) ? removed.filter((other) => other !== name) : [...removed, name]);
    focusField();
  };
  const enter = () =>
    isReady &&
    commit(
      "style",
      (body) => write(latest, body),
      () => inWords(latest.current.wish),
    );
  function keyDown(event: KeyboardEvent) {
    const isButton = (event.target as Element).localName === "button";
    if (event.key !== "Enter" || event.defaultPrevented || isButton || isComposing(event)) return;
    event.preventDefault();
    if (!event.repeat) void enter();
  }
  const chooseScope = (chosen: StyleScope) => {
    setScope(chosen);
    focusField();
  };
  return (
    <div class="style" onKeyDown={keyDown}>
      <Field
        typed={typed}
        completions={planning.offer?.completions ?? []}
        isReady={isReady}
        onType={type}
        onWrite={enter}
      />
      <Outlook planning={planning} isReady={isReady} onType={type} onScope={chooseScope} />
      <Controls look={look} typed={typed} onType={type} />
      <Classes classes={look?.classes ?? []} removed={removed} onToggle={toggle} />
    </div>
  );
}

interface OutlookProps {
  planning: Planning;
  isReady: boolean;
  onType(words: string): void;
  onScope(scope: StyleScope): void;
}

/** What Enter would write, where, and for how many elements. */
function Outlook({ planning: { plan, count, offer, invalid }, isReady, onType, onScope }: OutlookProps) {
  return (
    <div class="outlook" role="status" hidden={!!offer?.completions?.length && !plan}>
      {(invalid || !isReady) && <p class="dim">{t("style.hint")}</p>}
      {plan?.refusal && !state.problem && <p class="refusal">{formatted(plan.refusal[lang])}</p>}
      {plan?.place && (
        <>
          <code class="from-to">
            {plan.before && <del>{plan.before}</del>}
            {plan.before && plan.after && " → "}
            {plan.after && <ins>{plan.after}</ins>}
          </code>
          <p class="dim where" title={plan.place.file}>
            {baseName(plan.place.file)}:{plan.place.line}
            {count && ` · ${count === 1 ? t("style.one") : t("style.many", count)}`}
          </p>
        </>
      )}
      {plan?.scope && (
        <div class="scopes" role="group" aria-label={t("style.scope")}>
          <button aria-pressed={plan.scope === "use"} onClick={() => onScope("use")}>
            {t("style.thisUse")}
          </button>
          <button aria-pressed={plan.scope === "shared"} onClick={() => onScope("shared")}>
            {t("style.everyUse")}
          </button>
        </div>
      )}
      {plan?.alike && (
        <div class="alike">
          <span class="dim">{t("style.alike")}</span>
          {plan.alike.map((words) => (
            <button key={words} onClick={() => onType(words)}>
              <code>{words.split(" ").at(-1)}</code>
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
