import type { Options } from "./options.cjs";

/** Adds aponta to Vite's dev server. Builds and test runs are left alone. */
declare function aponta(options?: Options): { name: string };

declare namespace aponta {
  export type { Options };
}

export = aponta;
