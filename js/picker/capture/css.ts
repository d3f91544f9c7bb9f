// The element's computed styles and the CSS rules that match it.
import type { StyleRule } from "../../wire.gen.ts";
import { config } from "../config.ts";
import { h, styleOf } from "../dom.ts";
import { shadow } from "../overlay.ts";
import type { Mask } from "./mask.ts";
import { rulesIn, sheetsOf } from "./sheets.ts";
import { writtenSelector } from "./states.ts";

const PROPERTIES = `display position z-index box-sizing min-width max-width min-height max-height aspect-ratio margin
  padding overflow flex-direction flex-wrap flex justify-content align-items align-self gap grid-template-columns
  grid-column color background-color background-image border-top border-right border-bottom border-left border-radius
  box-shadow opacity font-family font-size font-weight font-style line-height letter-spacing text-align text-transform
  text-decoration-line white-space text-overflow object-fit cursor pointer-events visibility transform translate
  rotate scale filter backdrop-filter`.split(/\s+/);
const SIDES = ["border-top", "border-right", "border-bottom", "border-left"];
const MAX_RULES = 30;

/** The styles that differ from those of a bare element with the same tag. */
export function stylesOf(element: Element, mask: Mask): Record<string, string> {
  // Making a custom element would run the app's code.
  const bare = document.createElementNS(
    element.namespaceURI,
    element.localName.includes("-") ? "span" : element.localName,
  );
  const holder = h("div", {}, bare);
  holder.style.cssText = "all:initial;display:none";
  shadow.append(holder);
  (bare as HTMLElement).style.all = "revert";
  const [computed, defaults] = [styleOf(element), styleOf(bare)];
  const names = [
    ...PROPERTIES,
    ...(computed.position === "static" ? [] : ["inset"]),
    ...("ownerSVGElement" in element ? ["fill", "stroke", "stroke-width"] : []),
  ];
  const styles: Record<string, string> = {};
  for (const name of names) {
    const value = computed.getPropertyValue(name);
    const usual = defaults.getPropertyValue(name);
    // No border is no border in any colour, and a flex item's "auto" minimum is its default.
    const noBorder = SIDES.includes(name) && value.startsWith("0px") && usual.startsWith("0px");
    const noMinimum = name.startsWith("min-") && value === "auto";
    if (value && value !== usual && !noBorder && !noMinimum) styles[name] = mask.text(value, 200);
  }
  holder.remove();
  if (styles[SIDES[0]!] && SIDES.every((side) => styles[side] === styles[SIDES[0]!])) {
    styles.border = styles[SIDES[0]!]!;
    for (const side of SIDES) delete styles[side];
  }
  return styles;
}

interface Match extends StyleRule {
  source: CSSStyleSheet;
}

/** States and pseudo-elements are set aside, so that the element's hover rule is found too. */
const STATES = /(?<!\\|:not\():(hover|focus(-visible|-within)?|active|:?before|:?after|:placeholder|:marker)(?![\w-])/g;
/** A reset that matches everything says nothing about this element. */
const UNIVERSAL = /^(\*|::[\w-]+)(,|$)/;

function matches(element: Element, selector: string): boolean {
  try {
    return element.matches(selector.replace(STATES, ":is(*)"));
  } catch {
    // A selector for another browser's pseudo-element.
    return false;
  }
}

/** `outer` is the enclosing style rule: as written, and with its own nesting resolved. */
function* matching(element: Element, rules: CSSRule[], condition = "", outer?: string[]): Generator<Match> {
  for (const rule of rules as (CSSStyleRule & CSSImportRule & CSSConditionRule)[]) {
    if (rule.styleSheet) yield* matching(element, rulesIn(rule.styleSheet), condition);
    const written = writtenSelector(rule);
    const own = written ? [written, outer ? written.replaceAll("&", `:is(${outer[1]})`) : written] : outer;
    if (own && rule.style?.length && !UNIVERSAL.test(own[1]!) && matches(element, own[1]!)) {
      const selector = outer && written ? written.replaceAll("&", outer[0]!) : own[0]!;
      yield {
        selector,
        condition: condition || undefined,
        properties: declared(rule.style),
        source: rule.parentStyleSheet!,
      };
    }
    if (!rule.cssRules?.length) continue;
    const kind = rule.media ? "@media" : "containerQuery" in rule ? "@container" : "";
    if (rule.media && !element.ownerDocument.defaultView!.matchMedia(rule.media.mediaText).matches) continue;
    yield* matching(element, [...rule.cssRules], kind ? `${kind} ${rule.conditionText}` : condition, own);
  }
}

/** The names as they were written: `margin`, not its four sides. */
const declared = (style: CSSStyleDeclaration) =>
  [...style.cssText.replace(/"[^"]*"/g, "").matchAll(/(?:^|; )([\w-]+):/g)].map((match) => match[1]!).slice(0, 20);

export async function rulesOf(element: Element, mask: Mask): Promise<StyleRule[]> {
  const root = element.getRootNode() as Document | ShadowRoot;
  const rules = sheetsOf(root).flatMap(rulesIn);
  const found = [...matching(element, rules)].slice(-MAX_RULES);
  const texts = new Map<CSSStyleSheet, Promise<string>>();
  return Promise.all(
    found.map(async ({ source, ...rule }) => ({
      ...rule,
      // An attribute selector may spell out a field's value.
      selector: rule.selector.replace(/"[^"]*"/g, (quoted) => mask.text(quoted)),
      sheet: (config.next && (await bundledFile(source, rule.selector, texts))) || fileOf(source),
    })),
  );
}

function fileOf(sheet: CSSStyleSheet): string | undefined {
  const id = (sheet.ownerNode as HTMLElement | null)?.dataset?.viteDevId;
  return id?.split("?")[0] ?? (sheet.href?.startsWith("http") ? new URL(sheet.href).pathname : undefined);
}

/** Turbopack and webpack join many files in one sheet, each under a comment that names it. */
const BANNER = /\/\* \[project\]\/(.+?) \[[\w-]+\] \(css\) \*\/|!\*{3} css (?:.*!)?([^!?\n]+?)(?:\?[^!\n]*)? \*{3}!/g;

async function bundledFile(sheet: CSSStyleSheet, selector: string, texts: Map<CSSStyleSheet, Promise<string>>) {
  if (!sheet.href?.startsWith(location.origin)) return;
  if (!texts.has(sheet))
    texts.set(
      sheet,
      fetch(sheet.href).then(
        (response) => response.text(),
        () => "",
      ),
    );
  const text = await texts.get(sheet)!;
  const banners = [...text.matchAll(BANNER)];
  const holders = banners.filter((banner, index) =>
    text.slice(banner.index, banners[index + 1]?.index).includes(`\n${selector} {`),
  );
  const only = banners.length === 1 ? banners : holders;
  return only.length === 1 ? (only[0]![1] ?? only[0]![2])?.replace(/^\.\//, "") : undefined;
}
