// The markup stamper against each framework's own compiler, on real components.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { corpus } from "../../bench/stamp-corpus.mjs";
import { mutations, placesIn, repo, requireReference, stamp, stamped } from "./tools.mjs";

const importReference = (name) => import(pathToFileURL(requireReference.resolve(name)));
const vueCompiler = requireReference("@vue/compiler-sfc");
const astroCompiler = await importReference("@astrojs/compiler-rs");
const parse5 = await importReference("parse5");
const svelteCompiler = requireReference("svelte/compiler");

const STAMP = "data-aponta-loc";
const unseen = /^(base|head|link|meta|noscript|script|slot|style|template|title)$/;

// A reader lists the `tags` of a file as { start, stampable, stamp }, and gives its `compiled` form without stamps.

function readVue(code) {
  const { descriptor, errors } = vueCompiler.parse(code, { sourceMap: false });
  if (errors.length > 0) return undefined;
  const tags = [];
  const visit = (node) => {
    if (node.tag) {
      const stamp = node.props.find(({ name }) => name === STAMP)?.value.content;
      tags.push({ start: node.loc.start.offset, stampable: node.tagType === 0 && !unseen.test(node.tag), stamp });
    }
    node.children?.forEach(visit);
  };
  descriptor.template?.ast?.children.forEach(visit);
  const blocks = [descriptor.script, descriptor.scriptSetup, ...descriptor.styles, ...descriptor.customBlocks];
  const dropStamp = (node) => void (node.props &&= node.props.filter(({ name }) => name !== STAMP));
  const render = () =>
    vueCompiler.compileTemplate({
      source: descriptor.template.content,
      filename: "a.vue",
      id: "a",
      compilerOptions: { expressionPlugins: ["typescript"], nodeTransforms: [dropStamp] },
    }).code;
  return { tags, compiled: [descriptor.template && render(), ...blocks.map((block) => block?.content)] };
}

function readAstro(code) {
  const { ast, diagnostics } = astroCompiler.parse(code);
  if (diagnostics.length > 0) return undefined;
  const tags = [];
  JSON.stringify(ast.body, (_, node) => {
    if (node?.type === "JSXOpeningElement") {
      const { name = "" } = node.name;
      const value = node.attributes.find((attribute) => attribute.name?.name === STAMP)?.value;
      const stampable = node.name.type === "JSXIdentifier" && /^[a-z][^:.]*$/.test(name) && !unseen.test(name);
      tags.push({ start: node.start, stampable, stamp: value?.expression?.value ?? value?.value });
    }
    return node;
  });
  const stamps = /(?: data-aponta-loc="[^"]*"|"data-aponta-loc": "[^"]*",?)/g;
  const compiled = astroCompiler.transform(code, { filename: "a.astro", normalizedFilename: "a.astro" }).code;
  // A custom element's stamp is a prop, which changes how its object is laid out.
  return { tags, compiled: compiled.replace(stamps, "").replace(/\s+/g, "") };
}

function readHtml(code) {
  const document = parse5.parse(code, { sourceCodeLocationInfo: true });
  const tags = new Map();
  const visit = (node) => {
    const start = node.sourceCodeLocation?.startTag?.startOffset;
    const stamp = node.attrs?.find(({ name }) => name === STAMP)?.value;
    if (start !== undefined) tags.set(start, { start, stampable: !unseen.test(node.tagName), stamp });
    node.attrs &&= node.attrs.filter(({ name }) => name !== STAMP);
    (node.content ?? node).childNodes?.forEach(visit);
  };
  visit(document);
  return { tags: [...tags.values()], compiled: parse5.serialize(document) };
}

const readers = { ".vue": readVue, ".astro": readAstro, ".html": readHtml };

/** Returns the number of stamps. With `complete` off, a tag may lack its stamp, but none may be wrong. */
function checkAgainstCompiler(read, code, output, file, complete = true) {
  const [before, after] = [read(code), read(output)];
  const context = `${file}\n${output.slice(0, 500)}`;
  assert.ok(after, `the output does not parse: ${context}`);
  const placeOf = placesIn(code);
  const found = after.tags.map((tag) => tag.stamp);
  const wanted = before.tags.map(({ start, stampable }, index) =>
    stampable && (complete || found[index]) ? `${file}:${placeOf(start)}` : undefined,
  );
  assert.deepEqual(found, wanted, context);
  assert.deepEqual(after.compiled, before.compiled, context);
  return found.filter(Boolean).length;
}

