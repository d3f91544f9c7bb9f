// Reads the page's style sheets.

/** The rules of a sheet that is in use. A sheet from another origin cannot be read, and has none. */
export function rulesIn(sheet: CSSStyleSheet | null): CSSRule[] {
  try {
    return sheet && !sheet.disabled ? [...sheet.cssRules] : [];
  } catch {
    return [];
  }
}

export const sheetsOf = (root: Document | ShadowRoot) => [...root.styleSheets, ...root.adoptedStyleSheets];

/** Every rule of a document or shadow root, at any depth of imports, conditions and nesting. */
export function everyRule(root: Document | ShadowRoot): CSSRule[] {
  const found: CSSRule[] = [];
  const add = (rules: Iterable<CSSRule>) => {
    for (const rule of rules as Iterable<CSSImportRule & CSSGroupingRule>) {
      found.push(rule);
      add(rule.styleSheet ? rulesIn(rule.styleSheet) : (rule.cssRules ?? []));
    }
  };
  add(sheetsOf(root).flatMap(rulesIn));
  return found;
}
