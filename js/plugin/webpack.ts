import { type App, openApp, orTurnOff, pickerConfig, underTestRunner } from "./app.ts";
import { linkNow } from "./link.ts";
import { stampingLoader, stampingRule } from "./loader-rule.ts";
import type { Options } from "./options.ts";
import { watchServers } from "./origins.ts";
import { built, installedVersion } from "./package.ts";
import { requireVersion } from "./supported.ts";

/** The part of a compiler that we use, which webpack and Rspack have in common. */
interface Compiler {
  context: string;
  platform?: { web?: boolean | null };
  options: { mode?: string; module: { rules: unknown[] }; devServer?: { host?: string; allowedHosts?: unknown } };
  hooks: Record<"watchRun" | "watchClose", { tap(name: string, run: () => void): void }>;
  webpack?: {
    version: string;
    EntryPlugin: new (context: string, entry: string, options: { name: undefined }) => Plugin;
    DefinePlugin: new (values: Record<string, string>) => Plugin;
  };
}

interface Plugin {
  apply(compiler: Compiler): void;
}

export class ApontaPlugin {
  readonly #options: Options | undefined;

  constructor(options?: Options) {
    this.#options = options;
  }

  apply(compiler: Compiler): void {
    if (underTestRunner()) return;
    // The server may take its first connection before the first build starts.
    const { host, allowedHosts } = compiler.options.devServer || {};
    const servers = watchServers([host, allowedHosts].flat());

    // A build that runs once may be shipped, whatever its mode, so only a watching one is touched.
    let started = false;
    compiler.hooks.watchRun.tap("aponta", () => {
      if (started || compiler.options.mode !== "development") return;
      started = true;
      orTurnOff(() => {
        requireVersion("webpack", compiler.webpack?.version ?? installedVersion(compiler.context, "webpack") ?? "4");
        const app = openApp(compiler.context, this.#options);
        compiler.options.module.rules.push(stampingRule(stampingLoader(app)));
        if (compiler.platform?.web !== false) addPicker(compiler, app, servers);
      });
    });
  }
}

function addPicker(compiler: Compiler, app: App, servers: ReturnType<typeof watchServers>): void {
  const { EntryPlugin, DefinePlugin } = compiler.webpack!;
  const daemon = linkNow(app);
  servers.reportTo(daemon.allow);
  compiler.hooks.watchClose.tap("aponta", daemon.close);

  const config = JSON.stringify(pickerConfig(app, daemon.panel));
  new DefinePlugin({ APONTA_PAGE: config }).apply(compiler);
  // An entry with no name joins every other one.
  new EntryPlugin(compiler.context, built("page/webpack.js"), { name: undefined }).apply(compiler);
}
