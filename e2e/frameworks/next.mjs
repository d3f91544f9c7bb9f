// Configs and cases that the Next rows share.
import assert from "node:assert/strict";
import { caseFile, expectedStamps, get, pickOne, show, stampsIn, visit } from "./suite.mjs";

/** The user's own loaders: one turns an SVG into a component, and one shifts the lines of Button.jsx. */
const loaders = {
  "svg-loader.cjs": "module.exports = (svg) => `export default () => ${svg};`;",
  "banner-loader.cjs":
    'module.exports = (code) => `// one\\n// two\\n${code.replace("<button", "<button title=\'bannered\'")}`;',
};

const userRules = `{
  pageExtensions: ["js", "jsx", "tsx", "mdx"],
  turbopack: {
    rules: {
      "*.svg": { loaders: [path.resolve("svg-loader.cjs")], as: "*.js" },
      "Button.jsx": { loaders: [path.resolve("banner-loader.cjs")] },
    },
  },
  webpack(config) {
    config.module.rules.find((rule) => rule.test?.test?.(".svg")).exclude = /\\.svg$/;
    config.module.rules.push({ test: /Button\\.jsx$/, enforce: "pre", loader: path.resolve("banner-loader.cjs") });
    config.module.rules.push({ test: /\\.svg$/, use: [arguments[1].defaultLoaders.babel, path.resolve("svg-loader.cjs")] });
    return config;
  },
}`;

export const nextConfigs = {
  wrapped: {
    ...loaders,
    "next.config.mjs": `import path from "node:path";
      import createMDX from "@next/mdx";
      import { withAponta } from "aponta/next";
      export default createMDX()(withAponta(${userRules}));`,
  },
  wrapping: {
    ...loaders,
    "next.config.mjs": `import path from "node:path";
      import createMDX from "@next/mdx";
      import { withAponta } from "aponta/next";
      export default withAponta(async () => createMDX()(${userRules}));`,
  },
  commonJs: (config) => ({
    ...loaders,
    "package.json": "{}",
    "next.config.js": `const path = require("node:path");
      const { withAponta } = require("aponta/next");
      module.exports = withAponta(${config ?? userRules});`,
  }),
  typeScript: (config) => ({
    "next.config.ts": `import type { NextConfig } from "next";
      import { withAponta } from "aponta/next";
      export default withAponta((phase: string): NextConfig => (${config}));`,
  }),
};

// The cases that have no types, under the names they get in the app.
const pages = {
  "overlay-in-server-layer/app/page.tsx": "src/app/bare/page.jsx",
  "server-component-no-fiber.tsx": "src/app/arrivals/page.jsx",
  "use-client-directive.tsx": "src/app/bell/page.jsx",
};

export async function keepsUserLoaders({ origin }) {
  const html = await get(`${origin}/icon-page`);
  assert.match(html, /<svg id="anchor"/);
  assert.match(html, /<button[^>]*title="bannered"/);
}

export const userLoaderFiles = {
  "src/anchor.svg": '<svg id="anchor"></svg>',
  "src/app/icon-page/page.jsx": `import Anchor from "../../anchor.svg";
    import { Button } from "../../Button.jsx";
    export default () => <Button label={<Anchor />} />;`,
};

export const nextCases = {
  files: {
    ...userLoaderFiles,
    ...Object.fromEntries(Object.entries(pages).map(([name, file]) => [file, caseFile(name)])),
    "src/app/notes/page.mdx": caseFile("mdx-loader-chain.mdx"),
    "src/mdx-components.js": "export const useMDXComponents = () => ({});",
  },

  async check({ t, browser, origin }) {
    await t.test("a page with no client component gets the picker", async (t) => {
      const page = await visit(t, browser, `${origin}/bare`);
      assert.equal(show((await pickOne(page, page.getByText("Lighthouse"))).place), "src/app/bare/page.jsx:5:10");
    });
    await t.test("server rows are told apart", async (t) => {
      const page = await visit(t, browser, `${origin}/arrivals`);
      const { instance, key } = await pickOne(page, page.getByText("Bea"));
      assert.deepEqual({ instance, key }, { instance: { index: 2, count: 2 }, key: "Bea" });
    });
    await t.test("directives keep their effect", async () => {
      for (const [name, file] of Object.entries(pages)) {
        const html = await get(`${origin}/${file.split("/")[2]}`);
        assert.deepEqual(
          stampsIn(html).filter((stamp) => stamp.startsWith(file)),
          expectedStamps(name, file),
        );
      }
    });
    await t.test("the user's loaders still run", async () => {
      await keepsUserLoaders({ origin });
      const html = await get(`${origin}/notes`);
      assert.match(html, /<aside[^>]*>Check the chart/);
      assert.match(html, /&lt;p&gt;This sample is text/);
      assert.deepEqual(
        stampsIn(html).filter((stamp) => stamp.includes(".mdx") && !stamp.endsWith(":7:1")),
        [],
      );
    });
  },
};
