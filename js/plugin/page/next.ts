// Runs in a Next page, before hydration.
import type { start } from "../../picker/index.ts";
import { openJournal } from "../../picker/journal.ts";
import { openTab } from "../../picker/tab.ts";
import { followNext } from "./next-updates.ts";

export interface NextPage {
  picker: Parameters<typeof start>[0];
  /** The path of the dev server's hot-update socket. */
  updates: string;
}

const page: NextPage = JSON.parse(process.env.APONTA_PAGE!);

const { picker, updates } = page;
picker!.next!.distDir = process.env.__NEXT_DIST_DIR;

// The picker comes later, and would miss the errors of the first render.
openTab();
openJournal();
followNext(updates);
void import("../../picker/index.ts").then(({ start }) => start(picker));
