// The entry for servers with no plugin: a classic script, served by the daemon beside its panel.
import { start } from "./index.ts";
import { openJournal } from "./journal.ts";
import { openTab } from "./tab.ts";

const script = document.currentScript as HTMLScriptElement;
const { lang, shortcut, modifier, button } = script.dataset;
openTab();
openJournal();
start({
  panel: new URL("/panel", script.src).href,
  lang: lang === "pt" || lang === "en" ? lang : undefined,
  shortcut,
  modifier,
  button,
});
