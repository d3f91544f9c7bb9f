// Follows a config file's export to the literals that make it up, and gives up wherever it would have to guess.
import type * as t from "@babel/types";

/** Thrown at the node that cannot be followed. */
export class Unsure extends Error {
  readonly line: number;

  constructor(node: t.Node) {
    super();
    this.line = node.loc?.start.line ?? 1;
  }
}

/** These return the config that they are given, or a merge that joins its lists to the others'. */
const passesThrough = /^(define\w*Config|mergeConfig|mergeRsbuildConfig|merge)$/;

const isFunction = (node: t.Node): node is t.Function => /Function|Method/.test(node.type) && "body" in node;

export function nameOf(node: t.Node | null | undefined): string | undefined {
  if (node?.type === "Identifier") return node.name;
  if (node?.type === "StringLiteral") return node.value;
  return node?.type === "MemberExpression" ? nameOf(node.property) : undefined;
}

function childrenOf(node: t.Node): t.Node[] {
  return Object.values(node)
    .flat()
    .filter((value): value is t.Node => typeof value?.type === "string");
}

export class Tree {
  readonly program: t.Program;
  readonly nodes: t.Node[] = [];
  readonly #parents = new Map<t.Node, t.Node>();

  constructor(program: t.Program) {
    this.program = program;
    this.nodes.push(program);
    for (const node of this.nodes) {
      for (const child of childrenOf(node)) {
        this.#parents.set(child, node);
        this.nodes.push(child);
      }
    }
  }

  mentions(name: string): t.Node[] {
    return this.nodes.filter((node) => node.type === "Identifier" && node.name === name);
  }

  /** The file's one default export. */
  exported(): { value: t.Node; commonJS: boolean } {
    const found = this.nodes.flatMap((node): { value: t.Node; commonJS: boolean }[] => {
      if (node.type === "ExportDefaultDeclaration") return [{ value: node.declaration, commonJS: false }];
      if (node.type === "TSExportAssignment") return [{ value: node.expression, commonJS: false }];
      if (node.type === "ExportSpecifier" && nameOf(node.exported) === "default")
        return [{ value: node, commonJS: false }];
      if (node.type !== "MemberExpression" || nameOf(node.object) !== "module" || nameOf(node) !== "exports") return [];
      const parent = this.#parents.get(node);
      if (parent?.type !== "AssignmentExpression" || parent.left !== node) throw new Unsure(node);
      return [{ value: parent.right, commonJS: true }];
    });
    if (found.length !== 1) throw new Unsure(found[1]?.value ?? this.program);
    return found[0]!;
  }

  /** Every object literal that `node` can give as a config. */
  objects(node: t.Node, depth = 0): t.ObjectExpression[] {
    const follow = (next: t.Node | null | undefined) => {
      if (!next || depth > 20) throw new Unsure(node);
      return this.objects(next, depth + 1);
    };
    const value = this.resolve(node);
    if (value.type === "ObjectExpression") return [value];
    if (value.type === "ArrayExpression") return value.elements.flatMap(follow);
    if (value.type === "ConditionalExpression") return [value.consequent, value.alternate].flatMap(follow);
    if (isFunction(value)) return this.#returned(value).flatMap(follow);
    if (value.type === "CallExpression" && passesThrough.test(nameOf(value.callee) ?? "")) {
      return follow(value.arguments.at(-1));
    }
    throw new Unsure(value);
  }

  /** Every array literal that `node` can be. */
  arrays(node: t.Node): t.ArrayExpression[] {
    const value = this.resolve(node);
    if (value.type === "ArrayExpression") return [value];
    if (value.type === "ConditionalExpression")
      return [value.consequent, value.alternate].flatMap((n) => this.arrays(n));
    if (value.type === "CallExpression" && value.callee.type === "MemberExpression") {
      const method = nameOf(value.callee);
      const keepsAll = method === "concat" || (method === "filter" && nameOf(value.arguments[0]) === "Boolean");
      if (keepsAll) return this.arrays(value.callee.object);
    }
    throw new Unsure(value);
  }

  /** The value of `key` in `object`, or undefined if it surely has none. */
  property(object: t.ObjectExpression, key: string): t.Node | undefined {
    const assigned = this.nodes.find((node) => node.type === "AssignmentExpression" && nameOf(node.left) === key);
    if (assigned) throw new Unsure(assigned);
    // The last one wins, and a spread or a computed key may be it.
    for (const member of object.properties.toReversed()) {
      if (member.type === "SpreadElement" || member.computed) throw new Unsure(member);
      if (nameOf(member.key) === key) return member.type === "ObjectProperty" ? member.value : member;
    }
    return undefined;
  }

  /** Looks through type assertions and variables. */
  resolve(node: t.Node): t.Node {
    for (const seen = new Set<t.Node>(); !seen.has(node);) {
      seen.add(node);
      if (node.type === "Identifier") node = this.#valueOf(node);
      else if (node.type === "ExportSpecifier") node = node.local;
      else if (/^(TS|Parenthesized)/.test(node.type) && "expression" in node) node = node.expression as t.Node;
      else return node;
    }
    throw new Unsure(node);
  }

  #valueOf(use: t.Identifier): t.Node {
    const reassigned = this.nodes.some(
      (node) => node.type === "AssignmentExpression" && nameOf(node.left) === use.name,
    );
    for (let scope = this.#parents.get(use); scope && !reassigned; scope = this.#parents.get(scope)) {
      if (isFunction(scope) && scope.params.some((param) => this.#binds(param, use.name))) break;
      if (scope.type !== "Program" && scope.type !== "BlockStatement") continue;
      for (const statement of scope.body) {
        const declared = statement.type === "ExportNamedDeclaration" ? statement.declaration : statement;
        if (declared?.type === "FunctionDeclaration" && declared.id?.name === use.name) return declared;
        if (declared?.type !== "VariableDeclaration") continue;
        const variable = declared.declarations.find(({ id }) => this.#binds(id, use.name));
        if (variable && (variable.id.type !== "Identifier" || !variable.init)) throw new Unsure(use);
        if (variable?.init) return variable.init;
      }
    }
    throw new Unsure(use);
  }

  #binds(pattern: t.Node, name: string): boolean {
    return this.mentions(name).some((node) => node.start! >= pattern.start! && node.end! <= pattern.end!);
  }

  #returned(fn: t.Function): (t.Node | null | undefined)[] {
    if (fn.body.type !== "BlockStatement") return [fn.body];
    const within = (node: t.Node): t.ReturnStatement[] =>
      node.type === "ReturnStatement" ? [node] : isFunction(node) ? [] : childrenOf(node).flatMap(within);
    const returns = within(fn.body);
    return returns.length > 0 ? returns.map(({ argument }) => argument) : [undefined];
  }
}
