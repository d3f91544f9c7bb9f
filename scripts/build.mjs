// Builds the package into dist/: every part, or those named on the command line.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { binaryFlags } from "./go-flags.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const { version } = JSON.parse(readFileSync("package.json", "utf8"));

function goBuild(args, env) {
  execFileSync("go", ["build", "-trimpath", ...args], {
    stdio: "inherit",
    env: { ...process.env, CGO_ENABLED: "0", ...env },
  });
}

const bundle = (part) => async () => (await import(`../js/${part}/build.mjs`)).default({ version });
const binary = `dist/bin/${process.platform}-${process.arch}/aponta${process.platform === "win32" ? ".exe" : ""}`;

// The binary comes last, because it embeds the bundles.
const parts = {
  wasm: () =>
    goBuild(["-buildmode=c-shared", "-ldflags=-s -w", "-o", "dist/stamp.wasm", "./cmd/stampwasm"], {
      GOOS: "wasip1",
      GOARCH: "wasm",
    }),
  plugin: bundle("plugin"),
  picker: bundle("picker"),
  panel: bundle("panel"),
  link: bundle("link"),
  setup: bundle("setup"),
  binary: () => goBuild([...binaryFlags(version), "-o", binary, "./cmd/aponta"]),
};

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) await parts[name]();
