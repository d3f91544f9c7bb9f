// Copies a text node line by line, each at the place where it was measured, so that no font can make it wrap anew.
import { intersection } from "../visible.ts";
import { type Copy, copy } from "./copy.ts";
import { embedFonts, inkOf } from "./fonts.ts";
import { isUpright, localBox, pinned } from "./geometry.ts";
import { type Run, runsOf } from "./runs.ts";
import type { Parent, Scene } from "./scene.ts";
import { cssOf, isClear, TYPE } from "./styles.ts";

const CENTRED = "display:flex;align-items:center;justify-content:center;";
/** A space that fills its box, so that an underline has no gap. */
const SPACE = "word-spacing:100px;overflow-x:clip;";
const CUT = "overflow-x:clip;text-overflow:ellipsis;";
/** An ellipsis spares the first character of a line. Before a run from the middle of one, this is that character. */
const NOTHING = "\u200b";

/** `element` is the one whose child the text is, and `style` is that element's. */
export function copyText(scene: Scene, text: Text, element: Element, style: CSSStyleDeclaration, parent: Parent) {
  if (!parent.decoration && !text.data.trim()) return [];
  const runs = runsOf(scene, text, !!(element as HTMLElement).isContentEditable, style.textAlign === "justify");
  if (!runs.length || style.visibility !== "visible") return [];
  const type = cssOf(style, TYPE) + parent.decoration + flatInkCss(scene, style, parent);
  const hasFont = embedFonts(scene, element, style);
  return runs.flatMap((run, index): Copy[] => {
    if (!parent.decoration && !run.words.trim()) return [];
    scene.count();
    if (run.masked) scene.caveats.add("masked");
    const { rect, words, css } = fitted(run, runs[index + 1], style, parent);
    if (!rect.width) return [];
    const ink = hasFont ? undefined : inkOf(scene, element, style, words);
    if (!hasFont && !ink) scene.caveats.add("font");
    const box = localBox(parent.space, rect);
    const lineHeight = style.writingMode === "horizontal-tb" ? box.height : box.width;
    const anchor = css === CENTRED ? "" : `background-position:${style.direction === "rtl" ? "right" : "left"};`;
    const line = `white-space:pre;line-height:${lineHeight}px;`;
    // A slanted line has no measured size for its pixels to fill.
    const pixels = ink && box.width ? ink.css + anchor : "";
    return [copy(pinned(box) + type + line + css + pixels, [words])];
  });
}

function flatInkCss(scene: Scene, style: CSSStyleDeclaration, { flatInk }: Parent): string {
  if (!flatInk || !isClear(style.webkitTextFillColor)) return "";
  scene.caveats.add("plain");
  return `-webkit-text-fill-color:${flatInk};`;
}

/** Says how a run fills its box, which a block may cut short with an ellipsis. */
function fitted(run: Run, next: Run | undefined, style: CSSStyleDeclaration, { space, truncation }: Parent) {
  const keepsSpaces = /^(pre|pre-wrap|break-spaces)$/.test(style.whiteSpace);
  const words = keepsSpaces ? run.words.replace(/\r?\n/g, "") : run.words.replace(/[ \t\n\r\f]+/g, " ");
  const { rect } = run;
  if (!isUpright(space.toViewport)) return { rect, words, css: CENTRED };
  if (run.masked) return { rect, words, css: "" };
  if (truncation) {
    const { box, byLines, byWidth } = truncation;
    const room = new DOMRect(box.x, rect.y, box.width, rect.height);
    if (byWidth && (rect.left < box.left - 1 || rect.right > box.right + 1)) {
      const startsLine = style.direction === "rtl" ? rect.right > box.right - 1 : rect.left < box.left + 1;
      return { rect: intersection(rect, room), words: startsLine ? words : NOTHING + words, css: CUT };
    }
    const isShown = (line: DOMRect) => line.y + line.height / 2 < box.bottom;
    if (byLines && !isShown(rect)) return { rect: new DOMRect(), words, css: "" };
    if (byLines && next && !isShown(next.rect)) {
      const [left, right] = style.direction === "rtl" ? [box.left, rect.right] : [rect.left, box.right];
      return { rect: new DOMRect(left, rect.y, right - left, rect.height), words: `${words.trimEnd()}…`, css: CUT };
    }
  }
  return { rect, words, css: words === " " ? SPACE : CENTRED };
}
