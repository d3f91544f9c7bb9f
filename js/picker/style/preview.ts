// Shows a style before it is written. An animation does it, which changes no node and so outlasts the app's renders.
import { cascadeOf } from "../capture/style/cascade.ts";
import { declarationsIn, isCustom } from "../capture/style/declarations.ts";
import { startPreview } from "../selection/previews.ts";
import { classIn, rulesFor } from "./rules.ts";

let shown: { animation: Animation; effect: AnimationEffect | null } | undefined;

const keyOf = (name: string) =>
  isCustom(name)
    ? name
    : name.replace(/^(float|offset)$/, "css-$1").replace(/-(\w)/g, (_, first) => first.toUpperCase());

export function preview(element: Element, css: string, removed: string[]) {
  const declarations = [...withoutClasses(element, removed), ...declarationsIn(css)];
  const keyframe = Object.fromEntries(declarations.map(({ name, value }) => [keyOf(name), value]));
  startPreview([element], () => {
    const animation = element.animate([keyframe, keyframe], { fill: "forwards" });
    shown = { animation, effect: animation.effect };
    return () => {
      animation.cancel();
      shown = undefined;
    };
  });
}

/** The declarations that would take over from those of some classes. */
function withoutClasses(element: Element, removed: string[]): { name: string; value: string }[] {
  if (!removed.length) return [];
  const list = rulesFor(element);
  const { now, matches } = cascadeOf(element, list);
  const kept = matches.filter((match) => !removed.includes(classIn(match, element)));
  const rest = cascadeOf(element, { ...list, rules: kept.flatMap(({ rule }) => rule ?? []) }).now;
  return [...now]
    .filter(([name, { match }]) => !isCustom(name) && !kept.includes(match))
    .map(([name]) => rest.get(name)?.declaration ?? { name, value: "unset" });
}

/** Reads the element as the app styles it. The preview is back before the page can draw. */
export function unpreviewed<T>(read: () => T): T {
  if (shown) shown.animation.effect = null;
  try {
    return read();
  } finally {
    if (shown) shown.animation.effect = shown.effect;
  }
}
