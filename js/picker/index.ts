import { hear, showHistory, showMenu, toggleAiming } from "./actions.ts";
import { stored } from "./choices.ts";
import { type Config, config, projects } from "./config.ts";
import { sendKeys, sendPageState, turnTo, watchPanel } from "./frame.ts";
import { watchWindow } from "./input.ts";
import { fillLauncher } from "./launcher.ts";
import { host, mount, wake } from "./overlay.ts";
import { watchPageState } from "./page-state.ts";
import { watchRecent } from "./recent.ts";
import { state } from "./state.ts";
import { thisTab } from "./tab.ts";

export type { Config };

export interface Picker {
  /** Says where a project's panel is. The panel in use loads again only if its URL is new. */
  setPanel(url: string | undefined, project: Config): void;
}

const RUNNING = Symbol.for("aponta.picker");
type Home = Window & { [RUNNING]?: Picker };

/** Starts the page's picker, or tells the running one of a further project or a new panel. */
export function start(options: Config = {}) {
  const picker = ((window as Home)[RUNNING] ??= outerPicker() ?? create(options));
  picker.setPanel(options.panel, options);
}

function setPanel(url: string | undefined, given: Config = {}) {
  const project = projects.get(given.id) ?? given;
  project.panel = url ?? project.panel;
  projects.set(project.id, project);
  // A project that starts late must not take over a selection that is another's.
  const resumes = !state.selected.length && (project.id ?? "") === stored("sessionStorage", "project");
  if (project.id === config.id || resumes) turnTo(project);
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
  mount();
  fillLauncher(toggleAiming, showMenu, showHistory);
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", show);
  else show();
  return { setPanel };
}

/** The app's own browser tests find nothing of ours in the page, unless something has been picked in their tab. */
function show() {
  if (!navigator.webdriver || stored("sessionStorage", "1")) wake();
}
