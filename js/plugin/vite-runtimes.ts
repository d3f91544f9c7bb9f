// Solid and Svelte keep some facts where no reader can reach them. In their apps, compiled code gets its runtime
// through a module of ours, which passes everything on and notes those facts.
import type { Plugin, Rollup } from "vite";
import { clientId, resolvePageModule } from "./vite-page.ts";

const runtimes = [
  { plugin: /^solid$/, source: "solid-js/web", page: "solid" },
  { plugin: /^vite-plugin-svelte/, source: "svelte/internal/client", page: "svelte" },
];

export const runtimeSources = new RegExp(`^(?:${runtimes.map(({ source }) => source).join("|")})$`);

/** The runtimes' own files would import themselves in a circle. */
const insideRuntime = /\/node_modules\/(?:solid-js|svelte)\//;

/** Our module for each runtime whose framework compiles this app, by the name that the runtime is imported under. */
export function wrappersFor(plugins: readonly Plugin[]): Map<string, string> {
  const used = runtimes.filter(({ plugin }) => plugins.some(({ name }) => plugin.test(name)));
  return new Map(used.map(({ source, page }) => [source, resolvePageModule(`${clientId}/page/${page}.js`)!]));
}

/** Gives `wrapper` only if it would get the very copy of the runtime that the importer asks for. */
export async function resolveRuntime(context: Rollup.PluginContext, source: string, importer: string, wrapper: string) {
  if (importer === wrapper || insideRuntime.test(importer)) return undefined;
  const [theirs, ours] = await Promise.all([importer, wrapper].map((from) => context.resolve(source, from)));
  return theirs && !theirs.external && theirs.id === ours?.id ? wrapper : undefined;
}
