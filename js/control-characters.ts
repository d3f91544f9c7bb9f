// Characters that can drive a terminal, or reorder code so that it reads as something else.

/** The group keeps each match in the result of a split. */
export const CONTROLS = /((?![\t\n])[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}])/gu;

export const codeOf = (control: string) => `<U+${control.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}>`;
