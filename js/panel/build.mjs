import fs from "node:fs";
import path from "node:path";
import { build } from "esbuild";
import { oneCore } from "../one-core.mjs";

const outdir = "internal/server/assets";

export default async function () {
  const { outputFiles } = await build({
    entryPoints: [
      "js/panel/panel.tsx",
      "js/panel/panel.css",
      "js/panel/panel.html",
      { in: "js/panel/later.css", out: "panel-later" },
    ],
    loader: { ".html": "copy" },
    outdir,
    chunkNames: "panel-[name]-[hash]",
    bundle: true,
    splitting: true,
    plugins: [oneCore("js/panel/panel.tsx", /later\.ts$/)],
    minify: true,
    charset: "utf8",
    format: "esm",
    target: ["chrome111", "firefox115", "safari16.4"],
    logLevel: "warning",
    write: false,
  });
  for (const file of outputFiles) fs.writeFileSync(file.path, file.contents);
  // The binary embeds the whole folder, so the chunks of earlier builds must go.
  const built = outputFiles.map((file) => path.basename(file.path));
  for (const name of fs.readdirSync(outdir)) {
    if (name.startsWith("panel") && !built.includes(name)) fs.rmSync(path.join(outdir, name));
  }
}
