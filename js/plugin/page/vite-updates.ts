// Notes Vite's updates and build errors in the page's journal.
import type { ViteHotContext } from "vite/types/hot.js";
import { note } from "../../picker/journal.ts";

export function followVite(hot: ViteHotContext) {
  let began = 0;
  hot.on("vite:error", ({ err: { message, frame = "", id, loc } }) =>
    note({ type: "build", message: `${message}\n${frame}`, file: loc?.file ?? id, line: loc?.line }),
  );
  hot.on("aponta:saved", ({ file }) => note({ type: "saved", file }));
  hot.on("vite:beforeUpdate", ({ updates }) => {
    began = Date.now();
    note({ type: "updating", modules: updates.map(({ acceptedPath }) => acceptedPath) });
  });
  hot.on("vite:afterUpdate", () => note({ type: "updated", began }));
  // A changed HTML file reloads only its own page.
  hot.on("vite:beforeFullReload", ({ path }) => path?.endsWith(".html") || note({ type: "updating" }));
}
