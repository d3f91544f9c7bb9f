// Runs the Go stamper (cmd/stampwasm) inside this process.
import { readFileSync } from "node:fs";

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  maxBytes(): number;
  reserve(size: number): number;
  stamp(projectBytes: number, pathBytes: number, sourceBytes: number, callSites: number): number;
}

/** Mirrors stamp.Result. `insertions` holds pairs of offset and length, and is valid until the next scan. */
export interface Scan {
  cause: number;
  line: number;
  insertions: Int32Array;
  text: string;
}

export class Scanner {
  readonly maxBytes: number;
  readonly #go: Exports;
  #bytes: Buffer = Buffer.alloc(0);

  constructor() {
    const module = new WebAssembly.Module(readFileSync(new URL("./stamp.wasm", import.meta.url)));
    const instance = new WebAssembly.Instance(module, { wasi_snapshot_preview1: this.#system(module) });
    this.#go = instance.exports as unknown as Exports;
    this.#go._initialize();
    this.maxBytes = this.#go.maxBytes();
  }

  scan(code: string, path: string, project: string, callSites: boolean): Scan {
    // A unit takes three bytes at most. One character past the limit is enough for Go to refuse the file.
    const room = Math.min(3 * code.length, this.maxBytes + 4);
    const input = this.#go.reserve(project.length + 3 * path.length + room);
    const projectBytes = this.#memory().write(project, input, project.length);
    const pathBytes = this.#bytes.write(path, input + projectBytes, 3 * path.length);
    const sourceBytes = this.#bytes.write(code, input + projectBytes + pathBytes, room);
    const reply = this.#go.stamp(projectBytes, pathBytes, sourceBytes, Number(callSites));

    const memory = this.#memory();
    const field = (index: number) => memory.readInt32LE(reply + 4 * index);
    return {
      cause: field(0),
      line: field(1),
      insertions: new Int32Array(memory.buffer, field(2), 2 * field(3)),
      text: memory.toString("utf8", field(4), field(4) + field(5)),
    };
  }

  /** Growing the memory empties every view of it. */
  #memory(): Buffer {
    if (this.#bytes.length === 0) this.#bytes = Buffer.from(this.#go.memory.buffer);
    return this.#bytes;
  }

  /** The stamper does no I/O, so Go's runtime gets a clock and calls that do nothing. node:wasi would print a warning. */
  #system(module: WebAssembly.Module): WebAssembly.ModuleImports {
    return {
      ...Object.fromEntries(WebAssembly.Module.imports(module).map(({ name }) => [name, () => 0])),
      clock_time_get: (_clock: number, _precision: bigint, result: number) => {
        this.#memory().writeBigUInt64LE(process.hrtime.bigint(), result);
        return 0;
      },
      proc_exit(code: number) {
        throw new Error(`exit status ${code}`);
      },
    };
  }
}
