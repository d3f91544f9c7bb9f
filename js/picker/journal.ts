// Notes the page's errors and what its dev server does, in order. `capture/log.ts` makes sense of them later.
// It imports nothing, because each host runs `openJournal` ahead of the picker, which may load late.

/** An error in a render loop comes by the hundred. */
const MAX_UNREAD = 100;
const OPENED = Symbol.for("aponta.journal");

export type Entry =
  | { type: "logged"; values: unknown[] }
  /** A build failed, or with no message passed. `file` is absolute, or from the dev server's working folder. */
  | { type: "build"; message?: string; file?: string; line?: number }
  /** One of the build's files was saved, or with no `file` some file was created. */
  | { type: "saved"; file?: string }
  /** An update is on its way. `modules` are those that it runs again, if the dev server names them. */
  | { type: "updating"; modules?: string[] }
  /** The page is about to be replaced. */
  | { type: "reloading" }
  /** No update is on its way any more. `began` is set if one was applied. */
  | { type: "updated"; began?: number };

export type Dated = Entry & { at: number };

interface Journal {
  unread: Dated[];
  onEntry?(): void;
}

type Home = Window & { [OPENED]?: Journal };

export const openJournal = () => ((window as Home)[OPENED] ??= newJournal());

export const journal = () => (window as Home)[OPENED]!;

export function note(entry: Entry) {
  const { unread, onEntry } = journal();
  if (entry.type !== "logged" || unread.length < MAX_UNREAD) unread.push({ ...entry, at: Date.now() });
  onEntry?.();
}

function newJournal(): Journal {
  const logged = (...values: unknown[]) => note({ type: "logged", values });
  const original = console.error;
  console.error = (...values) => {
    logged(...values);
    original.apply(console, values);
  };
  // A script that fails to load says so only on its own element.
  addEventListener("error", (event) => logged(event.error ?? event.message ?? event.target), true);
  addEventListener("unhandledrejection", (event) => logged(event.reason));
  return { unread: [] };
}
