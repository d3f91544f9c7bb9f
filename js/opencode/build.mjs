import { build } from "esbuild";

// The file is copied into users' projects, so it stays readable, and the same between releases that do not change it.
export default () =>
  build({
    entryPoints: ["js/opencode/index.ts"],
    outfile: "dist/opencode.js",
    bundle: true,
    platform: "node",
    format: "esm",
    target: "es2022",
    banner: {
      js: "/* eslint-disable */\n// Lets aponta reach the opencode conversation on screen. Written by `aponta init`.",
    },
  });
