// Writes the mappings of a source map for a text that was only inserted into. Each word, run of spaces and
// punctuation mark gets a segment, so that columns stay exact through the transforms that follow.

const MARK = 0;
const WORD = 1;
const SPACE = 2;
const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;
const LINE_SEPARATOR = 0x2028;
const PARAGRAPH_SEPARATOR = 0x2029;
const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/** The kind of each UTF-16 unit. Two units are of one token if their kinds share a bit. */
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
const along = (generated: number, source: number) => `,${vlq(generated)}AA${vlq(source)}`;
const nextLine = (column: number) => `;AAC${vlq(-column)}`;

/** Segments for distances below this are made once, each as a 64-bit word whose last byte is its length. */
const NEAR = 128;
const READY = new Float64Array(2 * NEAR);
const READY_BYTES = Buffer.from(READY.buffer);
for (let index = 0; index < READY.length; index++) {
  const segment = index < NEAR ? along(index, index) : nextLine(index - NEAR);
  READY_BYTES[8 * index + 7] = READY_BYTES.write(segment, 8 * index, "latin1");
}

class Writer {
  readonly units: Uint16Array;
  readonly starts: Int32Array;
  readonly bytes: Buffer;
  readonly view: DataView;
  size = 0;
  /** The index in `starts` of the next token, the offset of the latest segment, and that of its line. */
  token = 0;
  previous = 0;
  lineStart = 0;

  constructor(capacity: number) {
    this.units = new Uint16Array(capacity + 1);
    this.starts = new Int32Array(capacity + 2);
    // A token takes 5 bytes for each unit at most, and the two insertions of a 4-unit element take 16 each.
    this.bytes = Buffer.allocUnsafeSlow(16 * capacity + 64);
    this.view = new DataView(this.bytes.buffer);
  }

  mappings(code: string, insertions: Int32Array): string {
    Buffer.from(this.units.buffer).write(code, "utf16le");
    this.units[code.length] = 0;
    findTokens(this.units, code.length, this.starts);
    this.size = this.token = this.previous = this.lineStart = 0;
    this.write("AAAA");
    for (let index = 0; index < insertions.length; index += 2) {
      const offset = insertions[index]!;
      this.tokensUpTo(offset);
      this.write(along(offset - this.previous + insertions[index + 1]!, offset - this.previous));
      this.previous = offset;
    }
    this.tokensUpTo(code.length);
    return this.bytes.toString("latin1", 0, this.size);
  }

  write(segment: string): void {
    for (let index = 0; index < segment.length; index++) this.bytes[this.size++] = segment.charCodeAt(index);
  }

  tokensUpTo(limit: number): void {
    for (let start; (start = this.nearTokensUpTo(limit)) <= limit; this.token++) {
      const broke = endsLine(this.units, start);
      this.write(
        broke ? nextLine(this.previous - this.lineStart) : along(start - this.previous, start - this.previous),
      );
      if (broke) this.lineStart = start;
      this.previous = start;
    }
  }

  /** The hot loop. It stops at the first token that has no ready segment, or is past `limit`, and returns its start. */
  nearTokensUpTo(limit: number): number {
    const { units, starts, view } = this;
    const ready = READY;
    const readyBytes = READY_BYTES;
    let { size, token, previous, lineStart } = this;
    for (let start; (start = starts[token]!) <= limit; token++) {
      let index = start - previous;
      if (index >= NEAR) break;
      if (endsLine(units, start)) {
        if (previous - lineStart >= NEAR) break;
        index = NEAR + previous - lineStart;
        lineStart = start;
      }
      view.setFloat64(size, ready[index]!, true);
      size += readyBytes[8 * index + 7]!;
      previous = start;
    }
    this.size = size;
    this.token = token;
    this.previous = previous;
    this.lineStart = lineStart;
    return starts[token]!;
  }
}

/** Lists where each token after the first starts, then the end of the text and one more. No branch to mispredict. */
function findTokens(units: Uint16Array, length: number, starts: Int32Array): void {
  const kinds = KINDS;
  let count = 0;
  let previous = kinds[units[0]!]!;
  for (let offset = 1; offset <= length; offset++) {
    const kind = kinds[units[offset]!]!;
    starts[count] = offset;
    count = (count + (((kind & previous) - 1) >>> 31)) | 0;
    previous = kind;
  }
  starts[count] = length + 1;
}

/** Lines end where JavaScript says they do, since that is how the next transform counts them. */
function endsLine(units: Uint16Array, offset: number): boolean {
  const unit = units[offset - 1]!;
  if (unit > CARRIAGE_RETURN) return (unit | 1) === PARAGRAPH_SEPARATOR;
  return unit === LINE_FEED || (unit === CARRIAGE_RETURN && units[offset] !== LINE_FEED);
}

// Files of an ordinary size share one writer. A larger one gets its own, which is freed after it.
const ORDINARY = 1 << 17;
const shared = new Writer(ORDINARY);

/** `insertions` holds pairs of offset and length. Inserted text maps to the place where it went in. */
export function mappingsOf(code: string, insertions: Int32Array): string {
  return (code.length <= ORDINARY ? shared : new Writer(code.length)).mappings(code, insertions);
}
