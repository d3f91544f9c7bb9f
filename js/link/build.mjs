import { build } from "esbuild";

const titles = { opencode: "opencode or Kilo", pi: "pi", copilot: "Copilot CLI" };

// The files are copied into users' projects, so they stay readable, and the same between releases that do not change them.
const buildPlugin = ([name, title]) =>
  build({
    entryPoints: [`js/${name}/index.ts`],
    outfile: `dist/${name}.js`,
    bundle: true,
    // The agent provides these to its plugins.
    packages: "external",
    platform: "node",
    format: "esm",
    target: "es2022",
    banner: {
      js: `/* eslint-disable */\n// Lets aponta reach the ${title} conversation on screen. Written by \`aponta init\`.`,
    },
  });

export default () => Promise.all(Object.entries(titles).map(buildPlugin));
