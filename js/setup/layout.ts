// Insertions that look like the code around them. Nothing is ever removed or printed again.
import type * as t from "@babel/types";
import { type Import, positionOf } from "./import-order.ts";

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

  /** Adds an import or require statement among the file's others. `statement` has double quotes and no semicolon. */
  addImport(statement: string, module: string): Insertion {
    const { body, directives } = this.#file.program;
    const firstOther = body.findIndex((node) => !this.#isImport(node));
    const imports = body.slice(0, firstOther);
    if (imports.length === 0) {
      const directive = directives.at(-1);
      return directive ? this.#after(directive, body[0]!, statement, false) : this.#before(body[0]!, statement, true);
    }
    const described = imports.map((node, at) => this.#describe(node, imports[at - 1]));
    const { index, side, blankLine } = positionOf(module, described);
    if (side === "before") return this.#before(body[index]!, statement, blankLine);
    return this.#after(body[index]!, body[index + 1]!, statement, blankLine);
  }

  #describe(node: t.Statement, previous: t.Statement | undefined): Import {
    const text = this.#textOf(node);
    const declared = node.type === "ImportDeclaration" ? node.source.value : undefined;
    return {
      module: declared ?? /require\(\s*["'`]([^"'`]*)/.exec(text)?.[1] ?? "",
      forEffect: /^(import\s*["']|require\()/.test(text),
      typeOnly: node.type === "ImportDeclaration" && node.importKind === "type",
      blankLineBefore: previous !== undefined && /\n\s*\n/.test(this.#source.slice(previous.end!, node.start!)),
    };
  }

  #before(next: t.Node, statement: string, blankLine: boolean): Insertion {
    const gap = this.#newline.repeat(blankLine ? 2 : 1);
    return { at: this.#startOfCode(next), text: this.#styled(statement, next, next) + gap };
  }

  #after(anchor: t.Node, next: t.Node, statement: string, blankLine: boolean): Insertion {
    const text = this.#newline.repeat(blankLine ? 2 : 1) + this.#styled(statement, anchor, next);
    const sharesLine = next.loc!.start.line === anchor.loc!.end.line;
    if (sharesLine) return { at: anchor.end!, text: text.replace(/;?$/, ";") };
    const remark = this.#file.comments?.findLast(
      (comment) => comment.start! >= anchor.end! && comment.loc!.start.line === anchor.loc!.end.line,
    );
    return { at: (remark ?? anchor).end!, text };
  }

  /** Gives `statement` the quotes and the ending of `model`. */
  #styled(statement: string, model: t.Node, next: t.Node): string {
    const sample = this.#textOf(model);
    const quote = /["']/.exec(sample + this.#textOf(this.#file.program.body.at(-1)!))?.[0] ?? '"';
    // Without a semicolon of its own, the statement could run on into the next.
    const bare = !sample.endsWith(";") && !/^[([`]/.test(this.#textOf(next));
    return statement.replaceAll('"', quote) + (bare ? "" : ";");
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
      const endsOtherLine = this.#textBefore(comment.start!).trim() !== "";
      if (!attached || endsOtherLine || fileDirective.test(comment.value)) break;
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
    return /^[ \t]*/.exec(this.#textBefore(offset))![0];
  }

  /** The part of a line that comes before `offset`. */
  #textBefore(offset: number): string {
    return this.#source.slice(this.#source.lastIndexOf("\n", offset) + 1, offset);
  }

  #indentStep(): string {
    return /^(\t| {2,})(?=[^\s*])/m.exec(this.#source)?.[0] ?? "  ";
  }
}
