import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { type App, openApp, orTurnOff, pickerConfig, underTestRunner } from "./app.ts";
import { linkNow } from "./link.ts";
import { type LoaderUse, stampingLoader, stampingRule } from "./loader-rule.ts";
import type { Options } from "./options.ts";
import { originsOf, watchServers } from "./origins.ts";
import { built, installedVersion } from "./package.ts";
import type { NextPage } from "./page/next.ts";
import { pathFromRoot, withSlashes } from "./source.ts";
import { atLeast, requireVersion } from "./supported.ts";

interface WebpackConfig {
  module: { rules: unknown[] };
}

/** The part of Next's config that we read or extend. */
interface Config {
  basePath?: string;
  assetPrefix?: string;
  allowedDevOrigins?: string[];
  env?: Record<string, string | undefined>;
  instrumentationClientInject?: string[];
  turbopack?: { rules?: Record<string, unknown> };
  webpack?: ((config: WebpackConfig, context: unknown) => WebpackConfig) | null;
}

interface Session {
  app: App;
  use: LoaderUse;
  version: string;
  panel?: string;
}

type Given = Config | Promise<Config> | ((...args: unknown[]) => Config | Promise<Config>);

/** Next reads its config more than once in a process; the daemon is linked the first time. */
let session: Session | false | undefined;

/** An object stays an object, because most wrappers spread what they are given. */
export function withAponta(given: Given = {}, options?: Options): Given {
  if (!inDevServer()) return given;
  const dir = configDir();
  function extend(config: Config): Config {
    session ??= orTurnOff(() => open(dir, config, options)) ?? false;
    return orTurnOff(() => session && withPicker(withStamps(config, session), session)) || config;
  }
  if (typeof given === "function") return async (...args) => extend(await given(...args));
  return given instanceof Promise ? given.then(extend) : extend(given);
}

/** An object config is not told the phase. Next sets these variables in the dev server's process alone. */
function inDevServer(): boolean {
  const { env, pid } = process;
  if (underTestRunner() || !(env.__NEXT_DEV_SERVER || env.NEXT_PRIVATE_WORKER)) return false;
  // Its workers inherit them, and with them the mark of the process that came first.
  env.APONTA_NEXT_PID ??= String(pid);
  return env.APONTA_NEXT_PID === String(pid);
}

/** `next dev <folder>` tells the config nothing of that folder, but the config file is among our callers. */
function configDir(): string {
  const file = /(?:\(|at (?:async )?)((?:file:|\/|\w:\\).*next\.config\.[\w.]+)[?:]/.exec(new Error().stack ?? "")?.[1];
  return file ? path.dirname(file.startsWith("file:") ? fileURLToPath(file) : file) : process.cwd();
}

function open(dir: string, config: Config, options?: Options): Session {
  const version = installedVersion(dir, "next") ?? "0";
  requireVersion("Next.js", version);
  const app = openApp(dir, options);
  const use = stampingLoader(app);
  const daemon = linkNow(app);

  const { PORT, __NEXT_PRIVATE_ORIGIN: origin, __NEXT_EXPERIMENTAL_HTTPS: https } = process.env;
  const names = config.allowedDevOrigins ?? [];
  if (origin) daemon.allow(originsOf(Boolean(https), Number(PORT), [new URL(origin).hostname, ...names]));
  else watchServers(names).reportTo(daemon.allow);
  return { app, use, version, panel: daemon.panel };
}

function withStamps(config: Config, { use, version }: Session): Config {
  const loaders = [{ ...use, options: { ...use.options, turbopack: true } }];
  const rule = atLeast(version, "16")
    ? { condition: { all: [{ not: "foreign" }, "development", { content: /</ }] }, loaders }
    : { foreign: false, default: { loaders } };
  // The made-up extension keeps this key from replacing one of the user's.
  return withRule(config, "*.{tsx,jsx,js,mjs,aponta}", rule, stampingRule(use));
}

function withPicker(config: Config, { app, use, version, panel }: Session): Config {
  const { basePath = "", assetPrefix } = config;
  // Next names the files in a stack from the app's folder, but under Turbopack from the working folder.
  const next = { basePath, appDir: pathFromRoot(app.root, process.env.TURBOPACK ? process.cwd() : app.dir) ?? "" };
  const page: NextPage = {
    picker: { ...pickerConfig(app, panel), next },
    updates: (assetPrefix || basePath) + socketPath(app),
  };
  const told = { ...config, env: { ...config.env, APONTA_PAGE: JSON.stringify(page) } };

  if (atLeast(version, "16.3")) {
    const module = `./${withSlashes(path.relative(app.dir, built("page/next.js")))}`;
    return { ...told, instrumentationClientInject: [...(config.instrumentationClientInject ?? []), module] };
  }
  // Before 16.3 there is no such option, but every page loads this file of Next's.
  const name = "require-instrumentation-client.js";
  const append = { ...use, options: { ...use.options, append: "page/next.js" } };
  return withRule(told, name, { loaders: [append] }, { test: (file: string) => file.endsWith(name), use: [append] });
}

/** Adds a rule for each bundler, placed so that it runs before the user's own. */
function withRule(config: Config, glob: string, turbopackRule: object, webpackRule: object): Config {
  return {
    ...config,
    turbopack: { ...config.turbopack, rules: { [glob]: turbopackRule, ...config.turbopack?.rules } },
    webpack(base, context) {
      const extended = config.webpack ? config.webpack(base, context) : base;
      extended?.module.rules.push(webpackRule);
      return extended;
    },
  };
}

/** The path was renamed during Next 16, so it is read from the client that uses it. */
function socketPath({ dir }: App): string {
  const client = createRequire(path.join(dir, "package.json")).resolve("next/dist/client/page-bootstrap.js");
  return readFileSync(client, "utf8").includes("/_next/webpack-hmr") ? "/_next/webpack-hmr" : "/_next/hmr";
}
