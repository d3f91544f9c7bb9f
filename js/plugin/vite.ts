import type { HtmlTagDescriptor, Plugin, ResolvedConfig } from "vite";
import { type App, openApp, orTurnOff, pickerConfig, underTestRunner } from "./app.ts";
import type { Options } from "./options.ts";
import { installedVersion } from "./package.ts";
import { jsxIsReact } from "./runtime.ts";
import { isAsSaved, type Stamping, stampSource } from "./source.ts";
import { requireVersion } from "./supported.ts";
import { clientId, loadPageModule, pageModules, resolvePageModule, viteClient, withPicker } from "./vite-page.ts";
import { resolveRuntime, runtimeSources, wrappersFor } from "./vite-runtimes.ts";
import { announceSaves, hideReports, linkServer } from "./vite-server.ts";
import { followSvelteTags } from "./vite-svelte.ts";

const sourceId = /\.(?:[jt]sx|m?js|vue|astro)(?:\?|$)/;
// These ask for the file as data, or for one block of a component that was stamped whole.
const notSourceQuery = /[?&](?:raw|url|inline|worker|sharedworker|html-proxy|vue|astro)(?:[&=]|$)/;
const otherJsxPlugin = /^(?:solid|vite:preact-jsx|vite:vue-jsx|vite-plugin-qwik)/;
const clientTag = { tag: "script", attrs: { type: "module" }, children: `import "${clientId}";` };

/** Merged configs can list the plugin twice, and a file must be stamped once. */
const taken = new WeakSet<ResolvedConfig>();

export function aponta(options?: Options): Plugin {
  let app: App | undefined;
  let stamping: Stamping | undefined;
  let panel: string | undefined;
  let served: { root: string; base: string } | undefined;
  let bundledDeps = "";
  let tags: HtmlTagDescriptor[] = [];
  let wrappers = new Map<string, string>();

  const stampFile = (code: string, file: string) => stamping && stampSource(code, file, stamping);

  const plugin: Plugin = {
    name: "aponta",
    enforce: "pre",
    apply: (_, { command, isPreview }) => command === "serve" && !isPreview && !underTestRunner(),

    configResolved(config) {
      if (config.isProduction || taken.has(config)) return;
      taken.add(config);
      orTurnOff(() => {
        // Environments came with Vite 6. A framework may run another copy of Vite than the one that the app finds.
        requireVersion("Vite", config.environments ? undefined : installedVersion(config.root, "vite"));
        app = openApp(config.root, options);
        stamping = { root: app.root, project: app.id, callSites: rendersReact(config) };
        served = { root: config.root, base: config.base };
        bundledDeps = `${config.cacheDir}/`;
        wrappers = wrappersFor(config.plugins);
        moveToFront(config.plugins as Plugin[]);
        followSvelteTags(config.plugins as Plugin[], app.root);
        // In that mode Vite's client passes through no plugin.
        tags = config.experimental?.bundledDev ? [clientTag] : [];
      });
    },

    configureServer(server) {
      orTurnOff(() => hideReports(server));
      orTurnOff(() => app && linkServer(server, app, (url) => (panel = url)));
      orTurnOff(() => app && announceSaves(server));
    },

    resolveId: {
      filter: { id: [pageModules, runtimeSources] },
      handler(id, importer, how) {
        const wrapper = wrappers.get(id);
        if (!wrapper) return resolvePageModule(id);
        // The dependency scan must see the runtime itself.
        const forPage = importer && !how.ssr && !(how as { scan?: boolean }).scan;
        return forPage ? resolveRuntime(this, id, importer, wrapper) : undefined;
      },
    },
    load: {
      filter: { id: pageModules },
      handler: (id) => app && loadPageModule(id, { ...pickerConfig(app, panel), vite: served }, tags.length > 0),
    },

    transform: {
      order: "pre",
      filter: { id: sourceId },
      handler(code, id) {
        // Before 6.3, Vite ignores the filter.
        if (!app || !sourceId.test(id) || notSourceQuery.test(id)) return undefined;
        const file = id.split("?", 1)[0]!;
        // Every page loads Vite's client, whereas many frameworks have no index.html.
        if (viteClient.test(file)) return { code: withPicker(code), map: null };
        return file.startsWith(bundledDeps) ? undefined : stampFile(code, file);
      },
    },

    transformIndexHtml: {
      order: "pre",
      handler(html, { filename }) {
        // A framework may pass a page that it has rendered or filled in.
        const stamped = app && isAsSaved(filename, html) ? stampFile(html, filename) : undefined;
        return { html: stamped?.code ?? html, tags };
      },
    },

    handleHotUpdate(update) {
      // Vue updates only the blocks that changed, and must see that a template which moved has new stamps.
      if (!update.file.endsWith(".vue")) return;
      const { read } = update;
      update.read = async () => {
        const code = await read();
        return stampFile(code, update.file)?.code ?? code;
      };
    },
  };
  return plugin;
}

/** Hooks of the same order run as listed, and a plugin ahead of ours could shift lines. */
function moveToFront(plugins: Plugin[]): void {
  const index = plugins.findIndex(({ name }) => name === "aponta");
  if (index > 0) plugins.unshift(...plugins.splice(index, 1));
}

function rendersReact({ root, plugins, oxc, esbuild }: ResolvedConfig): boolean {
  if (plugins.some(({ name }) => otherJsxPlugin.test(name))) return false;
  const jsx = oxc && typeof oxc.jsx === "object" ? oxc.jsx : {};
  const older = (esbuild || {}) as { jsxImportSource?: string; jsxFactory?: string };
  const factory = jsx.pragma ?? older.jsxFactory;
  if (factory && !factory.startsWith("React.")) return false;
  return jsxIsReact(root, jsx.importSource ?? older.jsxImportSource);
}
