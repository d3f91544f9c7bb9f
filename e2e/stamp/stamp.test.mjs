// The JSX stamper, as the plugins call it, against a real parser.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { corpus } from "../../bench/stamp-corpus.mjs";
import { loadStamper, mutations, placesIn, repo, requireReference, stamp, stamped } from "./tools.mjs";

const { parseSync, visitorKeys } = requireReference("oxc-parser");
const { TraceMap, decodedMappings, originalPositionFor } = requireReference("@jridgewell/trace-mapping");

const sources = corpus(".tsx");
const ambiguous = JSON.parse(fs.readFileSync(`${repo}/internal/stamp/testdata/ambiguous-jsx.json`, "utf8"));

/** Returns the syntax tree, or undefined if the code has errors. */
function parse(code) {
  const { program, errors } = parseSync("a.tsx", code, { sourceType: "module", rawTransfer: true });
  return errors.length === 0 ? program : undefined;
}

function eachElement(node, visit, ancestors = []) {
  if (node?.type === "JSXElement") visit(node, ancestors);
  for (const key of visitorKeys[node?.type] ?? []) {
    for (const child of [node[key]].flat()) eachElement(child, visit, [...ancestors, node]);
  }
}

const nameOf = ({ openingElement: { name } }, code) => code.slice(name.start, name.end);
const isRecorder = (node) => node?.type === "CallExpression" && node.callee.name === "$aponta";
const stampOf = (element) => element.openingElement.attributes.find(({ name }) => name?.name === "data-aponta-loc");
const calleeOf = ({ callee }) => callee?.property?.name ?? callee?.name;

/** What the rules ask for each element of the source, in order: "@place", "place Tag" or nothing. */
function wantedMarks(program, code, file, isDomTag) {
  const placeOf = placesIn(code);
  const marks = [];
  eachElement(program, (element, ancestors) => {
    const name = nameOf(element, code);
    const place = `${file}:${placeOf(element.start)}`;
    const verbatim = ancestors.some((node) =>
      /^(useState|useReducer|renderTo(String|StaticMarkup))$/.test(calleeOf(node)),
    );
    const translated = ancestors.some(
      (node) =>
        node.type === "JSXElement" && /^<Trans\b|\si18nKey=/.test(code.slice(node.start, node.openingElement.end)),
    );
    const component = !/[-:]/.test(name) && /^[^a-z]|\./.test(name);
    if (stampOf(element)) marks.push(`@${stampOf(element).value?.value}`);
    else if (verbatim || !(component || isDomTag(name))) marks.push("");
    else marks.push(component || translated ? `${place} ${name}` : `@${place}`);
  });
  return marks;
}

function foundMarks(program) {
  const marks = [];
  eachElement(program, (element, ancestors) => {
    const value = stampOf(element)?.value;
    if (isRecorder(ancestors.at(-1))) marks.push(ancestors.at(-1).arguments[1].value);
    else marks.push(stampOf(element) ? `@${value?.expression?.value ?? value?.value}` : "");
  });
  return marks;
}

/** The tree as text, without positions and without anything that stamping may add. */
function outline(program) {
  const added = (node) =>
    node?.type === "EmptyStatement" || node?.id?.name === "$aponta" || node?.name?.name === "data-aponta-loc";
  return JSON.stringify(program, (key, node) => {
    if (key === "start" || key === "end" || typeof node === "bigint") return undefined;
    if (Array.isArray(node)) return node.filter((item) => !added(item));
    const inner = node?.type === "JSXExpressionContainer" ? node.expression : node;
    if (isRecorder(inner)) return inner.arguments[0];
    return inner?.type === "JSXElement" ? inner : node;
  });
}

const drawsSomething = (name) => !/^(head|meta|link|title|style|script|noscript|template|slot|base)$/.test(name);

/** Returns the number of marks. */
function checkAgainstParser(code, output, file, isDomTag = drawsSomething) {
  const [before, after] = [parse(code), parse(output)];
  assert.ok(after, `the output does not parse: ${file}\n${output.slice(0, 500)}`);
  const marks = foundMarks(after);
  assert.deepEqual(marks, wantedMarks(before, code, file, isDomTag), `${file}\n${output.slice(0, 500)}`);
  assert.ok(outline(after) === outline(before), `the program changed: ${file}\n${output.slice(0, 500)}`);
  return marks.filter(Boolean).length;
}

test("every element in real sources gets its place, and nothing else changes", (t) => {
  let marks = 0;
  for (const { file, code } of sources) marks += checkAgainstParser(code, stamped(code, file), file);
  t.diagnostic(`${marks} elements in ${sources.length} files`);
  assert.ok(marks > 10_000);
});

test("a BOM and CRLF change no place", () => {
  for (const { file, code } of sources) {
    const saved = stamped(`\uFEFF${code.replaceAll("\n", "\r\n")}`, file);
    assert.ok(saved.slice(1).replaceAll("\r\n", "\n") === stamped(code, file), file);
  }
});

