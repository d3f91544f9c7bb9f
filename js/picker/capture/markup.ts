// The element's HTML and attributes, by allowlist.
import { ownStyles } from "../freeze.ts";
import { PROJECT, STAMP } from "../readers/places.ts";
import { cut, HIDDEN, isScale, type Mask } from "./mask.ts";
import { HELD } from "./states.ts";
import { type Areas, isElement, isText, isVisible, nodesIn, NOT_CONTENT } from "./texts.ts";

const MAX_HTML = 3000;
const MAX_DEPTH = 4;
const MAX_CHILDREN = 8;
const MAX_TEXT = 200;
const MAX_ATTRIBUTE = 300;

const anyOf = (names: string) => new RegExp(`^(${names.trim().replace(/\s+/g, "|")})$`);

/** Attributes that show words or set a state. The daemon looks for where each is written. */
const TELLING = anyOf(`placeholder title alt label aria-(label|description|placeholder|roledescription)
  (aria-)?(disabled|readonly|required) hidden inert open aria-(invalid|busy|expanded|current)`);
/** Attributes whose values are the app's own words, not its user's. */
const SHOWN = anyOf(`id class style role type name for form slot part lang dir tabindex target rel width height
  min max step minlength maxlength pattern accept multiple size rows cols wrap autocomplete inputmode enterkeyhint
  spellcheck contenteditable draggable method colspan rowspan scope loading decoding sizes popover popovertarget
  viewBox xmlns focusable fill(-rule|-opacity)? stroke(-[a-z]+)? opacity transform text-anchor font-(size|weight)
  aria-(?!value(now|text)).* data-(state|status|radix-popper-(side|align)|slot|variant|size|side|align|orientation|theme|testid|icon|sidebar)`);
const LINKS = anyOf("href src action poster xlink:href");
const LEFT_OUT = anyOf(`${STAMP} ${PROJECT} ${HELD} checked selected d points data-astro-source-.*`);
const VOID = anyOf("area br col embed hr img input link meta source track wbr");
/** Stands for words that are in the page and that the user cannot see. */
const INVISIBLE = "<!--invisible text-->";

/** Only the quote is escaped in an attribute, so that a class such as `[&>svg]:size-4` can be searched for. */
const quoted = (text: string) => `"${text.replaceAll('"', "&quot;")}"`;
const escape = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** A button's value is its caption. */
const isCaption = (element: Element, name: string) =>
  name === "value" && element.matches("input[type=button],input[type=submit],input[type=reset]");

/** Such as `data-active="true"`. */
const isFlag = (name: string, value: string) =>
  /^data-(?!.*(value|checked))/.test(name) && /^(true|false)$/.test(value);

function shownValue(element: Element, name: string, value: string, mask: Mask): string {
  if (!value || (isScale(element, name) && Number.isFinite(Number(value))) || isFlag(name, value)) return value;
  if (LINKS.test(name)) return mask.path(value.replace(/(?<=^(data|mailto|tel):).*/s, ""), MAX_ATTRIBUTE);
  const allowed = TELLING.test(name) || SHOWN.test(name) || isCaption(element, name);
  return allowed ? mask.text(value, MAX_ATTRIBUTE) : HIDDEN;
}

export function attributesOf(element: Element, mask: Mask): Record<string, string> | undefined {
  const entries = [...element.attributes]
    .filter(({ name }) => TELLING.test(name) || isCaption(element, name))
    .filter(({ name, value }) => value !== "false" || name === "aria-disabled")
    .map(({ name, value }) => [name, mask.text(value, MAX_TEXT)]);
  return entries.length ? Object.fromEntries(entries) : undefined;
}

function openingTag(element: Element, mask: Mask): string {
  const attributes = [...element.attributes].map(({ name, value }) => {
    const own = name === "style" && ownStyles.has(element) ? ownStyles.get(element) : value;
    if (LEFT_OUT.test(name) || own == null) return "";
    return own ? ` ${name}=${quoted(shownValue(element, name, own, mask))}` : ` ${name}`;
  });
  return `<${element.localName}${attributes.join("")}>`;
}

function textMarkup(text: Text, mask: Mask, areas: Areas): string {
  if (/[^\s\p{Cf}]/u.test(text.data) && !isVisible(text, areas)) return INVISIBLE;
  return escape(mask.text(text.data, MAX_TEXT).replace(/\s+/g, " "));
}

function markup(element: Element, mask: Mask, areas: Areas, depth: number): string {
  const open = openingTag(element, mask);
  if (VOID.test(element.localName)) return open;
  const nodes = nodesIn(element).filter((node) => (isElement(node) ? !node.matches(NOT_CONTENT) : isText(node)));
  const closed = depth >= MAX_DEPTH || (depth > 0 && element.localName === "svg");
  const shown = closed ? [] : nodes.slice(0, MAX_CHILDREN);
  const inner = shown.map((node) =>
    isElement(node) ? markup(node, mask, areas, depth + 1) : textMarkup(node as Text, mask, areas),
  );
  return `${open}${inner.join("")}${shown.length < nodes.length ? "…" : ""}</${element.localName}>`;
}

export const htmlOf = (element: Element, mask: Mask) => cut(markup(element, mask, new Map(), 0), MAX_HTML);
