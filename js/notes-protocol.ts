// What the panel and the picker tell each other about notes. The page learns numbers and elements, and never words.
import type { Bookmark, NoteSeen, Pin, Revisit, Setting } from "./wire.gen.ts";

export type NotesToPicker = { type: "notes" } & (
  | {
      /** The pins to show and the sent notes to look for. One that is no longer listed is dropped. */
      what: "list";
      pins: Pin[];
      revisits: Revisit[];
    }
  /** Asks for a bookmark of the selection, of the elements that are kept under `pickId`, or of the page alone. */
  | { what: "bookmark"; serial: number; of: "selection" | "kept" | "page"; pickId?: string }
  /** The box has become a note, and picking goes on. */
  | { what: "kept"; number: number }
  /** Show a note's elements, on whichever page they are. `request` is set for a note that has been sent. */
  | { what: "go-to"; number: number; request?: string }
);

export type NotesToPanel = { type: "notes" } & (
  | { what: "bookmark"; serial: number; bookmark: Bookmark; setting: Setting }
  /** The numbers of this page's notes that have no element in it now. Sent whenever they change. */
  | { what: "missing"; numbers: number[] }
  | { what: "pin-clicked"; number: number }
  | { what: "seen"; seen: Omit<NoteSeen, "origin" | "tab"> }
);