test("hard snippets and their mutations are stamped as the parser reads them, or refused", (t) => {
  const pieces = [..."<>/(){}'\"`!?:;,.=\n ", "<a/>", "</b>", "<b>", "<A/>", "=>", "/*", "*/", "//", "++", " in ", "é"];
  const isDomTag = (name) => /^([abgipqsu]|div|svg|path|th|[a-z][^:.]*-[^:.]*)$/.test(name);
  const counts = { stamped: 0, refused: 0 };
  for (const code of mutations(ambiguous, pieces, 30_000)) {
    const result = stamp(code, "a.tsx", { callSites: true });
    // The parser lets JSDoc's `T?` pass as a type, which TypeScript does not.
    const program = parse(code);
    if (!program || outline(program).includes("TSJSDoc")) continue;
    if (!result?.warning) checkAgainstParser(code, result?.code ?? code, "a.tsx", isDomTag);
    counts[result?.warning ? "refused" : "stamped"]++;
  }
  t.diagnostic(JSON.stringify(counts));
  assert.ok(counts.stamped > 3 * counts.refused);
});

test("any file name survives in both kinds of mark", () => {
  for (const name of [`"'`, "a&amp;b", "back\\slash", "{a}`${b}`", "line\n  feed\u2028", "港口/Preço 😀", "%zz<b>*/"]) {
    const code = "x = <p><A /></p>";
    assert.equal(checkAgainstParser(code, stamped(code, `${name}.tsx`), `${name}.tsx`), 2);
  }
});

function checkMap(code, file) {
  const { code: output, map } = stamp(code, file, { callSites: true }) ?? {};
  if (!output) return;
  assert.deepEqual([map.sources, map.sourcesContent], [[file], [code]]);
  const [before, after] = [code, output].map((text) => text.split(/\r\n|[\r\n\u2028\u2029]/));
  const mappings = decodedMappings(new TraceMap(map));
  assert.equal(mappings.length, before.length);
  mappings.forEach((segments, line) => {
    // Where an insertion and the token after it share a source column, the token's segment is the later one.
    const columns = new Map(segments.map(([generated, , , column]) => [column, generated]));
    assert.ok(segments.every((segment) => segment[2] === line));
    for (const { 0: token, index } of before[line].matchAll(/(?:[\w$]|[^\0-\x7f\s])+|\S/g)) {
      if (!columns.has(index) || !after[line].startsWith(token, columns.get(index))) {
        assert.fail(`${file}:${line + 1}:${index + 1} ${token}`);
      }
    }
  });
}

test("the source map has the exact column of every word and mark", () => {
  for (const { file, code } of sources) checkMap(code, file);
  checkMap("<A/>", "a.jsx");
  checkMap("\uFEFFx = '😀\u2028';\r\ny = <p\u00a0>é<A/><B/></p>;\rz = <b/> // end", "a.jsx");
  checkMap(`x = <p>${"<A/>".repeat(40_000)}${"\n".repeat(200_000)}${"a".repeat(5000)}<b/></p>`, "a.jsx");
});

test("a statement after stamps on its line maps to its own column", () => {
  const code = fs.readFileSync(`${repo}/internal/stamp/testdata/cases/sourcemap-drift.tsx`, "utf8");
  const result = stamp(code, "a.tsx", { callSites: true });
  for (const word of ["debugger", "new Error"]) {
    const [line, column] = placesIn(result.code)(result.code.indexOf(word)).split(":").map(Number);
    const found = originalPositionFor(new TraceMap(result.map), { line, column: column - 1 });
    assert.equal(`${found.line}:${found.column + 1}`, placesIn(code)(code.indexOf(word)));
  }
});

test("a file that cannot be stamped gets a warning with the cause, and the next one works", () => {
  const warningFor = (code, lang) => stamp(code, "a.tsx", { callSites: true, lang }).warning;
  assert.match(warningFor("\n<a></b>"), /^Line 2 .* syntax error/);
  assert.match(warningFor("\n<a></b>", "pt"), /^A linha 2 /);
  assert.match(warningFor("\n\nlet a: T\n<div/>"), /^Line 4 can be read in two ways/);
  assert.match(warningFor(`${"<a b={`${".repeat(5000)}</a>`), /nested too deeply/);
  assert.match(warningFor(`<a/>${" ".repeat(8 << 20)}`), /limit of 8 MB/);
  assert.match(warningFor(`<a/>;"${"港".repeat(3 << 20)}"`), /limit of 8 MB/);
  assert.equal(stamp("export const a = 1 < 2", "a.tsx", { callSites: true }), undefined);
  assert.equal(stamped("'\ud800', <a/>", "a.tsx"), `'\ud800', <a data-aponta-loc="a.tsx:1:6"/>`);
});

test("a file just under the limit is stamped to its end", () => {
  const lines = Math.floor((8 << 20) / 30);
  assert.ok(stamped("x = <p>é<Button a='1' /></p>\n".repeat(lines), "a.tsx").includes(`"a.tsx:${lines}:9 Button"`));
});

test("a missing stamp.wasm gives a warning, not an exception", async () => {
  const broken = await loadStamper({ withWasm: false });
  assert.match(broken.stamp("<a/>", "a.tsx", { callSites: true }).warning, /ENOENT.*installing aponta again/);
});

test("a file's extension decides whether it is stamped", () => {
  const handled = "tsx jsx js mjs html htm vue astro".split(" ");
  for (const extension of [...handled, ..."ts cjs svelte mdx css".split(" ")]) {
    const file = `a.${extension}`;
    assert.equal(stamped("<template><p /></template>", file).includes(file), handled.includes(extension), file);
  }
});
