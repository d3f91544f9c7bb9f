// For seeded hard texts, what the daemon writes is rendered by React, Vue and Svelte themselves as exactly that text.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import path from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { createApp } from "../harness/app.mjs";
import { daemonOf } from "../harness/daemon.mjs";
import { readFile } from "../harness/edits.mjs";
import { seeded } from "../harness/random.mjs";
import { binary, createSandbox, until } from "../harness/sandbox.mjs";
import { requireReference } from "../stamp/tools.mjs";

const ROUNDS = Number(process.env.ROUNDS ?? 12);
const ORIGIN = "http://localhost:1";

/** Each shows "Old words" in its <p>, or as its <input>'s placeholder. */
const places = [
  ["jsx", "export default () => <p>\r\n  Old words\r\n</p>;"],
  ["jsx", 'export default () => <input placeholder="Old words" />;'],
  ["jsx", "export default () => <p>{'Old words'}</p>;"],
  ["jsx", "export default () => <p>{`Old words`}</p>;"],
  ["vue", "<template><p>Old words</p></template>"],
  ["vue", "<template><input placeholder='Old words' /></template>"],
  ["vue", `<template><input :placeholder="'Old words'" /></template>`],
  ["vue", '<template><p>{{ "Old words" }}</p></template>'],
  ["vue", '<script setup>const a = "Old words";</script><template><p>{{ a }}</p></template>'],
  ["svelte", "<p>Old words</p>"],
  ["svelte", '<input placeholder="Old words" />'],
  ["svelte", '<p>{"Old words"}</p>'],
  ["svelte", "<script>const a = `Old words`;</script><p>{a}</p>"],
];

const pieces = [
  ..."a é 😀 ' \" ` \\ \\n $ ${ { } {{ }} < > </script> <!-- --> & &amp; &copy &# &#60; = / /* ; Old".split(" "),
  " words",
  "x\u00a0x",
  "x\u202ex",
];

const renderer = `import { createElement } from "react";
  import { renderToString } from "react-dom/server";
  import { render } from "svelte/server";
  import { createSSRApp } from "vue";
  import * as vue from "vue/server-renderer";
  export const jsx = (component) => renderToString(createElement(component));
  export const svelte = (component) => render(component).body;
  const drawVue = (component) => vue.renderToString(createSSRApp(component));
  export { drawVue as vue };`;

/** Makes the panel's calls to the daemon of this test's project. */
async function actAsPanel(box, root) {
  const serve = box.start(binary, ["serve", "--origin", ORIGIN], { cwd: root });
  await until("the daemon", () => serve.out.includes("<script"));
  const origin = `http://127.0.0.1:${daemonOf(box, root).port}`;
  const [, secret] = /aponta-secret" content="([^"]+)/.exec(await (await fetch(`${origin}/panel`)).text());
  return async (name, body) => {
    const headers = { origin, authorization: `Bearer ${secret}`, "content-type": "application/json" };
    const answer = await fetch(`${origin}/api/${name}`, { method: "POST", headers, body: JSON.stringify(body) });
    return answer.json();
  };
}

async function retype(call, file, source, text) {
  const { 1: tag, index } = /<(p|input)\b/.exec(source);
  const holders = [{ tag, texts: ["Old words"], place: { file, line: 1, column: index + 1 } }];
  const page = { origin: ORIGIN, tab: "tab" };
  const { id: pickId } = await call("select", { ...page, selection: { elements: holders } });
  const shown = { holders, placeholder: tag === "input" };
  const { version } = await call("readText", { pickId, shown });
  const written = await call("retype", { ...page, pickId, shown, version, text, key: file });
  assert.ok(written.request, `${source} ${text}: ${JSON.stringify(written)}`);
}

function wordsIn(html) {
  const nodes = requireReference("parse5").parseFragment(html).childNodes;
  const { attrs, childNodes } = nodes.find(({ tagName }) => tagName);
  return attrs.find(({ name }) => name === "placeholder")?.value ?? childNodes.map(({ value }) => value ?? "").join("");
}

async function startCompilers(box, root) {
  const load = (name) => import(pathToFileURL(createRequire(path.join(root, "package.json")).resolve(name)));
  const plugins = [(await load("@vitejs/plugin-vue")).default(), (await load("@sveltejs/vite-plugin-svelte")).svelte()];
  const server = { middlewareMode: true, ws: false, watch: null };
  const config = { root, plugins, server, configFile: false, logLevel: "error", optimizeDeps: { noDiscovery: true } };
  const vite = await (await load("vite")).createServer(config);
  box.defer(() => vite.close());
  return (file) => vite.ssrLoadModule(`/${file}`);
}

test("typed text stays text", async (t) => {
  const random = seeded(16);
  const cases = places.flatMap(([kind, source], place) =>
    Array.from({ length: ROUNDS }, (_, round) => {
      const text = Array.from({ length: 3 + random(6) }, () => pieces[random(pieces.length)]).join("");
      return { kind, source, file: `src/Case${place}x${round}.${kind}`, text: text.trim() };
    }),
  );
  const box = createSandbox(t);
  const files = { "render.js": renderer, ...Object.fromEntries(cases.map(({ file, source }) => [file, source])) };
  const root = createApp(box, { example: false, modules: "e2e/frameworks/vite", files });
  const call = await actAsPanel(box, root);
  for (const { file, source, text } of cases) await retype(call, file, source, text);

  const load = await startCompilers(box, root);
  const render = await load("render.js");
  for (const { kind, file, text } of cases) {
    const html = await render[kind]((await load(file)).default);
    assert.equal(wordsIn(html), text, readFile(root, file));
  }
});
