// Pinning a style makes the browser rewrite the whole `style` attribute, in its own spelling and without what it does
// not know. An app's selectors, such as `[style*="color:red"]`, and its tests go by the text that it wrote.
import { onThaw, ownStyles } from "../freeze.ts";

/** Has each pinned element get its attribute back as written, unless the app changes its style meanwhile. */
export function keepStyleSpelling() {
  for (const [element, written] of ownStyles) {
    if (written !== null) onThaw(() => respell(element as HTMLElement, written));
  }
}

function respell(element: HTMLElement, written: string) {
  const parsed = document.createElement("i").style;
  parsed.cssText = written;
  const isUnchanged = declarationsOf(element.style) === declarationsOf(parsed);
  // A strict policy forbids setting the attribute, but then scripts made it, and it is spelt as before.
  if (isUnchanged && element.getAttribute("style") !== written) element.setAttribute("style", written);
}

/** Sorted, since a pinned property may have moved to the end. */
function declarationsOf(style: CSSStyleDeclaration): string {
  const declarations = [...style].map((name) => `${name}:${style.getPropertyValue(name)}`);
  return declarations.sort().join();
}
