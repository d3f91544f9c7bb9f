// The environment from which the daemon is started.
import { createRequire } from "node:module";
import { binaryEnv } from "./binary.ts";

/**
 * Leaves out what Next has loaded from the app's `.env` files, which it knows exactly. For other loaders the binary
 * compares the environment with the files.
 */
export function attachEnv(): NodeJS.ProcessEnv {
  const atStart = beforeNextLoaded();
  const isKept = (name: string) => !atStart || name in atStart || name.startsWith("APONTA_");
  return Object.fromEntries(Object.entries(binaryEnv()).filter(([name]) => isKept(name)));
}

/** Only the copy of the loader that this process has run knows the answer. */
function beforeNextLoaded(): NodeJS.ProcessEnv | undefined {
  return Object.entries(createRequire(import.meta.url).cache)
    .filter(([file]) => /[\\/]@next[\\/]env[\\/]dist[\\/]index\.js$/.test(file))
    .map(([, loader]) => loader?.exports.initialEnv)
    .find(Boolean);
}
