import { type Config, config } from "./config.ts";
import { sendKeys, sendPageState, setPanel, watchPanel } from "./frame.ts";
import { watchWindow } from "./input.ts";
import { host, mount } from "./overlay.ts";
import { watchPageState } from "./page-state.ts";
import { watchRecent } from "./recent.ts";
import { hear, showHistory, state, toggleAiming } from "./session.ts";
import { shortcut } from "./shortcut.ts";
import { thisTab } from "./tab.ts";

export type { Config };

export interface Picker {
  /** Points the picker at the panel, which loads again only if the URL is new. */
  setPanel(url: string): void;
}

const RUNNING = Symbol.for("aponta.picker");
type Home = Window & { [RUNNING]?: Picker };

/** Starts the page's picker, or returns the one that is running. */
export function start(options: Config = {}): Picker {
  const picker = ((window as Home)[RUNNING] ??= outerPicker() ?? create(options));
  if (options.panel) picker.setPanel(options.panel);
  return picker;
}

/** A picker also serves the same-origin frames in its page, so they need none of their own. */
function outerPicker(): Picker | undefined {
  return window.frameElement ? (parent as Home)[RUNNING] : undefined;
}

function create(options: Config): Picker {
  Object.assign(config, options, { panel: undefined });
  thisTab().onKeys = sendKeys;
  thisTab().panelHasKeys = () => state.phase === "composing" || document.activeElement === host;
  watchPageState(sendPageState);
  watchPanel(hear);
  watchWindow(window);
  watchRecent();
  const show = () => mount(shortcut().label, toggleAiming, showHistory);
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", show);
  else show();
  return { setPanel };
}
