// Keeps a menu that is open only under the pointer on screen while a request is typed.
import { focused, lineage, styleOf } from "./dom.ts";

const SHOWING = ["display", "visibility", "opacity", "transform", "translate", "scale", "max-height", "clip-path"];
/** Some menus are parked off screen or squashed instead. */
const PLACING = ["top", "left", "height"];

/** The `style` attribute that each pinned element had. */
export const ownStyles = new Map<Element, string | null>();
let undo: (() => void)[] = [];

/** What had the pointer and the focus when the request box opened. */
export interface Look {
  /** Their ancestors had it too. */
  hovered: Element[];
  focused?: Element;
  focusVisible?: boolean;
  outline?: string;
}

export let look: Look | undefined;

function lookAround(element: Element): Look {
  const hovered = [...document.querySelectorAll(":hover"), ...(element.matches(":hover") ? [element] : [])];
  const active = focused();
  if (!active?.matches(":focus")) return { hovered };
  return { hovered, focused: active, focusVisible: active.matches(":focus-visible"), outline: styleOf(active).outline };
}

export const onThaw = (step: () => void) => void undo.push(step);

/** Fixes the styles by which `:hover` may be showing the element and its ancestors. */
export function pin(element: Element) {
  look ??= lookAround(element);
  const pins = (lineage(element) as HTMLElement[])
    .filter((node) => node.localName !== "body" && node.style && !ownStyles.has(node) && node.matches(":hover"))
    .map((node) => {
      const computed = styleOf(node);
      const names = computed.position === "absolute" ? [...SHOWING, ...PLACING] : SHOWING;
      return { node, values: names.map((name) => [name, computed.getPropertyValue(name)] as const) };
    });
  for (const { node, values } of pins) {
    ownStyles.set(node, node.getAttribute("style"));
    for (const [name, value] of values) override(node.style, name, value);
  }
}

function override(style: CSSStyleDeclaration, name: string, value: string) {
  const old = style.getPropertyValue(name);
  if (style.getPropertyPriority(name)) return;
  style.setProperty(name, value, "important");
  // If the app has set the property since, its value stands.
  undo.push(() => style.getPropertyPriority(name) && style.setProperty(name, old));
}

/** Keeps from the app, until `thaw`, the news that the pointer has left one of its elements. */
export function postpone(event: Event) {
  const target = event.composedPath()[0]!;
  undo.push(() => target.dispatchEvent(new PointerEvent(event.type, { bubbles: event.bubbles, pointerType: "mouse" })));
}

export function thaw() {
  const steps = undo;
  undo = [];
  look = undefined;
  for (const step of steps) step();
  for (const [node, own] of ownStyles) if (own === null && !node.getAttribute("style")) node.removeAttribute("style");
  ownStyles.clear();
}
