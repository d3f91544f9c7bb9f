// The origins under which a browser reaches a dev server.
import { subscribe } from "node:diagnostics_channel";
import type { Server, Socket } from "node:net";

/**
 * `names` are the hosts that the dev server's config gives. Patterns among them name no origin,
 * nor do addresses that stand for every interface, and `frame-ancestors` cannot hold an IPv6 address.
 */
export function originsOf(secure: boolean, port: number, names: unknown[]): string[] {
  const named = names.filter((name) => typeof name === "string" && /^\w[\w.-]*$/.test(name) && name !== "0.0.0.0");
  return ["localhost", "127.0.0.1", ...named]
    .map((host) => `${secure ? "https" : "http"}://${host}:${port}`)
    .filter((origin) => URL.canParse(origin))
    .map((origin) => new URL(origin).origin);
}

export const isSecure = (server: Server | undefined) => Boolean(server && "setSecureContext" in server);

/**
 * Reports the origins of each server in this process as it is first used. A webpack plugin cannot see
 * its dev server, nor next.config a custom one. The port comes from the socket, so no client can forge it.
 */
export function watchServers(names: unknown[]) {
  const found = new Map<number, string[]>();
  let report: ((origins: string[]) => void) | undefined;
  subscribe("net.server.socket", (message) => {
    const { localPort, server } = (message as { socket: Socket & { server?: Server } }).socket;
    if (!localPort || found.has(localPort)) return;
    const origins = originsOf(isSecure(server), localPort, names);
    found.set(localPort, origins);
    report?.(origins);
  });
  return {
    reportTo(listener: (origins: string[]) => void) {
      report = listener;
      listener([...found.values()].flat());
    },
  };
}
