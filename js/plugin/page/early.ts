// Runs at the end of Vite's client, ahead of the app. The picker comes several round trips later, and would miss the
// errors of an app that never starts.
import type { ViteHotContext } from "vite/types/hot.js";
import { openJournal } from "../../picker/journal.ts";
import { openTab } from "../../picker/tab.ts";
import { followVite } from "./vite-updates.ts";

/** The client's own function, which is in scope there. */
declare const createHotContext: ((owner: string) => ViteHotContext) | undefined;

// Workers load Vite's client too.
if (globalThis.document) {
  openTab();
  openJournal();
  if (typeof createHotContext === "function") followVite(createHotContext("aponta:early"));
}
