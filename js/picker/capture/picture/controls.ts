// Copies form controls. What a field holds is never drawn, and neither is any other value in its place.
import { HIDDEN } from "../mask.ts";
import type { Copy } from "./copy.ts";
import { isWebKit } from "./engine.ts";
import { embedFontsOrSaySo } from "./fonts.ts";
import { leaveOut } from "./media.ts";
import { noteNativeControl } from "./plain.ts";
import type { Scene } from "./scene.ts";
import { BACKGROUND, BORDER, changedCss, cssOf, defaultsOf, SURFACE, TYPE, usedScheme } from "./styles.ts";

export const CONTROL = "input,textarea,select,button,progress,meter";

/** Any picture of these shows some value. */
const VALUE_IS_LOOK = /^(checkbox|radio|range|color)$/;
const MASK_HEIGHT = 13;
const PLACEHOLDER_OPACITY = 0.35;
const CAPTIONED = /^(button|submit|reset)$/;
const GAUGE_ATTRIBUTES = ["value", "min", "max", "low", "high", "optimum"];
const FIELD_STYLES = [...TYPE, "text-align", "text-indent", "text-overflow", "line-height", "resize"];

/** Makes `node`, which has its box, look like the control. */
export function dressControl(scene: Scene, node: Copy, control: HTMLInputElement, style: CSSStyleDeclaration) {
  if (VALUE_IS_LOOK.test(control.type)) return maskWhole(scene, node, control, style);
  const isGauge = control.matches("progress,meter");
  // A gauge with a look of its own is styled through parts that a script cannot read.
  if (isGauge && style.appearance === "none") return leaveOut(scene, node);
  node.tag = control.localName;
  if (control.matches(":disabled")) node.attributes.disabled = "";
  if (node.tag === "input") node.attributes.type = CAPTIONED.test(control.type) ? control.type : "text";
  if (control.size > 1 || control.multiple) node.attributes.size = "2";
  const scheme = style.appearance === "none" ? "light" : usedScheme(style);
  const defaults = defaultsOf(node.tag, node.attributes, scheme);
  node.css += changedCss(style, SURFACE, defaults);
  const isNative = style.appearance !== "none" && !changedCss(style, BORDER, defaults);
  if (isNative && isSeen(control)) noteNativeControl(scene);
  node.css += `${cssOf(style, ["appearance", "accent-color"])}color-scheme:${scheme};`;
  if (isGauge) copyAttributes(node, control, GAUGE_ATTRIBUTES);
  else if (node.tag !== "button") fill(scene, node, control, style);
}

function copyAttributes(node: Copy, element: Element, names: string[]) {
  for (const name of names.filter((one) => element.hasAttribute(one)))
    node.attributes[name] = element.getAttribute(name)!;
}

function fill(scene: Scene, node: Copy, field: HTMLInputElement, style: CSSStyleDeclaration) {
  node.css += `display:block;${cssOf(style, FIELD_STYLES)}`;
  const isCaptioned = CAPTIONED.test(field.type);
  if (isCaptioned && !field.hasAttribute("value")) return;
  // An empty date or file field shows words of the browser's own, which a text field cannot.
  const isMasked = !isCaptioned && (!!field.value || /^(select|date|time|month|week|file)/.test(field.type));
  const words = isMasked ? HIDDEN : scene.mask.text(isCaptioned ? field.value : field.placeholder);
  if (!isMasked && !isCaptioned) {
    const placeholder = getComputedStyle(field, "::placeholder");
    // WebKit answers with the field's own style, in which the words would pass for a value.
    const opacity = isWebKit ? PLACEHOLDER_OPACITY : Number(placeholder.opacity);
    const ink = `color-mix(in srgb,${placeholder.color} ${opacity * 100}%,#0000)`;
    node.css += `${cssOf(placeholder, ["font-style", "font-weight", "font-size"])}-webkit-text-fill-color:${ink};`;
    // A password field shows its placeholder as words.
    node.css += "-webkit-text-security:none;";
  }
  if (isMasked && isSeen(field)) scene.caveats.add("masked");
  if (words && !isMasked) embedFontsOrSaySo(scene, field, style);
  if (node.tag === "input") node.attributes.value = words;
  else node.children = [node.tag === "select" ? { tag: "option", css: "", children: [words], attributes: {} } : words];
}

/** Libraries often keep an unseen input behind the control that they draw. */
const isSeen = (control: HTMLElement) =>
  control.checkVisibility({ checkOpacity: true, checkVisibilityCSS: true }) && control.offsetWidth > 1;

/** Others leave it in view over that control, with nothing to paint. */
function paintsNothing(control: HTMLInputElement, style: CSSStyleDeclaration): boolean {
  const hasPseudo = ["::before", "::after"].some((name) => getComputedStyle(control, name).content !== "none");
  const isToggle = /checkbox|radio/.test(control.type);
  return isToggle && style.appearance === "none" && !hasPseudo && !changedCss(style, [...BACKGROUND, ...BORDER]);
}

function maskWhole(scene: Scene, node: Copy, control: HTMLInputElement, style: CSSStyleDeclaration) {
  if (!isSeen(control) || paintsNothing(control, style)) return;
  scene.caveats.add("masked");
  const size = Math.min(MASK_HEIGHT, control.offsetWidth * 0.7);
  // On a thin track, the dots would look like a slider's thumb.
  const spread = Math.max(0, (MASK_HEIGHT - control.offsetHeight) / 2);
  node.css += `${cssOf(style, ["outline", "outline-offset"])}display:grid;grid-template:none;place-content:center;`;
  node.css += `padding:0;border-radius:3px;background:#777;box-shadow:0 0 0 ${spread}px #777;`;
  node.css += `color:#fff;font:${size}px/1 Arial,sans-serif;`;
  node.children = [HIDDEN];
}
