// Builds the package for `npm pack` and for an install from git. An app's install must succeed even where this
// cannot, as on a machine with no Go: the plugins then warn once and do nothing.
import { rmSync } from "node:fs";

try {
  await import("./build.mjs");
} catch (error) {
  if (["pack", "publish"].includes(process.env.npm_command)) throw error;
  rmSync(new URL("../dist", import.meta.url), { recursive: true, force: true });
  console.warn(`[aponta] The package was not built: ${error.message}`);
}
