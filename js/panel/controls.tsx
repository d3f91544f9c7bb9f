// The small parts that the request box and the cards share.
import type { ComponentChildren, Ref } from "preact";

export const SEND_ICON = "M8 13V3M3.5 7.5 8 3l4.5 4.5";

export function Icon({ path }: { path: string }) {
  return (
    <svg viewBox="0 0 16 16" aria-hidden="true">
      <path d={path} />
    </svg>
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

/** Gives `attach` the files that were pasted or dropped, if there are any. */
export function takeFiles(event: Event, transfer: DataTransfer | null, attach: (files: File[]) => void) {
  // Office programs put a picture of the copied text beside the text itself.
  if (!transfer?.files.length || (transfer.types.includes("text/rtf") && transfer.getData("text/plain"))) return;
  event.preventDefault();
  attach([...transfer.files]);
}

interface BoxProps {
  label: string;
  placeholder?: string;
  sendLabel: string;
  value: string;
  busy: boolean;
  field?: Ref<HTMLTextAreaElement>;
  onText(text: string): void;
  /** `modified` says that Ctrl or Cmd was held with Enter. */
  onSend(modified?: boolean): void;
  onKey?(event: KeyboardEvent): void;
  /** Further buttons. */
  children?: ComponentChildren;
}

// Safari ends a composition before it reports the Enter that ended it, and marks that key only by this code.
const COMPOSING_KEY_CODE = 229;

export const isComposing = (event: KeyboardEvent) => event.isComposing || event.keyCode === COMPOSING_KEY_CODE;

/** A one-line box that grows. Enter sends; Shift+Enter starts a new line. */
export function Box({
  label,
  placeholder = label,
  sendLabel,
  value,
  busy,
  field,
  onText,
  onSend,
  onKey,
  children,
}: BoxProps) {
  function keyDown(event: KeyboardEvent) {
    if (isComposing(event)) return;
    if (event.key !== "Enter" || event.shiftKey) return onKey?.(event);
    event.preventDefault();
    if (!event.repeat) onSend(event.ctrlKey || event.metaKey);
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
      {children}
      <button
        class="send"
        aria-label={sendLabel}
        title={sendLabel}
        data-ready={!!value.trim()}
        onClick={() => onSend()}
      >
        {busy ? <i class="spinner" /> : <Icon path={SEND_ICON} />}
      </button>
    </div>
  );
}
