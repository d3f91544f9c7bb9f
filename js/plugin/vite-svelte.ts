// Svelte records positions in the text that it compiles, which preprocessors have changed. This tells the page where
// each tag stands on disk.
import { readFileSync } from "node:fs";
import type { Plugin, ViteDevServer } from "vite";
import { SVELTE_TAGS, type SvelteTags, TAGS_MOVED } from "../svelte-tags.ts";
import { sourceName } from "./source.ts";
import { alignTags } from "./svelte-align.ts";
import { clientOf } from "./vite-server.ts";

/** What vite-plugin-svelte offers other plugins. */
interface SvelteApi {
  options: { extensions?: string[]; preprocess?: unknown };
}

/** Adds our steps to the plugins of an app that compiles Svelte. */
export function followSvelteTags(plugins: Plugin[], root: string): void {
  const api: SvelteApi | undefined = plugins.find(({ name, api }) => name.startsWith("vite-plugin-svelte") && api)?.api;
  if (!api) return;
  const files = new Map<string, SvelteTags & { name: string }>();
  let server: ViteDevServer | undefined;

  function note(compiled: string, file: string) {
    const name = sourceName(root, file);
    const saved = name && readSaved(file);
    if (!name || !saved) return;
    const tags = { name, ...alignTags(compiled, saved) };
    // Svelte's plugin sends no update for an edit that only moves tags.
    if (server && files.has(file)) clientOf(server).hot.send(TAGS_MOVED, tags);
    files.set(file, tags);
  }

  const compiler = plugins.findIndex(({ name }) => name === "vite-plugin-svelte:compile");
  if (compiler >= 0) plugins.splice(compiler, 0, beforeCompiler(api, note));
  plugins.push({
    name: "aponta:svelte-tags",
    configureServer(started) {
      server = started;
      // Before version 6, one plugin both preprocesses and compiles.
      if (compiler < 0) addLastPreprocessor(api, note);
    },
    // Svelte's plugin has compared the code by now, so the positions never cause an update that would lose state.
    transform: {
      order: "post",
      handler(code, id, how) {
        const tags = files.get(id);
        return tags && !how?.ssr ? { code: code + registration(tags), map: null } : undefined;
      },
    },
  });
}

type Note = (compiled: string, file: string) => void;

function beforeCompiler(api: SvelteApi, note: Note): Plugin {
  return {
    name: "aponta:svelte-source",
    transform(code, id) {
      if ((api.options.extensions ?? [".svelte"]).some((extension) => id.endsWith(extension))) note(code, id);
    },
  };
}

function addLastPreprocessor({ options }: SvelteApi, note: Note) {
  const markup = ({ content, filename }: { content: string; filename: string }) => note(content, filename);
  options.preprocess = [options.preprocess ?? [], { name: "aponta", markup }].flat();
}

function registration({ name, ...tags }: SvelteTags & { name: string }): string {
  const registry = `(globalThis[Symbol.for(${JSON.stringify(SVELTE_TAGS)})] ??= new Map())`;
  return `\n;${registry}.set(${JSON.stringify(name)}, ${JSON.stringify(tags)});\n`;
}

/** A virtual module has no file. */
function readSaved(file: string): string | undefined {
  try {
    return readFileSync(file, "utf8");
  } catch {
    return undefined;
  }
}
