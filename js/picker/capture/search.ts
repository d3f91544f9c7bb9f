// The search of the whole page.
import { HOST, innerDocument } from "../dom.ts";

/** Every element of the page, in order. */
export function allElements(root: ParentNode = document, found: Element[] = []): Element[] {
  for (const element of root.querySelectorAll("*")) {
    if (element.localName === HOST) continue;
    found.push(element);
    const inner = element.shadowRoot ?? innerDocument(element);
    if (inner) allElements(inner, found);
  }
  return found;
}
