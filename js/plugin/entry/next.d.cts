import type { Options } from "./options.cjs";

export type { Options };

/** Adds aponta to `next dev`. An object gives an object and a function gives a function, so wrappers compose. */
export declare function withAponta<Config extends object>(config?: Config, options?: Options): Config;
