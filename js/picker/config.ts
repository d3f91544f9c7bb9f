import phrases from "../../internal/text/catalogue/picker.json";
import { langOf, translator } from "../text.ts";
import type { Lang } from "../wire.gen.ts";

export interface Config {
  /** The panel's URL. It may come later, through `setPanel`. */
  panel?: string;
  lang?: Lang;
  /** The keys that turn picking on and off, such as "Ctrl+Shift+E". */
  shortcut?: string;
  /** The project root and the dev server's working folder, both absolute, for frameworks that record file names. */
  root?: string;
  cwd?: string;
  /** `appDir` is the app's folder from the project root, and `distDir` the absolute folder of Next's output. */
  next?: { basePath: string; appDir: string; distDir?: string };
  /** The absolute folder that Vite serves, and the path that it serves it at. */
  vite?: { root: string; base: string };
}

/** A page has one picker, so it has one configuration; `start` fills it in. */
export const config: Config = {};

export const lang = (): Lang => config.lang ?? langOf(navigator.language);

export const t = (key: keyof typeof phrases, ...args: (string | number)[]) => translator(phrases, lang())(key, ...args);
