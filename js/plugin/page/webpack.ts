// Runs in the page, as part of every entry of a webpack or Rspack build.
import type { start } from "../../picker/index.ts";
import { note, openJournal } from "../../picker/journal.ts";
import { openTab } from "../../picker/tab.ts";

declare const APONTA_PAGE: Parameters<typeof start>[0];

interface DevServerMessage {
  type?: string;
  data?: (string | { message: string; moduleName?: string })[];
}

/** When the build that is under way was announced. */
let began: number | undefined;

function hear({ type, data }: DevServerMessage) {
  if (type === "webpackInvalid") {
    began = Date.now();
    return note({ type: "updating" });
  }
  if (!/^webpack(Ok|StillOk|Warnings|Errors)$/.test(String(type))) return;
  const error = type === "webpackErrors" ? data?.[0] : undefined;
  note({ type: "build", message: typeof error === "object" ? `${error.moduleName ?? ""}\n${error.message}` : error });
  note({ type: "updated", began: type === "webpackStillOk" || error ? undefined : began });
  began = undefined;
}

// An entry may be a worker's.
if (typeof document !== "undefined") {
  openTab();
  openJournal();
  void import("../../picker/index.ts").then(({ start }) => start(APONTA_PAGE));
  // The dev server's client posts each build's progress to its own window.
  addEventListener("message", ({ source, data }) => source === window && data && hear(data));
}
