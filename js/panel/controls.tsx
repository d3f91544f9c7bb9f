// The small parts that the request box and the cards share.
import type { JSX, Ref } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Picture } from "../wire.gen.ts";
import { call } from "./daemon.ts";

export const icons = {
  send: "M8 13V3M3.5 7.5 8 3l4.5 4.5",
  close: "m4 4 8 8m0-8-8 8",
  down: "m4.5 6.5 3.5 3.5 3.5-3.5",
  check: "m3.5 8.5 3 3 6-7",
  copy: "M6 6h7.5v7.5H6zM10 3.5v-1H2.5V10h1",
  eye: "M1.5 8S4 3.5 8 3.5 14.5 8 14.5 8 12 12.5 8 12.5 1.5 8 1.5 8zM8 6.3a1.7 1.7 0 1 0 .01 0",
  image: "M2.5 3h11v10h-11zm0 8L6 7.5l5.5 5.5M10.5 6h.01",
  history: "M2.3 8.5a5.8 5.8 0 1 0 1.3-4.2L2.2 6m0-3.2V6h3.2M8.1 5.2v3l2 1.3",
};

export function Icon({ path }: { path: string }) {
  return (
    <svg viewBox="0 0 16 16" aria-hidden="true">
      <path d={path} />
    </svg>
  );
}

type ButtonProps = JSX.IntrinsicElements["button"];

export function IconButton({ icon, label, ...rest }: { icon: string; label: string } & ButtonProps) {
  return (
    <button class="icon" aria-label={label} title={label} {...(rest as object)}>
      <Icon path={icon} />
    </button>
  );
}

/** Sets apart the `code` and **bold** in an agent's or the daemon's words. All of it stays text. */
export function formatted(words: string) {
  return words.split(/(`[^`\n]+`|\*\*[^*\n]+\*\*)/).map((part, index) => {
    if (index % 2 === 0) return part;
    return part[0] === "`" ? <code key={index}>{part.slice(1, -1)}</code> : <b key={index}>{part.slice(2, -2)}</b>;
  });
}

export function Problem({ children }: { children: string }) {
  return <div role="alert">{children && <p class="note bad">{formatted(children)}</p>}</div>;
}

interface BoxProps {
  label: string;
  placeholder?: string;
  sendLabel: string;
  value: string;
  busy: boolean;
  field?: Ref<HTMLTextAreaElement>;
  onText(text: string): void;
  onSend(): void;
  onKey?(event: KeyboardEvent): void;
}

// Safari ends a composition before it reports the Enter that ended it, and marks that key only by this code.
const COMPOSING_KEY_CODE = 229;

/** A one-line box that grows. Enter sends; Shift+Enter starts a new line. */
export function Box({ label, placeholder = label, sendLabel, value, busy, field, onText, onSend, onKey }: BoxProps) {
  function keyDown(event: KeyboardEvent) {
    if (event.isComposing || event.keyCode === COMPOSING_KEY_CODE) return;
    if (event.key !== "Enter" || event.shiftKey) return onKey?.(event);
    event.preventDefault();
    if (!event.repeat) onSend();
  }
  return (
    <div class="box">
      <div class="grow" data-text={value}>
        <textarea
          ref={field}
          rows={1}
          aria-label={label}
          placeholder={placeholder}
          value={value}
          readOnly={busy}
          onInput={(event) => onText(event.currentTarget.value)}
          onKeyDown={keyDown}
        />
      </div>
      <button class="send" aria-label={sendLabel} title={sendLabel} data-ready={!!value.trim()} onClick={onSend}>
        {busy ? <i class="spinner" /> : <Icon path={icons.send} />}
      </button>
    </div>
  );
}

/** The latest result of `load`, which runs again whenever `inputs` change; or why it failed. */
export function useLoaded<Value>(load: () => Promise<Value> | undefined, inputs: unknown[]) {
  const [result, setResult] = useState<{ value?: Value; error?: Error }>({});
  useEffect(() => {
    let current = true;
    load()?.then(
      (value) => current && setResult({ value }),
      (error) => current && setResult({ error }),
    );
    return () => void (current = false);
  }, inputs);
  return result;
}

export function Image({ picture, label }: { picture: Picture; label: string }) {
  const { value } = useLoaded(() => call("picture", picture), [picture.hash]);
  return value ? <img src={`data:${picture.type};base64,${value.data}`} alt={label} /> : null;
}
