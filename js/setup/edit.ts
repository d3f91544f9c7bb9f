// Adds aponta to a bundler's config.
import { parse } from "@babel/parser";
import type * as t from "@babel/types";
import { nameOf, Tree, Unsure } from "./find.ts";
import { type Insertion, Layout } from "./layout.ts";

/** As in internal/setup/config.go. */
export interface Job {
  fileName: string;
  source: string;
  /** The module to import, and the name that it gives. */
  module: string;
  name: string;
  /** The two forms of the import, without a semicolon. */
  import: string;
  require: string;
  /** The keys that lead to the list that gets `entry`. With none, the whole config is passed to `name`. */
  keys: string[] | null;
  entry: string;
}

export type Outcome =
  { status: "present" } | { status: "edited"; source: string } | { status: "unsure" | "invalid"; line: number };

export function addPlugin(job: Job): Outcome {
  const mark = job.source.startsWith("\uFEFF") ? "\uFEFF" : "";
  const source = job.source.slice(mark.length);
  try {
    const edited = edit(source, job);
    if (edited === source) return { status: "present" };
    parseConfig(edited, job.fileName);
    return { status: "edited", source: mark + edited };
  } catch (error) {
    if (error instanceof Unsure) return { status: "unsure", line: error.line };
    if (error instanceof SyntaxError && "loc" in error)
      return { status: "invalid", line: (error.loc as t.SourceLocation["start"]).line };
    throw error;
  }
}

function parseConfig(source: string, fileName: string): t.File {
  return parse(source, {
    sourceType: "unambiguous",
    plugins: /\.[cm]?ts$/.test(fileName) ? ["typescript"] : [],
    allowAwaitOutsideFunction: true,
    attachComment: false,
    createParenthesizedExpressions: true,
  });
}

function edit(source: string, job: Job): string {
  const file = parseConfig(source, job.fileName);
  const tree = new Tree(file.program);
  const layout = new Layout(source, file);
  const imported = tree.nodes.find((node) => node.type === "StringLiteral" && node.value === job.module);
  if (imported && isUsed(tree, imported)) return source;
  const taken = tree.mentions(job.name)[0];
  if (taken && !imported) throw new Unsure(taken);
  // The module is imported, but under another name or none.
  if (imported && !namesBoundBy(tree, imported)?.includes(job.name)) throw new Unsure(imported);

  const { value, commonJS } = tree.exported();
  const insertions = imported ? [] : [layout.addImport(commonJS ? job.require : job.import, job.module)];
  if (!job.keys) return layout.apply([...insertions, ...wrap(tree, value, job.name)]);
  // Two configs may share one list.
  const targets = new Map(tree.objects(value).flatMap((object) => targetsIn(tree, object, job.keys!, job.entry)));
  for (const [list, entry] of targets) insertions.push(...layout.append(list, entry));
  return layout.apply(insertions);
}

const holds = (outer: t.Node, inner: t.Node) => outer.start! <= inner.start! && inner.end! <= outer.end!;
const statementAround = (tree: Tree, inner: t.Node) => tree.program.body.find((node) => holds(node, inner));

/** Whether anything but the import itself uses what `specifier` brings in. */
function isUsed(tree: Tree, specifier: t.Node): boolean {
  const statement = statementAround(tree, specifier);
  const usedElsewhere = (name: string) => tree.mentions(name).some((node) => !holds(statement!, node));
  return namesBoundBy(tree, specifier)?.some(usedElsewhere) ?? true;
}

/** The names that the statement around `specifier` declares, or undefined if it does more than import. */
function namesBoundBy(tree: Tree, specifier: t.Node): string[] | undefined {
  const statement = statementAround(tree, specifier);
  if (statement?.type === "ImportDeclaration") return statement.specifiers.map(({ local }) => local.name);
  if (statement?.type !== "VariableDeclaration") return undefined;
  const { id, init } = statement.declarations.find((declaration) => holds(declaration, specifier))!;
  if (init?.type !== "CallExpression" || nameOf(init.callee) !== "require") return undefined;
  return tree.nodes.flatMap((node) => (node.type === "Identifier" && holds(id, node) ? [node.name] : []));
}

type Target = [list: t.ArrayExpression | t.ObjectExpression, entry: string];

function targetsIn(tree: Tree, object: t.ObjectExpression, keys: string[], entry: string): Target[] {
  const [key, ...rest] = keys;
  const value = tree.property(object, key!);
  if (!value) return [[object, `${key}: ${rest.reduceRight((inner, name) => `{ ${name}: ${inner} }`, `[${entry}]`)}`]];
  if (rest.length === 0) return tree.arrays(value).map((array) => [array, entry]);
  const inner = tree.resolve(value);
  if (inner.type !== "ObjectExpression") throw new Unsure(inner);
  return targetsIn(tree, inner, rest, entry);
}

function wrap(tree: Tree, value: t.Node, name: string): Insertion[] {
  const declared = value.type === "FunctionDeclaration";
  // As an argument, a declared function would lose its name.
  const usedByName = declared && value.id && tree.mentions(value.id.name).length > 1;
  if (usedByName || value.type === "ExportSpecifier") throw new Unsure(value);
  return [
    { at: value.start!, text: `${name}(` },
    { at: value.end!, text: declared ? ");" : ")" },
  ];
}
