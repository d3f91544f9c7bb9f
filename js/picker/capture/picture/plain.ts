// What Firefox and WebKit paint on the screen and not in an SVG image. The picture has it plainer, and says so.
import { isGecko, isWebKit } from "./engine.ts";
import type { Scene } from "./scene.ts";
import { isClear } from "./styles.ts";

/** As computed styles write one. */
const COLOUR = /\b(rgba?|color|(ok)?l(ab|ch))\([^()]*\)/g;

/** Neither blurs what lies behind a box. */
export function noteBackdropFilter(scene: Scene, style: CSSStyleDeclaration) {
  const isFiltered = !/^(none)?$/.test(style.getPropertyValue("backdrop-filter"));
  if (isFiltered && (isGecko || isWebKit)) scene.caveats.add("plain");
}

/** Firefox draws its own controls in an older style. */
export function noteNativeControl(scene: Scene) {
  if (isGecko) scene.caveats.add("plain");
}

/** Firefox draws nothing of a background that is clipped to its text, so the text takes the first of its colours. */
export function flatInkOf({ backgroundClip, backgroundImage, backgroundColor }: CSSStyleDeclaration) {
  if (!isGecko || !backgroundClip.includes("text")) return;
  const colours = [...(backgroundImage.match(COLOUR) ?? []), backgroundColor];
  return colours.find((colour) => !isClear(colour)) ?? "#888";
}
