// Writes the mappings of a source map for a text that was only inserted into. Each word, run of spaces and
// punctuation mark gets a segment, so that columns stay exact through the transforms that follow.

const MARK = 0;
const WORD = 1;
const SPACE = 2;
const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;
const SEMICOLON = 0x3b;
const COMMA = 0x2c;
const BASE64 = Buffer.from("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/");

/** The kind of each UTF-16 unit. Two units are of one token if their kinds share a bit. */
const kinds = new Uint8Array(0x10000).fill(WORD).fill(MARK, 0, 0x80);
for (const unit of Buffer.from("_$0123456789")) kinds[unit] = WORD;
kinds.fill(WORD, 0x41, 0x5b).fill(WORD, 0x61, 0x7b).fill(MARK, 0x2028, 0x202a);
for (const unit of [0x20, 0x09, 0xa0, 0xfeff]) kinds[unit] = SPACE;

/** The four digits of the commonest segment, which moves both columns on by the same small step. */
const STEPS = Int32Array.from({ length: 16 }, (_, step) => BASE64[2 * step]! * 0x01000001 + 0x00414100);

/** Room for a file of `capacity` units. */
function allocate(capacity: number) {
  const units = new Uint16Array(capacity + 1);
  // A line with one unit takes 7 bytes; an element takes at least 4 units and adds two segments.
  const bytes = Buffer.allocUnsafeSlow(12 * capacity + 64);
  const view = new DataView(bytes.buffer);
  return { capacity, units, unitBytes: Buffer.from(units.buffer), starts: new Int32Array(capacity + 2), bytes, view };
}

// Shared by all files of an ordinary size. A larger one gets room that is freed after it.
const shared = allocate(1 << 17);

/** `insertions` holds pairs of offset and length. Inserted text maps to the place where it went in. */
export function mappingsOf(code: string, insertions: Int32Array): string {
  const { units, unitBytes, starts, bytes, view } = code.length <= shared.capacity ? shared : allocate(code.length);
  unitBytes.write(code, "utf16le");
  units[code.length] = 0;
  const count = findTokens(units, code.length, starts);
  return bytes.toString("latin1", 0, writeSegments(units, starts, count, insertions, view));
}

/** Lists where each token after the first starts, and the end of the text. It has no branch to mispredict. */
function findTokens(units: Uint16Array, length: number, starts: Int32Array): number {
  let count = 0;
  let previous = kinds[units[0]!]!;
  for (let offset = 1; offset <= length; offset++) {
    const kind = kinds[units[offset]!]!;
    starts[count] = offset;
    count += ((kind & previous) - 1) >>> 31;
    previous = kind;
  }
  return count;
}

function writeSegments(units: Uint16Array, starts: Int32Array, count: number, insertions: Int32Array, out: DataView) {
  let size = writeSegment(out, 0, 0, 0, 0);
  let lineStart = 0;
  let previous = 0;
  let next = 0;
  let insertAt = insertions[0]!;
  for (let index = 0; index < count; index++) {
    const start = starts[index]!;
    while (insertAt < start) {
      out.setUint8(size, COMMA);
      size = writeSegment(out, size + 1, insertions[next + 1]! + insertAt - previous, 0, insertAt - previous);
      previous = insertAt;
      next += 2;
      insertAt = next < insertions.length ? insertions[next]! : 0x3fffffff;
    }
    const step = start - previous;
    if (endsLine(units[start - 1]!, units[start]!)) {
      out.setUint8(size, SEMICOLON);
      size = writeSegment(out, size + 1, 0, 1, lineStart - previous);
      lineStart = start;
    } else if (step < STEPS.length) {
      out.setUint8(size, COMMA);
      out.setInt32(size + 1, STEPS[step]!, true);
      size += 5;
    } else {
      out.setUint8(size, COMMA);
      size = writeSegment(out, size + 1, step, 0, step);
    }
    previous = start;
  }
  return size;
}

/** Lines end where JavaScript says they do, since that is how the next transform counts them. */
function endsLine(unit: number, following: number): boolean {
  return unit === LINE_FEED || (unit === CARRIAGE_RETURN && following !== LINE_FEED) || unit >> 1 === 0x2028 >> 1;
}

/** Each field is the distance from the segment before. Returns the new size of the output. */
function writeSegment(out: DataView, size: number, generatedColumns: number, lines: number, columns: number): number {
  size = writeNumber(out, size, generatedColumns);
  out.setUint8(size, BASE64[0]!);
  out.setUint8(size + 1, BASE64[2 * lines]!);
  return writeNumber(out, size + 2, columns);
}

function writeNumber(out: DataView, size: number, value: number): number {
  let rest = value < 0 ? (-value << 1) | 1 : value << 1;
  for (; rest > 31; rest >>>= 5) out.setUint8(size++, BASE64[(rest & 31) | 32]!);
  out.setUint8(size, BASE64[rest]!);
  return size + 1;
}
