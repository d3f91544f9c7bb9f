// Runs in the page, loaded by Vite's own client.
import type { ViteHotContext } from "vite/types/hot.js";
import { start } from "../../picker/index.ts";

export function connect(config: Parameters<typeof start>[0], hot: ViteHotContext | undefined): void {
  start(config);
  hot?.on("aponta:panel", (panel) => start({ ...config, panel }));
  // The daemon may have answered since this page's config was written.
  hot?.send("aponta:hello");
}
