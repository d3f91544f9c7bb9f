// Ties a Vite dev server to the daemon for as long as it serves pages.
import type { Server, Socket } from "node:net";
import type { DevEnvironment, ViteDevServer } from "vite";
import { type App, orTurnOff } from "./app.ts";
import { type Link, link } from "./link.ts";
import { isSecure, originsOf } from "./origins.ts";
import { withSlashes } from "./source.ts";
import { resolvedClientId } from "./vite-page.ts";

/**
 * Refuses the report folder wherever Vite refuses `.env`. Setting `server.fs.deny` would replace Vite's own
 * list and expose `.env`, and the resolved list is compiled before any plugin sees it, so this extends the matcher.
 */
export function hideReports(server: ViteDevServer): void {
  // Vite 5 keeps the matcher on the server.
  const [holder, key] = server.environments ? [server.config, "fsDenyGlob"] : [server, "_fsDenyGlob"];
  const denied: (file: string) => boolean = Reflect.get(holder, key);
  Reflect.set(holder, key, (file: string) => /\/\.aponta(\/|$)/i.test(file) || denied(file));
}

/** The pages' modules and the channel to them. Vite 5 has no environments, and keeps both on the server. */
export function clientOf(server: ViteDevServer): Pick<DevEnvironment, "hot" | "moduleGraph"> {
  return server.environments?.client ?? { hot: server.ws, moduleGraph: server.moduleGraph };
}

/** Vite never says that a build has passed, and its updates do not name the file that was saved. */
export function announceSaves(server: ViteDevServer): void {
  const { watcher } = server;
  const client = clientOf(server);
  watcher.on("change", (file) => {
    if (client.moduleGraph.getModulesByFile(withSlashes(file))) client.hot.send("aponta:saved", { file });
  });
  watcher.on("add", (file) => /[\\/]\.aponta[\\/]/.test(file) || client.hot.send("aponta:saved", {}));
}

export function linkServer(server: ViteDevServer, app: App, onPanel: (url: string) => void): void {
  const { hot, moduleGraph } = clientOf(server);
  const { host, allowedHosts } = server.config.server;
  const names = [host, ...(Array.isArray(allowedHosts) ? allowedHosts : [])];
  const ports = new Set<number>();
  let daemon: Link | undefined;
  let panel: string | undefined;

  function publish(url: string) {
    onPanel((panel = url));
    const start = moduleGraph.getModuleById(resolvedClientId);
    if (start) moduleGraph.invalidateModule(start);
    hot.send("aponta:panel", url);
  }

  // Frameworks also make servers that never serve a page, even in a build. Those start no daemon.
  function serving(listener: Server | undefined, port = 0) {
    if (ports.has(port)) return;
    ports.add(port);
    daemon ??= orTurnOff(() => link(app, publish));
    if (port) daemon?.allow(originsOf(isSecure(listener), port, names));
  }

  const { httpServer } = server;
  httpServer?.once("listening", () => {
    const address = httpServer.address();
    serving(httpServer, typeof address === "object" ? address?.port : undefined);
  });
  // In middleware mode the port is another server's, and shows only in its requests.
  server.middlewares.use((request, _, next) => {
    const socket = request.socket as Socket & { server?: Server };
    serving(socket.server, socket.localPort);
    next();
  });
  hot.on("aponta:hello", (_, page) => panel && page.send("aponta:panel", panel));

  // Before Vite 8 no hook marks the end of a server, but closing or restarting one closes its environments,
  // or in Vite 5 its socket.
  const closing = server.environments?.client ?? server.ws;
  const close = closing.close.bind(closing);
  closing.close = () => {
    daemon?.close();
    return close();
  };
}
