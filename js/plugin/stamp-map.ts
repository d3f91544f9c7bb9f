// Writes the mappings of a source map for a text that was only inserted into. Each word, run of spaces and
// punctuation mark gets a segment, so that columns stay exact through the transforms that follow.
//
// magic-string is the usual tool, but is much slower, and the map is a large part of what stamping costs.
// docs/performance.md has the figures.

const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;
const LINE_SEPARATOR = 0x2028;
const PARAGRAPH_SEPARATOR = 0x2029;
const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/** The kind of each UTF-16 unit. Two units are of one token if their kinds share a bit, so each mark stands alone. */
const MARK = 0;
const WORD = 1;
const SPACE = 2;
const KINDS = new Uint8Array(0x10000).fill(WORD, 0x80).fill(MARK, LINE_SEPARATOR, PARAGRAPH_SEPARATOR + 1);
for (const unit of Buffer.from(`${BASE64.slice(0, -2)}_$`)) KINDS[unit] = WORD;
for (const unit of [0x20, 0x09, 0xa0, 0xfeff]) KINDS[unit] = SPACE;

function vlq(value: number): string {
  let digits = "";
  let rest = value < 0 ? (-value << 1) | 1 : value << 1;
  for (; rest > 31; rest >>>= 5) digits += BASE64[(rest & 31) | 32];
  return digits + BASE64[rest];
}

// A segment gives its distance from the one before: in the output's column, the file, the line and the source's column.
const sameLineSegment = (generated: number, source: number) => `,${vlq(generated)}AA${vlq(source)}`;
const nextLineSegment = (previousColumn: number) => `;AAC${vlq(-previousColumn)}`;

/**
 * Nearly every segment is for a distance below SHORT, so those are encoded once, in a table: first the ones on the
 * same line, then the ones that start a line. Each has a slot of eight bytes, and its length in TABLE_LENGTHS.
 */
const SHORT = 128;
const SLOT_BYTES = 8;
const TABLE_LENGTHS = new Uint8Array(2 * SHORT);
const tableBytes = Buffer.alloc(2 * SHORT * SLOT_BYTES);
for (let slot = 0; slot < 2 * SHORT; slot++) {
  const segment = slot < SHORT ? sameLineSegment(slot, slot) : nextLineSegment(slot - SHORT);
  TABLE_LENGTHS[slot] = tableBytes.write(segment, slot * SLOT_BYTES, "latin1");
}
/** No slot is used as a number. A float is merely the fastest way that JavaScript has to copy eight bytes. */
const TABLE = new Float64Array(tableBytes.buffer);

class MappingsWriter {
  readonly units: Uint16Array;
  readonly tokenStarts: Int32Array;
  readonly output: Buffer;
  readonly outputView: DataView;
  size = 0;
  /** An index in `tokenStarts`. */
  nextToken = 0;
  /** The source offsets of the latest segment, and of the start of its line. */
  previous = 0;
  lineStart = 0;

  constructor(capacity: number) {
    this.units = new Uint16Array(capacity + 1);
    this.tokenStarts = new Int32Array(capacity + 2);
    // A token takes 5 bytes for each unit at most, and the two insertions of a 4-unit element take 16 each.
    this.output = Buffer.allocUnsafeSlow(16 * capacity + 64);
    this.outputView = new DataView(this.output.buffer);
  }

  mappings(code: string, insertions: Int32Array): string {
    this.reset(code);
    findTokens(this.units, code.length, this.tokenStarts);
    for (let index = 0; index < insertions.length; index += 2) {
      const offset = insertions[index]!;
      const insertedLength = insertions[index + 1]!;
      this.writeTokensUpTo(offset);
      const distance = offset - this.previous;
      this.write(sameLineSegment(distance + insertedLength, distance));
      this.previous = offset;
    }
    this.writeTokensUpTo(code.length);
    return this.output.toString("latin1", 0, this.size);
  }

  reset(code: string): void {
    Buffer.from(this.units.buffer).write(code, "utf16le");
    this.units[code.length] = 0;
    this.size = 0;
    this.nextToken = 0;
    this.previous = 0;
    this.lineStart = 0;
    this.write("AAAA");
  }

  write(segment: string): void {
    for (let index = 0; index < segment.length; index++) this.output[this.size++] = segment.charCodeAt(index);
  }

  writeTokensUpTo(limit: number): void {
    this.copyFromTableUpTo(limit);
    while (this.tokenStarts[this.nextToken]! <= limit) {
      this.encodeNextToken();
      this.copyFromTableUpTo(limit);
    }
  }

  encodeNextToken(): void {
    const start = this.tokenStarts[this.nextToken]!;
    if (startsLine(this.units, start)) {
      this.write(nextLineSegment(this.previous - this.lineStart));
      this.lineStart = start;
    } else {
      this.write(sameLineSegment(start - this.previous, start - this.previous));
    }
    this.previous = start;
    this.nextToken++;
  }

  /** Stops at a token that is past `limit` or not in the table. It is the hot loop, so it works on local variables. */
  copyFromTableUpTo(limit: number): void {
    const { units, tokenStarts, outputView } = this;
    const table = TABLE;
    const lengths = TABLE_LENGTHS;
    let { size, nextToken, previous, lineStart } = this;
    for (; tokenStarts[nextToken]! <= limit; nextToken++) {
      const start = tokenStarts[nextToken]!;
      let slot = start - previous;
      if (slot >= SHORT) break;
      if (startsLine(units, start)) {
        const previousColumn = previous - lineStart;
        if (previousColumn >= SHORT) break;
        slot = SHORT + previousColumn;
        lineStart = start;
      }
      // This copies the whole slot. The next segment overwrites what is too much.
      outputView.setFloat64(size, table[slot]!, true);
      size += lengths[slot]!;
      previous = start;
    }
    this.size = size;
    this.nextToken = nextToken;
    this.previous = previous;
    this.lineStart = lineStart;
  }
}

/** Lists where each token after the first starts, then the end of the text and one more. */
function findTokens(units: Uint16Array, length: number, starts: Int32Array): void {
  const kinds = KINDS;
  let count = 0;
  let previousKind = kinds[units[0]!]!;
  for (let offset = 1; offset <= length; offset++) {
    const kind = kinds[units[offset]!]!;
    // This is 1 if the kinds share no bit, else 0. The processor would often mispredict a branch on it.
    const startsToken = ((kind & previousKind) - 1) >>> 31;
    starts[count] = offset;
    count = (count + startsToken) | 0;
    previousKind = kind;
  }
  starts[count] = length + 1;
}

/** Lines end where JavaScript says they do, since that is how the next transform counts them. */
function startsLine(units: Uint16Array, offset: number): boolean {
  const before = units[offset - 1]!;
  if (before > CARRIAGE_RETURN) return before === LINE_SEPARATOR || before === PARAGRAPH_SEPARATOR;
  return before === LINE_FEED || (before === CARRIAGE_RETURN && units[offset] !== LINE_FEED);
}

// Files of an ordinary size share one writer. A larger one gets its own, which is freed after it.
const ORDINARY_LENGTH = 1 << 17;
const sharedWriter = new MappingsWriter(ORDINARY_LENGTH);

/** `insertions` holds pairs of offset and length. Inserted text maps to the place where it went in. */
export function mappingsOf(code: string, insertions: Int32Array): string {
  const writer = code.length <= ORDINARY_LENGTH ? sharedWriter : new MappingsWriter(code.length);
  return writer.mappings(code, insertions);
}
