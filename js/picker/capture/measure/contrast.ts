// Finds text with less contrast than WCAG AA asks for. Where its ground cannot be known, it says nothing.
import { drawnParentOf, HOST, rectOf, styleOf } from "../../dom.ts";
import { CONTROL } from "../../hit.ts";
import { hasDarkCanvas } from "../scheme.ts";
import { hash } from "../traits.ts";
import { type Colour, colourOf, contrastOf, hexOf, over } from "./colour.ts";
import type { Found } from "./found.ts";

const WHITE: Colour = [255, 255, 255, 1];
/** What Chromium paints under a dark page with no background. */
const DARK: Colour = [18, 18, 18, 1];
const LARGE_PX = { regular: 24, bold: 18.66 };

export function lowContrast(holder: Element): Found | undefined {
  // WCAG excuses a disabled control, and the pointer changes colours for a moment.
  if (holder.closest(":disabled,[aria-disabled=true],svg") || holder.closest(CONTROL)?.matches(":hover")) return;
  const style = styleOf(holder);
  const ink = colourOf(style.webkitTextFillColor || style.color);
  const layers = layersOf(holder);
  if (!ink[3] || style.textShadow !== "none" || !layers) return;
  const ground = paint(layers);
  const text = paint(layers, ink);
  const isLarge = parseFloat(style.fontSize) >= LARGE_PX[Number(style.fontWeight) >= 700 ? "bold" : "regular"];
  const needed = isLarge ? 3 : 4.5;
  const amount = contrastOf(text, ground);
  if (amount >= needed || hasStrangerBehind(holder)) return;
  const colours = [hexOf(text), hexOf(ground)];
  return { kind: "contrast", node: holder, id: hash(colours.join()), amount, needed, colours };
}

interface Layer {
  background: Colour;
  opacity: number;
}

/** From the root to the holder. There are none if an image or an effect shows through. */
function layersOf(holder: Element): Layer[] | undefined {
  const layers: Layer[] = [];
  let isOpaque = false;
  for (let node: Element | undefined = holder; node; node = drawnParentOf(node)) {
    const { backgroundColor, backgroundImage, opacity, filter, mixBlendMode } = styleOf(node);
    if ((!isOpaque && backgroundImage !== "none") || filter !== "none" || mixBlendMode !== "normal") return;
    const layer = { background: colourOf(backgroundColor), opacity: Number(opacity) };
    layers.unshift(layer);
    isOpaque ||= layer.background[3] === 1;
  }
  return layers;
}

function paint([layer, ...inner]: Layer[], ink?: Colour, under = hasDarkCanvas() ? DARK : WHITE): Colour {
  if (!layer) return ink ? over(ink, under) : under;
  const [red, green, blue] = paint(inner, ink, over(layer.background, under));
  return over([red, green, blue, layer.opacity], under);
}

/** Something other than its ancestors may be the text's ground, such as a photograph or a tab's sliding marker. */
function hasStrangerBehind(holder: Element): boolean {
  const { x, y, width, height } = holder.getBoundingClientRect();
  for (const node of holder.ownerDocument.elementsFromPoint(x + width / 2, y + height / 2)) {
    if (node.localName === HOST || (node !== holder && holder.contains(node))) continue;
    const { backgroundColor, backgroundImage } = styleOf(node);
    const alpha = colourOf(backgroundColor)[3];
    if (node.contains(holder) && alpha === 1) return false;
    const paints = alpha > 0 || backgroundImage !== "none" || node.matches("img,video,canvas,svg");
    if (!node.contains(holder) && paints && rectOf(node).width) return true;
  }
  return false;
}