/** Vue's compiler throws on some broken templates that its parser lets through. */
function accepts(read, code) {
  try {
    return read(code) !== undefined;
  } catch {
    return false;
  }
}

const samples = {
  ".vue": [
    `<script>"<b>"</script><template><p :a="b<c">{{ a <b }}</p><A><template #a><i/></template></A></template>`,
    `<template><p v-pre>{{<b/>}}</p><!-- <b> --><textarea><b/></textarea><br></template><docs><b/></docs>`,
  ],
  ".astro": [
    "---\nconst a = `\n---\n<b>`\n---\n<ul a={b} c='<b>'>{a.map((b) => <li>it's {b < 1 && <br>}</li>)}</ul>",
    "<p is:raw>{<b></p><!-- <b> -->{a ? <b/><i/> : '<b>'}<script>'<b>'</script><A b=`<b>`><i/></A>",
  ],
  ".html": [
    `<!doctype html><title><b></title><p a='<b>' c=d/e>a < b<!-- <b> --><script>"<b>"</script><I>`,
    `<svg><title/><path d="<b>"/></svg><textarea><b></textarea><template><li></template><my-tag>`,
  ],
};

for (const [extension, read] of Object.entries(readers)) {
  test(`every tag in real ${extension} files gets its place, and nothing else changes`, (t) => {
    const sources = corpus(extension);
    let stamps = 0;
    for (const { file, code } of sources) stamps += checkAgainstCompiler(read, code, stamped(code, file), file);
    t.diagnostic(`${stamps} tags in ${sources.length} files`);
    assert.ok(stamps > 300);
  });

  test(`mutated ${extension} files get no wrong stamp`, (t) => {
    const pieces = [..."<>/{}'\"`!=-\n ", "<b>", "</b>", "<b/>", "{{", "}}", "<!--", "-->", "---", "é"];
    let checked = 0;
    for (const code of mutations(samples[extension], pieces, 3000)) {
      const result = stamp(code, `a${extension}`, { callSites: false });
      if (!result?.code || !accepts(read, code)) continue;
      checkAgainstCompiler(read, code, result.code, `a${extension}`, false);
      checked++;
    }
    t.diagnostic(`${checked} valid files`);
    assert.ok(checked > 200);
  });

  test(`any file name survives in ${extension}`, () => {
    const code = "<template><p>a</p></template>";
    for (const name of [`"'`, "a&amp;b", "back\\slash", "{{a}}<b>", "line\r\n feed", "港口/Preço 😀"]) {
      const file = name + extension;
      assert.equal(read(stamped(code, file)).tags.at(-1).stamp, `${file}:1:11`);
    }
  });
}

test("Vue's stamps go to exactly the names that it takes for DOM tags", () => {
  const { isHTMLTag, isSVGTag, isMathMLTag } = requireReference("@vue/shared");
  const tagsGo = fs.readFileSync(`${repo}/internal/stamp/tags.go`, "utf8");
  const names = tagsGo
    .match(/`[^`]*`/g)
    .join()
    .match(/\w+/g);
  assert.ok(names.length > 150);
  for (const name of names) {
    const isStamped = stamped(`<template><${name}/></template>`, "a.vue").includes(STAMP);
    assert.equal(isStamped, (isHTMLTag(name) || isSVGTag(name) || isMathMLTag(name)) && !unseen.test(name), name);
  }
});

test("Svelte needs no stamp, because its development build has exact places", () => {
  const code = "\uFEFF<div\r\n>😀 <b>a</b></div>";
  assert.equal(stamp(code, "a.svelte", { callSites: false }), undefined);
  assert.match(svelteCompiler.compile(code, { dev: true, filename: "a.svelte" }).js.code, /\[\[1, 0, \[\[2, 4\]\]\]\]/);
});
