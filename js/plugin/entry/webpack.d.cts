import type { Options } from "./options.cjs";

export type { Options };

/** Adds aponta to webpack 5 or Rspack while it serves or watches in development mode. */
export declare class ApontaPlugin {
  constructor(options?: Options);
  apply(compiler: unknown): void;
}
