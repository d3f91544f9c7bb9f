// The apps of the browser suite. suite.mjs says what a row holds.
import { fixture, reportsBuildErrors, shop } from "./suite.mjs";

export const spa = { ...shop, ...fixture("spa") };

/** A Vite config with one framework plugin. `call` uses it under the name `framework`. */
export function viteConfig(imports, { call = "framework()", options = "", extra = "" } = {}) {
  return {
    "vite.config.js": `import ${imports};
      import aponta from "aponta/vite";
      export default { plugins: [${call}, aponta(${options})], ${extra} };`,
  };
}

export const reactConfig = (settings) => viteConfig('framework from "@vitejs/plugin-react"', settings);

/** A page with no framework of its own, which runs `script`. */
export const mounted = (script) => ({ "index.html": spa["index.html"], "src/main.jsx": script });

export function nextRow(name, { modules = "next", args = [], base = "", files, ...row }) {
  return {
    name,
    modules,
    copy: true,
    command: ["next", "dev", ...args],
    paths: ["/server", "/client", "/routed"].map((route) => base + route),
    files: { ...shop, ...fixture("next"), ...files },
    ...row,
  };
}

const bundlerConfig = (imports, rule, plugin) => `${imports}
  const { ApontaPlugin } = require("aponta/webpack");
  module.exports = {
    mode: "development",
    entry: "./src/main.jsx",
    module: { rules: [{ test: /\\.jsx$/, ${rule} }] },
    plugins: [new ${plugin}({ template: "page.html" }), new ApontaPlugin()],
  };`;

const bundled = { ...spa, "page.html": String(spa["index.html"]).replace(/<script.*/, "") };

export const webpackRow = {
  name: "webpack 5",
  modules: "webpack",
  command: ["webpack-cli", "serve"],
  files: {
    ...bundled,
    "webpack.config.cjs": bundlerConfig(
      'const Html = require("html-webpack-plugin");',
      'loader: "esbuild-loader", options: { jsx: "automatic", target: "es2022" }',
      "Html",
    ),
  },
  // With no Fast Refresh, webpack says that it reloads the page.
  ownNoise: /^\[(HMR|webpack-dev-server)\]/,
  warns: /Card\.jsx/,
  more: reportsBuildErrors,
};

export const rspackRow = {
  ...webpackRow,
  name: "Rspack",
  command: ["@rspack/cli", "serve"],
  files: {
    ...bundled,
    "rspack.config.cjs": bundlerConfig(
      'const { HtmlRspackPlugin } = require("@rspack/core");',
      `loader: "builtin:swc-loader",
       options: { jsc: { parser: { syntax: "ecmascript", jsx: true }, transform: { react: { runtime: "automatic" } } } }`,
      "HtmlRspackPlugin",
    ),
  },
};

export const rsbuildRow = {
  name: "Rsbuild",
  modules: "webpack",
  command: ["@rsbuild/core", "dev"],
  files: {
    ...bundled,
    "rsbuild.config.mjs": `import { pluginReact } from "@rsbuild/plugin-react";
      import { ApontaPlugin } from "aponta/webpack";
      export default {
        source: { entry: { index: "./src/main.jsx" } },
        html: { template: "page.html" },
        plugins: [pluginReact()],
        tools: { rspack: { plugins: [new ApontaPlugin()] } },
      };`,
  },
};
