// The element's HTML, text, role and name, by allowlist.
import { HOST, isField } from "../dom.ts";
import { ownStyles } from "../freeze.ts";
import { STAMP } from "../readers/places.ts";
import { cut, HIDDEN, type Mask } from "./mask.ts";
import { HELD } from "./states.ts";

const MAX_HTML = 3000;
const MAX_DEPTH = 4;
const MAX_CHILDREN = 8;
const MAX_TEXTS = 20;
const MAX_TEXT = 200;

const SHOWN =
  /^(id|class|style|role|type|name|for|alt|title|placeholder|slot|part|lang|dir|tabindex|target|rel|width|height|viewBox|fill|stroke|aria-(?!value).*|data-(state|slot|variant|size|side|align|orientation|theme|testid))$/;
const LINKS = /^(href|src|action|poster|xlink:href)$/;
const LEFT_OUT = new RegExp(`^(${STAMP}|${HELD}|checked|selected|data-astro-source-.*)$`);
const UNSEEN = `script,style,template,noscript,${HOST}`;
/** A drawing's title names it, and is not shown. */
const UNREAD = `${UNSEEN},title,desc`;
const VOID = /^(area|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;

const escape = (text: string) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll('"', "&quot;");

const squeeze = (text: string) => text.replace(/\s+/g, " ").trim();

/** A field's contents are what the user typed or chose. */
const nodesIn = (element: Element): Node[] =>
  isField(element) ? [] : [...(element.shadowRoot?.childNodes ?? []), ...element.childNodes];

const isElement = (node: Node): node is Element => node.nodeType === Node.ELEMENT_NODE;
const isText = (node: Node): node is Text => node.nodeType === Node.TEXT_NODE;

function attributes(element: Element, mask: Mask): string {
  const written = [...element.attributes].map(({ name, value }) => {
    const own = name === "style" && ownStyles.has(element) ? ownStyles.get(element) : value;
    if (LEFT_OUT.test(name) || own == null) return "";
    if (!own) return ` ${name}`;
    const isCaption = name === "value" && element.matches("input[type=button],input[type=submit],input[type=reset]");
    const shown = LINKS.test(name) ? own.replace(/[?#].*|(?<=^(data|mailto|tel):).*/s, "") : own;
    const allowed = LINKS.test(name) || SHOWN.test(name) || isCaption;
    return ` ${name}="${allowed ? escape(mask.text(shown, 300)) : HIDDEN}"`;
  });
  return written.join("");
}

function markup(element: Element, mask: Mask, depth: number): string {
  const open = `<${element.localName}${attributes(element, mask)}>`;
  if (VOID.test(element.localName)) return open;
  const nodes = nodesIn(element).filter((node) => (isElement(node) ? !node.matches(UNSEEN) : isText(node)));
  const closed = depth >= MAX_DEPTH || (depth > 0 && element.localName === "svg");
  const shown = closed ? [] : nodes.slice(0, MAX_CHILDREN);
  const inner = shown.map((node) =>
    isElement(node) ? markup(node, mask, depth + 1) : escape(mask.text(node.nodeValue!, MAX_TEXT).replace(/\s+/g, " ")),
  );
  return `${open}${inner.join("")}${shown.length < nodes.length ? "…" : ""}</${element.localName}>`;
}

export const htmlOf = (element: Element, mask: Mask) => cut(markup(element, mask, 0), MAX_HTML);

export function textsOf(element: Element, mask: Mask, texts: string[] = []): string[] {
  for (const node of nodesIn(element)) {
    if (texts.length >= MAX_TEXTS) break;
    if (isText(node) && node.data.trim()) texts.push(squeeze(mask.text(node.data.trim(), MAX_TEXT)));
    else if (isElement(node) && !node.matches(UNREAD) && getComputedStyle(node).display !== "none") {
      textsOf(node, mask, texts);
    }
  }
  return texts;
}

/** Implicit ARIA roles; the first selector that matches wins. */
const ROLES = Object.entries({
  link: "a[href]",
  button: "button,summary,input[type=button],input[type=submit],input[type=reset]",
  heading: "h1,h2,h3,h4,h5,h6",
  checkbox: "input[type=checkbox]",
  radio: "input[type=radio]",
  slider: "input[type=range]",
  spinbutton: "input[type=number]",
  searchbox: "input[type=search]",
  textbox: "textarea,input:not([type]),input[type=text],input[type=email],input[type=tel],input[type=url]",
  listbox: "select[multiple]",
  combobox: "select",
  img: 'img:not([alt=""])',
  list: "ul,ol,menu",
  listitem: "li",
  navigation: "nav",
  complementary: "aside",
  paragraph: "p",
  row: "tr",
  cell: "td",
  columnheader: "thead th",
  group: "fieldset,details",
  separator: "hr",
  progressbar: "progress",
  ...Object.fromEntries(["main", "form", "table", "dialog", "article", "option", "figure"].map((tag) => [tag, tag])),
});
const NAMED_BY_CONTENT =
  /^(link|button|heading|cell|columnheader|option|tab|menuitem.*|checkbox|radio|switch|tooltip)$/;

export const roleOf = (element: Element) =>
  element.getAttribute("role") ?? ROLES.find(([, selector]) => element.matches(selector))?.[0];

/** The accessible name from its usual sources, and never from a field's value. */
export function nameOf(element: Element, mask: Mask): string | undefined {
  const words = (elements: Iterable<Element> | null | undefined) =>
    [...(elements ?? [])].flatMap((one) => textsOf(one, mask)).join(" ");
  const attribute = (name: string) => mask.text(element.getAttribute(name) ?? "");
  const name =
    words(element.ariaLabelledByElements) ||
    attribute("aria-label") ||
    words((element as HTMLInputElement).labels) ||
    attribute("alt") ||
    words(element.querySelectorAll(":scope > title")) ||
    (NAMED_BY_CONTENT.test(roleOf(element) ?? "") && words([element])) ||
    attribute("title") ||
    attribute("placeholder");
  return cut(name, 120) || undefined;
}
