// Runs in the page, as part of every entry of a webpack or Rspack build.
import type { start } from "../../picker/index.ts";

declare const APONTA_PAGE: Parameters<typeof start>[0];

interface DevServerMessage {
  type?: string;
  data?: (string | { message: string; moduleName?: string })[];
}

// An entry may be a worker's.
if (typeof document !== "undefined") {
  const picker = import("../../picker/index.ts").then(({ start }) => start(APONTA_PAGE));

  // The dev server's client posts each build's outcome to its own window.
  addEventListener("message", async ({ source, data }: MessageEvent<DevServerMessage | null>) => {
    if (source !== window || typeof data?.type !== "string") return;
    if (/^webpack(Ok|StillOk|Warnings)$/.test(data.type)) (await picker).buildError(undefined);
    const error = data.type === "webpackErrors" && data.data?.[0];
    if (!error) return;
    (await picker).buildError(typeof error === "string" ? error : `${error.moduleName ?? ""}\n${error.message}`.trim());
  });
}
