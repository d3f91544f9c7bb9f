// Configs as people write them. What stands between « and » is what `aponta init` must add, and nothing else may change.

export const edited = {
  "a Vite template": [
    "vite.config.ts",
    `import { defineConfig } from 'vite'
import react from '@vitejs/plugin-react' // Fast Refresh«
import aponta from 'aponta/vite'»

// https://vite.dev/config/
export default defineConfig({
  plugins: [react()«, aponta()»],
})
`,
  ],
  "a list with comments, tabs and no last comma": [
    "vite.config.mjs",
    `import a from "a";«
import aponta from "aponta/vite";»
export default {
\tplugins: [
\t\t(a() /* ] */)«,» // configuração 🎉
\t\t// b(),«
\t\taponta()»
\t]
};`,
  ],
  "a function with two returns and no list": [
    "vite.config.mts",
    `«import aponta from "aponta/vite";
»import { defineConfig, type UserConfig } from "vite";
export default defineConfig(async ({ command }): Promise<UserConfig> => {
  const helper = () => { return { plugins: [] }; };
  if (command === "build") return { base: "/app/"«, plugins: [aponta()]» };
  return {
    server: { port: 3000 },«
    plugins: [aponta()],»
  } satisfies UserConfig;
});
`,
  ],
  "a list in a variable that two configs share": [
    "vite.config.js",
    `«import aponta from "aponta/vite";

»const plugins = [react(), dev && tagger()«, aponta()»].filter(Boolean);
const config = ({ mode }) => (mode === "a" ? { plugins } : { ...base, plugins });
export { config as default };
`,
  ],
  "a merged config": [
    "vite.config.ts",
    `«import aponta from "aponta/vite";

»import base from "./base";
export default mergeConfig(base, defineConfig({« plugins: [aponta()] »}));
`,
  ],
  CommonJS: [
    "vite.config.cjs",
    `#!/usr/bin/env node
'use strict';«
const aponta = require('aponta/vite');»
module.exports = { "plugins": [«aponta()»] };
`,
  ],
  "comments that belong to the imports": [
    "vite.config.ts",
    `/// <reference types="vitest" />
import path from "node:path"; // for the alias
«import aponta from "aponta/vite";
»// @ts-expect-error It has no types.
import legacy from "legacy";
export default { plugins: [«aponta()»] };
`,
  ],
  "an import that is not used yet": [
    "vite.config.js",
    `import aponta from "aponta/vite"; // aponta()
export default { plugins: [«aponta()»] };
`,
  ],
  "a Next template": [
    "next.config.ts",
    `«import { withAponta } from "aponta/next";
»import type { NextConfig } from "next";

const nextConfig: NextConfig = {};

export default «withAponta(»nextConfig«)»;
`,
  ],
  "Next with a JSDoc type and wrappers": [
    "next.config.js",
    `// @ts-check
«const { withAponta } = require("aponta/next");

»/** @type {import('next').NextConfig} */
const config = {};
module.exports = «withAponta(»withMDX(config)«)» // last
`,
  ],
  "Next with a function": [
    "next.config.mjs",
    `«import { withAponta } from "aponta/next"

»export default «withAponta(»async function config(phase) {
  return {}
}«);»
`,
  ],
  Astro: [
    "astro.config.mjs",
    `«import aponta from "aponta/vite";
»import { defineConfig } from "astro/config";
export default defineConfig({
  integrations: [],«
  vite: { plugins: [aponta()] },»
});
`,
  ],
  Nuxt: [
    "nuxt.config.ts",
    `«import aponta from 'aponta/vite'

»// https://nuxt.com/docs/api/configuration/nuxt-config
export default defineNuxtConfig({
  plugins: ['~/plugins/mine'],
  vite: {«
    plugins: [aponta()],»
  },
})
`,
  ],
  "webpack with two compilers": [
    "webpack.config.js",
    `const path = require("node:path");«

const { ApontaPlugin } = require("aponta/webpack");»
module.exports = (env) => [
  { target: "web", plugins: [new Html()«, new ApontaPlugin()»] },
  { target: "node"«, plugins: [new ApontaPlugin()]» },
];
`,
  ],
  Rspack: [
    "rspack.config.ts",
    `import { defineConfig } from "@rspack/cli";«
import { ApontaPlugin } from "aponta/webpack";»
export default defineConfig({
  plugins: [
    new Html({}),«
    new ApontaPlugin(),»
  ],
});
`,
  ],
  Rsbuild: [
    "rsbuild.config.ts",
    `import { pluginReact } from "@rsbuild/plugin-react";«
import { ApontaPlugin } from "aponta/webpack";»
export default { plugins: [pluginReact()]«, tools: { rspack: { plugins: [new ApontaPlugin()] } }» };
`,
  ],
};

/** A config that must be left alone, and the reason given. */
export const refused = {
  "a spread that may hold the list": ["vite.config.js", "export default {\n  ...base,\n};", /line 2/],
  "a spread after the list": ["vite.config.js", "export default { plugins: [], ...base };", /line 1/],
  "a list from elsewhere": ["vite.config.js", 'import plugins from "./p";\nexport default { plugins };', /line 2/],
  "a list that is replaced": [
    "vite.config.js",
    "const c = { plugins: [] };\nc.plugins = [];\nexport default c;",
    /line 2/,
  ],
  "a parameter that hides a variable": [
    "vite.config.js",
    "const plugins = [];\nexport default (plugins) => ({ plugins });",
    /line 2/,
  ],
  "an unknown wrapper": ["vite.config.js", "export default preset({ plugins: [] });", /line 1/],
  "a re-export": ["next.config.mjs", 'export { default } from "./shared.mjs";', /line 1/],
  "two exports": ["next.config.js", "module.exports = a;\nmodule.exports = b(module.exports);", /line 2/],
  "an unused import under another name": [
    "vite.config.js",
    'import a from "aponta/vite";\nexport default {};',
    /line 1/,
  ],
  "our name in other use": ["vite.config.js", "const aponta = 1;\nexport default {};", /line 1/],
  "a function for Rspack's options": [
    "rsbuild.config.js",
    "export default { tools: { rspack(config) {} } };",
    /line 1/,
  ],
  "an empty file": ["vite.config.js", "", /line 1/],
  "a syntax error": ["vite.config.ts", "export default {\n  plugins: [\n};", /line 3 has a syntax error/],
  "Latin-1": ["vite.config.js", Buffer.from("// é\nexport default {};", "latin1"), /not UTF-8/],
};
