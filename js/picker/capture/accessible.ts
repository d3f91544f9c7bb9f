// The element's role and accessible name.
import { styleOf } from "../dom.ts";
import { cut, type Mask } from "./mask.ts";
import { isElement, isText, nodesIn, NOT_CONTENT } from "./texts.ts";

const MAX_NAME = 120;
const MAX_PARTS = 20;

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
    [...(elements ?? [])].flatMap((one) => spokenIn(one)).join(" ");
  const name =
    words(element.ariaLabelledByElements) ||
    element.getAttribute("aria-label") ||
    words((element as HTMLInputElement).labels) ||
    element.getAttribute("alt") ||
    words(element.querySelectorAll(":scope > title")) ||
    (NAMED_BY_CONTENT.test(roleOf(element) ?? "") && words([element])) ||
    element.getAttribute("title") ||
    element.getAttribute("placeholder") ||
    "";
  return cut(mask.text(name).replace(/\s+/g, " "), MAX_NAME) || undefined;
}

/** What a screen reader says of the element's contents, which takes in labels that are not drawn. */
function spokenIn(element: Element, parts: string[] = []): string[] {
  for (const node of nodesIn(element)) {
    if (parts.length >= MAX_PARTS) break;
    if (isText(node) && node.data.trim()) parts.push(node.data.trim());
    if (!isElement(node) || isSilent(node, element)) continue;
    const label = node.getAttribute("aria-label") || node.getAttribute("alt");
    if (label) parts.push(label);
    else spokenIn(node, parts);
  }
  return parts;
}

/** A label that is hidden as a whole still names what refers to it, so only a change of visibility counts. */
function isSilent(element: Element, parent: Element): boolean {
  const { display, visibility } = styleOf(element);
  const hidden = display === "none" || (visibility !== "visible" && styleOf(parent).visibility === "visible");
  return element.localName !== "title" && (hidden || element.matches(`${NOT_CONTENT},desc,[aria-hidden=true]`));
}
