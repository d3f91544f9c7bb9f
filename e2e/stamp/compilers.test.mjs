// Stamped JSX through the real tools that read JSX as data. Each test also shows the break that its rule prevents.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";
import { transformSync as babel } from "@babel/core";
import { transformSync as esbuild } from "esbuild";
import { corpus } from "../../bench/stamp-corpus.mjs";
import { repo, stamped } from "./tools.mjs";

const require = createRequire(import.meta.url);
const { renderToStaticMarkup } = require("react-dom/server");
const { createElement } = require("react");

function compile(code, ...plugins) {
  const parserOpts = { plugins: ["jsx", "typescript"] };
  return babel(code, { cwd: `${repo}/e2e`, filename: "a.tsx", configFile: false, parserOpts, plugins }).code;
}

function load(code) {
  const module = { exports: {} };
  const script = esbuild(code, { loader: "tsx", jsx: "automatic", jsxDev: true, format: "cjs" }).code;
  new Function("module", "require", script)(module, require);
  return module.exports;
}

const render = (code) => renderToStaticMarkup(createElement(load(code).default));
const withoutStamps = (html) => html.replaceAll(/ data-aponta-loc="[^"]*"/g, "");
const siteOf = (element) => globalThis[Symbol.for("aponta.sites")].get(element.props);

test("the recorder notes each element's place and hands it back untouched", () => {
  const code = `"use client";
    const Symbol = () => null, WeakMap = { Item: Symbol };
    export const elements = [<Symbol a="1" key="k" />, <WeakMap.Item />];`;
  const { elements } = load(stamped(code, "src/a b.tsx"));
  assert.deepEqual(elements.map(siteOf), ["src/a b.tsx:3:30 Symbol", "src/a b.tsx:3:56 WeakMap.Item"]);
  assert.deepEqual([elements[0].props, elements[0].key], [{ a: "1" }, "k"]);
});

test("the recorder lets through what is no React element", () => {
  const script = esbuild(stamped("return <A />", "a.jsx"), { loader: "jsx", jsxFactory: "make" }).code;
  for (const value of [undefined, null, "text", { $$typeof: 1, props: null }, { $$typeof: 1, props: "text" }]) {
    assert.equal(
      new Function("make", "A", script)(() => value),
      value,
    );
  }
});

test("Lingui's macros give the same messages", () => {
  const code = `import { Trans as T, Plural } from "@lingui/react/macro";
    export default ({ n }) => <p><T>Read <Link>the <b>docs</b></Link> <Plural value={n} one={<T>one</T>} other="#" /></T></p>;`;
  const lingui = [
    "@lingui/babel-plugin-lingui-macro",
    { linguiConfig: require("@lingui/conf").makeConfig({ locales: ["en"] }) },
  ];
  const messages = (source) => compile(source, lingui).match(/(?:id|message): ".*"/g);
  assert.match(messages(code).join(), /Read <0>the <1>docs/);
  assert.deepEqual(messages(stamped(code, "a.tsx")), messages(code));
  assert.notDeepEqual(messages(code.replace(/<Link>.*<\/Link>/, "{wrap($&)}")), messages(code));
});

test("react-i18next finds the translation of a Trans with tags in it", async () => {
  const translation = { "Read <strong>this</strong><br/>": "Leia <strong>isto</strong><br/>" };
  await require("i18next")
    .use(require("react-i18next").initReactI18next)
    .init({ lng: "pt", resources: { pt: { translation } } });
  const code = `import { Trans } from "react-i18next";
    export const message = <Trans>Read <strong>this</strong><br /></Trans>;
    export default () => message;`;
  assert.equal(render(stamped(code, "a.tsx")), "Leia <strong>isto</strong><br/>");
  assert.equal(siteOf(load(stamped(code, "a.tsx")).message.props.children[1]), "a.tsx:2:40 strong");
  assert.match(render(code.replace("<strong>", '<strong data-any="">')), /^Read/);
});

test("styled-jsx keeps its class names", () => {
  const code = `const Box = ({ children }) => children, Trans = Box;
    export default () => <div>
      <Box><p>a</p><style jsx>{"p { color: red }"}</style></Box>
      <Trans><b>b</b><style jsx>{"b { color: blue }"}</style></Trans>
    </div>;`;
  const html = (source) => withoutStamps(render(compile(source, "styled-jsx/babel")));
  assert.match(html(code), /<p class="jsx-\w+">a<\/p><b class="jsx-\w+">/);
  assert.equal(html(stamped(code, "a.tsx")), html(code));
});

test("React Compiler leaves the recorder alone, even when told to compile everything", () => {
  const code = stamped("export const element = <Missing />; var Missing = () => null;", "a.tsx");
  const recorder = (source) =>
    compile(source, ["babel-plugin-react-compiler", { compilationMode: "all" }]).split("function $aponta")[1];
  assert.doesNotMatch(recorder(code), /_c\(/);
  assert.match(recorder(code.replace(/"use no memo".*/, "return [e]}")), /_c\(/);
});

test("React Compiler compiles the same functions of real files", () => {
  const compiledIn = (code) => {
    const names = [];
    const logger = { logEvent: (_, { kind, fnLoc }) => kind === "CompileSuccess" && names.push(fnLoc.start.line) };
    compile(code, ["babel-plugin-react-compiler", { logger }]);
    return names;
  };
  const sources = corpus(".tsx").filter(
    ({ file, code }, index) => index % 6 === 0 && code.length < 6000 && !/spec|test/i.test(file),
  );
  const before = sources.map(({ code }) => compiledIn(code));
  assert.ok(before.flat().length > 30);
  assert.deepEqual(
    sources.map(({ file, code }) => compiledIn(stamped(code, file))),
    before,
  );
});

test("markup that is rendered to a string on the spot has no stamp", () => {
  const code = `import { renderToStaticMarkup } from "react-dom/server";
    export const icon = renderToStaticMarkup(<svg><path /></svg>);`;
  assert.equal(load(stamped(code, "a.tsx")).icon, "<svg><path></path></svg>");
});
