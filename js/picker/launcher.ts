// The round button: what it holds, and where it stands.
import { buttonPlace } from "./choices.ts";
import { t } from "./config.ts";
import { lineage, screenRect, styleOf } from "./dom.ts";
import { browserHit, CONTROL } from "./hit.ts";
import { button, launcher, undoZoom } from "./overlay.ts";
import { shortcut } from "./shortcut.ts";
import { state } from "./state.ts";

export const CORNERS = ["bottom-right", "bottom-left", "top-right", "top-left"] as const;
const RADIUS = 17;
/** From the screen's edges to the button's middle. */
const INSET = 33;
/** Where every corner has a control, as in a drawing app, the button moves this far along an edge. */
const LIFTS = [0, 56, 112];
/** A page that keeps changing is looked at no more often than this. */
const SETTLE_MS = 500;

const POINTER_ICON = "M5 13H4a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2h7a2 2 0 0 1 2 2v1M7 7l7.5 2.8-3.3 1.4-1.4 3.3z";
const MENU_ICON = "M3 5h10M3 11h10M6 3v4m4 2v4";
const CLOCK_ICON = "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2m0 3v3l2 1.5";

type Spot = [corner: string, lift: number];

const SPOTS = LIFTS.flatMap((lift) => CORNERS.map((corner): Spot => [corner, lift]));
let spot = SPOTS[0]!;

/** The code for dragging and for the menu is loaded when the button is first pressed. */
export const settings = () => import("./settings/index.ts");

function iconButton(label: string, outline: string, action: () => void) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  path!.setAttribute("d", outline);
  svg!.append(path!);
  return button({ title: label, ariaLabel: label }, action, svg!);
}

export function fillLauncher(toggle: () => void, menu: () => void, history: () => void) {
  launcher.append(
    iconButton(t("picker.pick", shortcut().label), POINTER_ICON, toggle),
    iconButton(t("picker.menu"), MENU_ICON, menu),
    iconButton(t("picker.history"), CLOCK_ICON, history),
  );
  showLauncher();
  if (navigator.webdriver) return;
  placeLauncher();
  for (const type of ["resize", "scroll"]) visualViewport!.addEventListener(type, showLauncher);
  for (const type of ["resize", "storage"]) addEventListener(type, placeLater);
}

function middleOf([corner, lift]: Spot) {
  const { left, top, right, bottom } = screenRect();
  return {
    x: corner.endsWith("left") ? left + INSET : right - INSET,
    y: corner.startsWith("top") ? top + INSET + lift : bottom - INSET - lift,
  };
}

/** A frame from another origin may be a control too, such as a chat's bubble. */
function isControl(element: Element | undefined) {
  if (!element) return false;
  const looksLikeOne = element.localName === "iframe" || styleOf(element).cursor === "pointer";
  return looksLikeOne || lineage(element).some((node) => node.matches(CONTROL));
}

function isFree(candidate: Spot) {
  const { x, y } = middleOf(candidate);
  const steps = [-RADIUS, 0, RADIUS];
  return !steps.some((across) => steps.some((down) => isControl(browserHit(document, x + across, y + down))));
}

/** Controls come late and with each navigation. Only the first change of a burst is heard. */
const watcher = new MutationObserver(placeLater);
let timer: number | undefined;

function placeLater() {
  watcher.disconnect();
  timer ??= window.setTimeout(placeLauncher, SETTLE_MS);
}

/** The button leaves a spot only when it covers a control there, and never from under the pointer. */
export function placeLauncher() {
  timer = undefined;
  const chosen = SPOTS.find(([corner]) => corner === buttonPlace());
  const mayMove = buttonPlace() === "auto" && !launcher.matches(":hover");
  spot = chosen ?? ((mayMove && [spot, ...SPOTS].find(isFree)) || spot);
  undoZoom();
  showLauncher();
  watcher.observe(document, { subtree: true, childList: true, attributes: true });
}

/** A hidden button shows while picking is on, so that its menu can bring it back. */
export function showLauncher() {
  const { x, y } = middleOf(spot);
  const isLeft = spot[0].endsWith("left");
  launcher.hidden = (navigator.webdriver || buttonPlace() === "false") && state.aiming !== "on";
  launcher.firstElementChild!.ariaPressed = String(state.aiming === "on");
  launcher.style.cssText = `top:${y - RADIUS}px;left:${isLeft ? x - RADIUS : x + RADIUS}px`;
  launcher.classList.toggle("left", isLeft);
  launcher.classList.toggle("faint", state.aiming === "held");
}
