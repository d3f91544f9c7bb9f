import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Card as Shown } from "../../wire.gen.ts";
import { formatted, Icon, Problem } from "../controls.tsx";
import { icons } from "../later-controls.tsx";
import { t as looksText } from "../look/words.ts";
import { countOfNotes, t as notesText } from "../notes/words.ts";
import { state } from "../state.ts";
import { agentName, baseName, lang } from "../strings.ts";
import { isSteady } from "../visible.ts";
import { useAction } from "./action.ts";
import { FromTo } from "./Direct.tsx";
import { Ended } from "./Ended.tsx";
import { ReviewNotes } from "./Review.tsx";
import { Running, Waiting } from "./Unfinished.tsx";
import { duration, headline, joined, particulars, type Tone, when } from "./words.ts";

const marks: Record<Exclude<Tone, "active">, string> = {
  queued: "M8 4.5V8l2.3 1.5",
  attention: "M8 4.2v4.4m0 3v.1",
  question: "M5.9 6.1a2.1 2.1 0 1 1 3.2 1.8C8.4 8.3 8 8.6 8 9.3m0 2.4v.1",
  good: "m4.6 8.3 2.4 2.4 4.4-5",
  bad: "m5.3 5.3 5.4 5.4m0-5.4-5.4 5.4",
  quiet: "M5 8h6",
  answer: "M4.5 8h.2m3.2 0h.2m3.2 0h.2",
};

/** A folded card has no room to say that a file was the user's own save, so it leaves those out. */
function changedNames({ changes }: Shown) {
  const files = changes?.files?.filter(({ yours }) => !yours) ?? [];
  return files.slice(0, 3).map(({ path }) => baseName(path));
}

/** One line's worth of what tells the terminal from another; two may have the same name. */
function terminalOf({ ambiguous, target }: Shown) {
  return ambiguous && target ? joined(target.name, particulars({ started: target.started })) : "";
}

function aboutNotes({ notes }: Shown) {
  const unchanged = notes?.filter(({ result }) => result?.unchanged).length;
  return joined(notes && countOfNotes(notes.length), unchanged ? notesText("review.countUnchanged", unchanged) : "");
}

const wordsOf = ({ direct, text }: Shown) => (direct ? <FromTo direct={direct} /> : text);

function Asked({ request }: { request: Shown }) {
  const { text, summaries } = request;
  return (
    <p class="asked" tabIndex={text.length > 160 || text.includes("\n") ? 0 : undefined}>
      {summaries?.slice(0, 3).map(({ name }, index) => name && <code key={index} class="tag">{`<${name}>`}</code>)}
      {wordsOf(request)}
    </p>
  );
}

function Elapsed({ since }: { since: string }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return <>{duration(now - Date.parse(since))}</>;
}

interface Props {
  request: Shown;
  open: boolean;
  onToggle(): void;
  /** Buttons for the card's corner. */
  children?: ComponentChildren;
}

export function Card({ request, open, onToggle, children }: Props) {
  const action = useAction();
  const [title, tone] = headline(request);
  const ended = request.stage === "ended";
  const { target, why, timerFrom } = request;
  const Body = ended || request.direct ? Ended : request.state === "waiting" ? Waiting : Running;
  return (
    <article data-state={request.state} data-id={request.id} aria-busy={action.busy}>
      <div class="head">
        <button class="summary" aria-expanded={open} onClick={onToggle}>
          <span class="mark" data-tone={tone}>
            {tone === "active" ? <i class="spinner" /> : <Icon path={marks[tone]} />}
          </span>
          {open ? (
            <>
              <b>{title}</b>
              <span class="dim cut" title={target?.name}>
                {joined(target && agentName(target.agent), aboutNotes(request))}
              </span>
            </>
          ) : (
            <span class="lines">
              <b class="cut">{wordsOf(request)}</b>
              <span class="dim cut">
                {joined(title, aboutNotes(request), terminalOf(request), ...changedNames(request))}
              </span>
            </span>
          )}
          <time class="dim">
            {timerFrom && !state.offline ? (
              <Elapsed since={timerFrom} />
            ) : (
              state.mode === "history" && when(request.created)
            )}
          </time>
          {!children && <Icon path={icons.down} />}
        </button>
        {children}
      </div>
      {open && (
        <div class="body" aria-disabled={!isSteady()}>
          {target && request.ambiguous && (
            <p class="terminal dim cut" title={target.lastPrompt}>
              <b>{target.name}</b> {particulars(target)}
            </p>
          )}
          {request.notes ? <ReviewNotes request={request} action={action} /> : <Asked request={request} />}
          {why && <p class={`why ${tone}`}>{formatted(why[lang])}</p>}
          {request.looks && (
            <p class="why">{request.looks === 1 ? looksText("looks.once") : looksText("looks.times", request.looks)}</p>
          )}
          <Body request={request} action={action} />
          <Problem>{action.problem}</Problem>
        </div>
      )}
    </article>
  );
}
