// Gets the page's web fonts into the image. One whose file cannot be read, such as another origin's, is still loaded
// in the page, so its text is drawn on a canvas there and copied as pixels.
import { everyRule } from "../sheets.ts";
import { fetchAsData, isOwnFile, URL_VALUE } from "./files.ts";
import type { Scene } from "./scene.ts";
import { isClear } from "./styles.ts";

interface Face {
  rule: CSSFontFaceRule;
  /** Absent for a font that is installed on the machine. */
  url?: string;
}

/** The loaded faces of each web font, by its family's name. One that cannot be embedded has `undefined`. */
type Families = Map<string, Face[] | undefined>;

export interface Fonts {
  available: Map<Document, Families>;
  used: Set<Face>;
}

const DESCRIPTORS = `font-family font-weight font-style font-stretch unicode-range size-adjust ascent-override
  descent-override line-gap-override font-feature-settings font-variation-settings`.split(/\s+/);

const plainName = (family: string) => family.trim().replace(/^"|"$/g, "").toLowerCase();

/** Has the text's fonts embedded, and says whether all of them can be. */
export function embedFonts({ fonts }: Scene, element: Element, style: CSSStyleDeclaration): boolean {
  const page = element.ownerDocument;
  if (!fonts.available.has(page)) fonts.available.set(page, familiesIn(page));
  const families = fonts.available.get(page)!;
  const names = style.fontFamily.split(",").map(plainName);
  const wanted = names.filter((name) => families.has(name)).map((name) => families.get(name));
  for (const face of wanted.flatMap((faces) => faces ?? [])) fonts.used.add(face);
  return wanted.every(Boolean);
}

/** For text that the browser itself must lay out in the image. */
export function embedFontsOrSaySo(scene: Scene, element: Element, style: CSSStyleDeclaration) {
  if (!embedFonts(scene, element, style)) scene.caveats.add("font");
}

function familiesIn(page: Document): Families {
  const rules = everyRule(page).filter((rule): rule is CSSFontFaceRule => rule.type === CSSRule.FONT_FACE_RULE);
  const loaded = [...page.fonts].filter(({ status }) => status === "loaded");
  const families: Families = new Map();
  for (const family of new Set(loaded.map((face) => plainName(face.family)))) {
    const fonts = loaded.filter((face) => plainName(face.family) === family);
    const faces = fonts.map((font) => faceOf(rules.findLast((rule) => declares(rule, font))));
    families.set(family, faces.every((face) => !!face) ? faces : undefined);
  }
  return families;
}

function declares({ style }: CSSFontFaceRule, font: FontFace): boolean {
  const has = (name: string, value: string, usual: string) => (style.getPropertyValue(name) || usual) === value;
  return (
    plainName(style.getPropertyValue("font-family")) === plainName(font.family) &&
    has("font-weight", font.weight, "normal") &&
    has("font-style", font.style, "normal") &&
    has("unicode-range", font.unicodeRange, "U+0-10FFFF")
  );
}

function faceOf(rule: CSSFontFaceRule | undefined): Face | undefined {
  if (!rule) return;
  const sources = [...rule.style.getPropertyValue("src").matchAll(URL_VALUE)].map(([, url]) => url!);
  const source = sources.find((url) => !/\.(eot|svg)\b/.test(url));
  if (!source) return { rule };
  const sheet = rule.parentStyleSheet;
  const url = new URL(source, sheet?.href ?? sheet?.ownerNode?.baseURI ?? document.baseURI).href;
  return isOwnFile(url) ? { rule, url } : undefined;
}

/** A font's file does not change while its page lives, so each is read once. */
const files = new Map<string, string | undefined>();

/** The `@font-face` rules of the fonts that the copy uses. */
export async function fontRules(scene: Scene): Promise<string> {
  const rules = [...scene.fonts.used].map(async ({ rule, url }) => {
    if (!url) return rule.cssText;
    if (!files.get(url)) files.set(url, await fetchAsData(url));
    if (!files.get(url)) scene.caveats.add("font");
    const descriptors = DESCRIPTORS.map((name) => `${name}:${rule.style.getPropertyValue(name)};`).join("");
    return files.get(url) ? `@font-face{${descriptors}src:url("${files.get(url)}")}` : "";
  });
  return (await Promise.all(rules)).join("");
}

/** Styles that show a line's pixels in place of its letters. Letters that a gradient fills have no such pixels. */
export function inkOf(scene: Scene, element: Element, style: CSSStyleDeclaration, words: string) {
  if (isClear(style.webkitTextFillColor) || style.writingMode !== "horizontal-tb") return;
  const canvas = element.ownerDocument.createElement("canvas");
  const pen = canvas.getContext("2d", { willReadFrequently: true })!;
  const type = {
    font: `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`,
    letterSpacing: style.letterSpacing.replace("normal", "0px"),
    wordSpacing: style.wordSpacing,
    direction: style.direction,
    fillStyle: style.webkitTextFillColor,
    textAlign: "left",
  };
  const shown = transformed(words, style.textTransform);
  const { width, fontBoundingBoxAscent: ascent, fontBoundingBoxDescent } = Object.assign(pen, type).measureText(shown);
  canvas.width = Math.ceil(width * scene.scale) || 1;
  canvas.height = Math.ceil((ascent + fontBoundingBoxDescent) * scene.scale) || 1;
  // Sizing a canvas resets its pen.
  Object.assign(pen, type).scale(scene.scale, scene.scale);
  pen.fillText(shown, 0, ascent);
  const size = `${canvas.width / scene.scale}px ${canvas.height / scene.scale}px`;
  const image = `background-image:url("${canvas.toDataURL()}");background-size:${size};background-repeat:no-repeat;`;
  return { width, css: `${image}background-position:center;-webkit-text-fill-color:#0000;text-shadow:none;` };
}

function transformed(words: string, transform: string): string {
  if (transform === "uppercase") return words.toUpperCase();
  if (transform === "lowercase") return words.toLowerCase();
  return transform === "capitalize" ? words.replace(/(^|\s)\S/g, (start) => start.toUpperCase()) : words;
}
