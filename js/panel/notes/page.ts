// What the panel asks the page about notes, and what it hears back. Any script in the page can make up the answers.
import { useLayoutEffect } from "preact/hooks";
import type { NotesToPanel, NotesToPicker } from "../../notes-protocol.ts";
import type { KeepNote } from "../../wire.gen.ts";
import { call } from "../daemon.ts";
import { edit } from "../draft.ts";
import { tellPage } from "../page.ts";
import { inOrder } from "../result.ts";
import { state, update } from "../state.ts";
import { within } from "../waiting.ts";

/** A page that does not answer in this time costs the note its pin, and not its words. */
const BOOKMARK_WAIT_MS = 5000;

type Marked = Pick<KeepNote, "bookmark" | "setting">;

const NOWHERE: Marked = { bookmark: { address: "" }, setting: { route: "", width: 0, height: 0 } };

export const fromPage = {
  /** The numbers of this page's notes whose elements are not there. */
  missing: [] as number[],
  /** The number of the pin that was clicked last. */
  clicked: 0,
};

let asked: { serial: number; answer?: Marked } = { serial: 0 };

export async function readBookmark(of: Extract<NotesToPicker, { what: "bookmark" }>["of"], pickId?: string) {
  const mine: typeof asked = (asked = { serial: asked.serial + 1 });
  tellPage({ type: "notes", what: "bookmark", serial: mine.serial, of, pickId });
  await within(BOOKMARK_WAIT_MS, () => mine.answer);
  return mine.answer ?? NOWHERE;
}

export const goTo = (number: number, request?: string) => tellPage({ type: "notes", what: "go-to", number, request });

export function hearNotes(message: NotesToPanel) {
  const { origin, tab } = state;
  if (message.what === "bookmark" && message.serial === asked.serial) {
    asked.answer = { bookmark: message.bookmark, setting: message.setting };
  }
  if (message.what === "missing" && Array.isArray(message.numbers)) fromPage.missing = message.numbers;
  if (message.what === "seen") inOrder(() => call("noteSeen", { ...message.seen, origin, tab }));
  if (message.what === "pin-clicked") {
    fromPage.clicked = message.number;
    edit({ noteList: "open" });
  }
  update();
}

let hasListed = false;

/** Passes on the pins and the notes to look for. A page that has never had any is told nothing, and loads nothing. */
export function usePins() {
  const { pins, revisits } = state.view ?? {};
  useLayoutEffect(() => {
    hasListed ||= !!(pins ?? revisits);
    if (hasListed) tellPage({ type: "notes", what: "list", pins: pins ?? [], revisits: revisits ?? [] });
  }, [pins, revisits, state.greetings]);
}
