import { build } from "esbuild";

export default async function () {
  await build({
    entryPoints: ["js/setup/main.ts"],
    outfile: "dist/setup.cjs",
    bundle: true,
    minify: true,
    platform: "node",
    target: "node20.19",
    logLevel: "warning",
  });
}
