// Reads the source map inside a module that is made of one file.
const INLINE_MAP = /\/\/# sourceMappingURL=data:application\/json;(?:charset=utf-8;)?base64,(\S+)\s*$/;
const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const CONTINUES = 32;

/** The line of the source that a position in `code` comes from, or 0 if that is not known. All count from 1. */
export function originalLine(code: string, line: number, column: number): number {
  const encoded = INLINE_MAP.exec(code)?.[1];
  if (!encoded) return 0;
  const rows: string[] = JSON.parse(atob(encoded)).mappings.split(";");
  let sourceLine = 1;
  let found = 0;
  for (const [index, row] of rows.slice(0, line).entries()) {
    let codeColumn = 1;
    for (const segment of row.split(",")) {
      const [columns = 0, , lines] = numbersOf(segment);
      codeColumn += columns;
      sourceLine += lines ?? 0;
      if (index === line - 1 && lines !== undefined && (codeColumn <= column || !found)) found = sourceLine;
    }
  }
  return found;
}

/** Each number comes in groups of five bits, the lowest first, and its lowest bit is the sign. */
function numbersOf(segment: string): number[] {
  const numbers = [];
  let value = 0;
  let shift = 0;
  for (const letter of segment) {
    const digit = DIGITS.indexOf(letter);
    value += (digit % CONTINUES) << shift;
    shift += 5;
    if (digit >= CONTINUES) continue;
    numbers.push(value & 1 ? -(value >> 1) : value >> 1);
    value = shift = 0;
  }
  return numbers;
}
