// Names the tab, so that its draft finds it again after a reload, and catches the keys typed while the panel is away.
// It imports nothing, because each host runs `openTab` ahead of the picker, which may load late.

/** The panel is back long before this, unless aponta has been stopped. */
const CATCH_MS = 10_000;
const OPENED = Symbol.for("aponta.tab");

interface Tab {
  id: string;
  /** The page was reloaded while the panel had the keys, so the user may be typing on. */
  resuming: boolean;
  /** The keys caught and not yet passed on, with "\b" for a backspace. */
  keys: string;
  /** The picker sets these two once it has started. */
  panelHasKeys?(): boolean;
  onKeys?(): void;
}

type Home = Window & { [OPENED]?: Tab };

export const openTab = () => ((window as Home)[OPENED] ??= newTab());

export const thisTab = () => (window as Home)[OPENED]!;

/**
 * The name is in storage only between two pages of the tab. A duplicated tab gets a copy of the storage, and must not
 * get the name with it.
 */
function swapStored(next = ""): string {
  // A frame shares its page's storage.
  const key = `aponta:tab${window === top ? "" : location.pathname}`;
  try {
    const stored = sessionStorage[key] ?? "";
    if (next) sessionStorage[key] = next;
    else delete sessionStorage[key];
    return stored;
  } catch {
    return "";
  }
}

function newTab(): Tab {
  const [id, wasTyping] = swapStored().split(" ");
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const resuming = !!wasTyping && navigation?.type === "reload";
  const tab: Tab = { id: id || Math.random().toString(36).slice(2), resuming, keys: resuming ? takeBackKeys() : "" };
  addEventListener("pagehide", () => swapStored(tab.resuming || tab.panelHasKeys?.() ? `${tab.id} 1` : tab.id));
  addEventListener("pageshow", () => swapStored());
  if (resuming) {
    const stop = () => (tab.resuming = false);
    setTimeout(stop, CATCH_MS);
    addEventListener("pointerdown", stop, true);
    addEventListener("keydown", (event) => catchKey(tab, event), true);
  }
  return tab;
}

/** A field that the HTML itself focuses takes keys before any script has run. */
function takeBackKeys() {
  const field = document.querySelector<HTMLInputElement>(":is(input:not([type=password]),textarea)[autofocus]:focus");
  const keys = field && !field.defaultValue ? field.value : "";
  if (keys) field!.value = "";
  return keys;
}

function catchKey(tab: Tab, event: KeyboardEvent) {
  if (event.key === "Escape") tab.resuming = false;
  // AltGr, which types letters, reports itself as Ctrl+Alt.
  const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
  if (!tab.resuming || isShortcut || !/^(.|Backspace|Enter)$/u.test(event.key)) return;
  event.stopImmediatePropagation();
  event.preventDefault();
  tab.keys += { Backspace: "\b", Enter: "" }[event.key] ?? event.key;
  tab.onKeys?.();
}
