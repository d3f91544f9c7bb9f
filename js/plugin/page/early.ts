// Runs with Vite's client, ahead of the app. The picker comes several round trips later.
import { thisTab } from "../../picker/tab.ts";

// Workers load Vite's client too.
if (globalThis.document) thisTab();
