// Insertions that look like the code around them. Nothing is ever removed or printed again.
import type * as t from "@babel/types";

export interface Insertion {
  at: number;
  text: string;
}

/** A comment of this kind speaks for the whole file, and works only at its top. */
const fileDirective = /@ts-(no)?check|<reference|eslint-(disable|env)\s|@(license|flow)|copyright|SPDX/i;

export class Layout {
  readonly #source: string;
  readonly #file: t.File;
  readonly #newline: string;

  constructor(source: string, file: t.File) {
    this.#source = source;
    this.#file = file;
    this.#newline = source.includes("\r\n") ? "\r\n" : "\n";
  }

  /** Adds an entry at the end of an array or object. */
  append(list: t.ArrayExpression | t.ObjectExpression, entry: string): Insertion[] {
    const last = (list.type === "ArrayExpression" ? list.elements : list.properties).findLast(Boolean);
    const inside = this.#source.slice(list.start! + 1, list.end! - 1);
    const end = list.start! + 1 + inside.trimEnd().length;
    const comma = list.extra?.trailingComma !== undefined;
    const separator = last && !comma ? [{ at: last.end!, text: "," }] : [];
    if (this.#source.slice(end, list.end!).includes("\n")) {
      const own = last && last.loc!.start.line > list.loc!.start.line;
      const indent = own ? this.#indentAt(last.start!) : this.#indentAt(list.start!) + this.#indentStep();
      return [...separator, { at: end, text: this.#newline + indent + entry + (comma || !last ? "," : "") }];
    }
    const padding = list.type === "ObjectExpression" && inside === "" ? " " : "";
    const gap = last || list.type === "ObjectExpression" ? " " : "";
    return [...separator, { at: end, text: gap + entry + padding }];
  }

  /** Adds an import or require statement after the file's others. `statement` has double quotes and no semicolon. */
  addImport(statement: string): Insertion {
    const { body, directives } = this.#file.program;
    const firstOther = body.findIndex((node) => !this.#isImport(node));
    const anchor = body.slice(0, firstOther).at(-1) ?? directives.at(-1);
    const sample = this.#textOf(anchor ?? body[0]!);
    const quote = /["']/.exec(sample)?.[0] ?? /["']/.exec(this.#textOf(body.at(-1)!))?.[0] ?? '"';
    // Without a semicolon of its own, the statement could run on into the next.
    const next = body[firstOther]!;
    const bare = !sample.endsWith(";") && !/^[([`]/.test(this.#textOf(next));
    const line = statement.replaceAll('"', quote) + (bare ? "" : ";");
    if (!anchor) return { at: this.#startOfCode(next), text: line + this.#newline + this.#newline };
    const sharesLine = next.loc!.start.line === anchor.loc!.end.line;
    if (sharesLine) return { at: anchor.end!, text: this.#newline + line + (bare ? ";" : "") };
    const remark = this.#file.comments?.findLast(
      (comment) => comment.start! >= anchor.end! && comment.loc!.start.line === anchor.loc!.end.line,
    );
    return { at: (remark ?? anchor).end!, text: this.#newline + line };
  }

  apply(insertions: Insertion[]): string {
    let result = "";
    let done = 0;
    for (const { at, text } of insertions.toSorted((a, b) => a.at - b.at)) {
      result += this.#source.slice(done, at) + text;
      done = at;
    }
    return result + this.#source.slice(done);
  }

  /** Where `statement` starts, with the comments that belong to it, such as a JSDoc type. */
  #startOfCode(statement: t.Node): number {
    let first: t.Node | t.Comment = statement;
    for (const comment of this.#file.comments?.toReversed() ?? []) {
      if (comment.end! > first.start!) continue;
      const attached = comment.loc!.end.line >= first.loc!.start.line - 1 || comment.value.includes("@type");
      if (!attached || fileDirective.test(comment.value)) break;
      first = comment;
    }
    return first.start!;
  }

  #isImport(node: t.Statement): boolean {
    if (node.type === "ImportDeclaration" || node.type === "TSImportEqualsDeclaration") return true;
    return /^((const|let|var)\s[^=]+=\s*)?require\(/.test(this.#textOf(node));
  }

  #textOf(node: t.Node): string {
    return this.#source.slice(node.start!, node.end!);
  }

  #indentAt(offset: number): string {
    return /^[ \t]*/.exec(this.#source.slice(this.#source.lastIndexOf("\n", offset) + 1))![0];
  }

  #indentStep(): string {
    return /^(\t| {2,})(?=[^\s*])/m.exec(this.#source)?.[0] ?? "  ";
  }
}
