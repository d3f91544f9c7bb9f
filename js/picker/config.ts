import phrases from "../../internal/text/catalogue/picker.json";
import { langOf, translator } from "../text.ts";
import type { Lang } from "../wire.gen.ts";

export interface Config {
  /** The mark that this project's stamps carry. A script tag has none. */
  id?: string;
  /** The panel's URL. It may come later, through `setPanel`. */
  panel?: string;
  lang?: Lang;
  /** The keys that turn picking on and off, such as "Ctrl+Shift+E". */
  shortcut?: string;
  /** The key to hold for picking, and the round button's corner. */
  modifier?: string | false;
  button?: string | false;
  /** The project root and the dev server's working folder, both absolute, for frameworks that record file names. */
  root?: string;
  cwd?: string;
  /** `appDir` is the app's folder from the project root, and `distDir` the absolute folder of Next's output. */
  next?: { basePath: string; appDir: string; distDir?: string };
  /** The absolute folder that Vite serves, and the path that it serves it at. */
  vite?: { root: string; base: string };
}

/** A page has one picker, with the options of the first project to start it and the folders of the one in use. */
export const config: Config = {};

/** Every project that has started the picker in this page, by its id. A page of micro-frontends has several. */
export const projects = new Map<string | undefined, Config>();

export const lang = (): Lang => config.lang ?? langOf(navigator.language);

export const t = (key: keyof typeof phrases, ...args: (string | number)[]) => translator(phrases, lang())(key, ...args);
