// The Style tab's field, with its completions.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon, isComposing, SEND_ICON } from "../controls.tsx";
import { state } from "../state.ts";
import { t } from "./words.ts";

interface FieldProps {
  typed: string;
  completions: string[];
  isReady: boolean;
  onType(words: string): void;
  onWrite(): void;
}

export function Field({ typed, completions, isReady, onType, onWrite }: FieldProps) {
  const [marked, setMarked] = useState<string>();
  const at = completions.indexOf(marked ?? "");
  const field = useRef<HTMLInputElement>(null);
  // Words that are left from before are selected, so that typing replaces them.
  useLayoutEffect(() => field.current!.select(), []);

  function keyDown(event: KeyboardEvent) {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const takes = (event.key === "Tab" && !event.shiftKey) || (event.key === "Enter" && at >= 0);
    if (isComposing(event) || !completions.length || !(move || takes)) return;
    event.preventDefault();
    setMarked(move ? completions.at((Math.max(at, move < 0 ? 0 : -1) + move) % completions.length) : undefined);
    if (takes) onType(completions[Math.max(at, 0)]!);
  }
  return (
    <>
      <div class="box">
        <input
          ref={field}
          role="combobox"
          aria-label={t("style.field")}
          aria-autocomplete="list"
          aria-expanded={completions.length > 0}
          aria-controls="completions"
          aria-activedescendant={at < 0 ? undefined : `completion-${at}`}
          placeholder={t("style.placeholder")}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          value={typed}
          readOnly={state.sending}
          onInput={(event) => onType(event.currentTarget.value)}
          onKeyDown={keyDown}
        />
        <button
          class="send"
          aria-label={t("style.write")}
          title={t("style.write")}
          data-ready={isReady}
          onClick={onWrite}
        >
          {state.sending ? <i class="spinner" /> : <Icon path={SEND_ICON} />}
        </button>
      </div>
      <div id="completions" role="listbox" aria-label={t("style.completions")} hidden={!completions.length}>
        {completions.map((words, index) => (
          <code
            key={words}
            id={`completion-${index}`}
            role="option"
            aria-selected={index === at}
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => onType(words)}
          >
            {words.trim().split(" ").at(-1)}
          </code>
        ))}
      </div>
    </>
  );
}
