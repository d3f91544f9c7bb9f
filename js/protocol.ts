// What the picker, in the app's page, and the panel, in the daemon's frame, tell each other by postMessage.
// Any script in the page can pose as the picker, so nothing it says may send, undo, open an editor or fill
// the request box, and the panel says nothing about conversations or code.
import type { LookToPanel, LookToPicker } from "./look-protocol.ts";
import type { NotesToPanel, NotesToPicker } from "./notes-protocol.ts";
import type { StyleToPanel, StyleToPicker } from "./style-protocol.ts";
import type { Capture, Caveat, Check, Checked, PageState, Selection, ShownText } from "./wire.gen.ts";

export type ToPanel =
  | StyleToPanel
  | NotesToPanel
  | LookToPanel
  /**
   * Sent on each load of the frame. Its origin is the page's; the panel answers "ready". `tab` names the browser's tab,
   * and `resuming` says that it was reloaded while the panel had the keys.
   */
  | { type: "hello"; tab: string; resuming: boolean }
  /** Keys that reached the page during a reload. The panel shows them apart, and only the user can take them in. */
  | { type: "keys"; keys: string }
  /** An element was clicked, `again` if it was the last one too: show the box and focus it. The selection follows. */
  | { type: "compose"; again: boolean }
  /** Replaces the selection. `serial` grows with each one, so that a late picture finds its own. */
  | { type: "selection"; serial: number; selection: Selection }
  /** A PNG in base64 that follows each selection, with no `data` if no true picture could be drawn. */
  | { type: "picture"; serial: number; kind: "before"; data?: string; caveats?: Caveat[] }
  /** The same in answer to a capture, with that one's `serial`. */
  | { type: "captured"; serial: number; data?: string; caveats?: Caveat[] }
  /** The selected element was double-clicked, which asks for the Text tab. */
  | { type: "retype" }
  /** Answers "read-text", with its `serial`. `texts` are all of the element's; there is no `shown` if it has none. */
  | { type: "text"; serial: number; texts: string[]; shown?: ShownText; more?: boolean }
  /** What the page shows of a direct edit. Sent again if that changes. */
  | ({ type: "checked" } & Omit<Checked, "origin" | "tab">)
  /** Sent whenever it changes. */
  | { type: "page"; state: PageState }
  /** The user asked for the history, or closed the panel from the page. */
  | { type: "history" | "close" };

export type Shot = Extract<ToPanel, { type: "picture" }>;

/**
 * "composing" is modal and beside the element. The others are not modal: "hidden" shows nothing,
 * and the rest show a request's card, the history, or in "tray" only the notes and the agent's looks.
 */
export type Phase = "hidden" | "composing" | "tray" | "working" | "needs-you" | "ended" | "history";

export type Step = "parent" | "child" | "previous" | "next";

export type ToPicker =
  | StyleToPicker
  | NotesToPicker
  | LookToPicker
  | { type: "ready" }
  /** No field takes up the typing after this reload, so the keys are the app's. */
  | { type: "not-resumed" }
  | { type: "layout"; phase: Phase; width: number; height: number }
  /** The user has begun to type, or has paused for a second. */
  | { type: "typing"; on: boolean }
  /** Outline the other instances of the selected element too, or stop. */
  | { type: "outline"; all: boolean }
  /** The user has done with picking, in the panel. */
  | { type: "stop-picking" }
  /** Select a relative of the selected element instead. */
  | { type: "walk"; to: Step }
  /** Keep the present selection under the pick's id, across reloads too; sent as a request is. */
  | { type: "keep"; id: string }
  /** Describe one of the selected element's texts: that at `index`, else that under the pointer, else that at `last`. */
  | { type: "read-text"; serial: number; index?: number; last?: number }
  /** Show these words in the text that was last described, and in those of its `sharing` holders that equal it. */
  | { type: "preview-text"; words: string; sharing: number[] }
  /** Take back the text or the style that is being previewed. */
  | { type: "end-preview" }
  /** What is previewed was written, no earlier than `at`. It stays until the page has updated, so that nothing flickers. */
  | { type: "written"; at: number }
  /** The direct edits to look for in kept selections. One that is no longer listed is called off. */
  | { type: "checks"; checks: Check[] }
  /** The kept selections to find again and draw. One that is no longer listed is called off. */
  | { type: "captures"; captures: Capture[] };
