// The panel's calls to the daemon, and the socket that brings its views.
import type * as wire from "../wire.gen.ts";
import { state, update } from "./state.ts";
import { lang, t } from "./strings.ts";
import { applyUpdate, emptyView } from "./view.ts";

type Calls = wire.PanelCalls;

const meta = (page: Document, name: string) => page.querySelector<HTMLMetaElement>(`[name=aponta-${name}]`)?.content;

let secret = meta(document, "secret") ?? "";

export async function call<Name extends keyof Calls>(name: Name, body: Calls[Name]["body"]) {
  const response = await fetch(`/api/${name}`, {
    method: "POST",
    headers: { Authorization: `Bearer ${secret}`, "Content-Type": "application/json" },
    body: JSON.stringify(body),
  }).catch(() => undefined);
  const result = await response?.json().catch(() => undefined);
  if (!response?.ok) throw new Error((result as wire.Refusal | undefined)?.error[lang] ?? t("panel.unreachable"));
  return result as Calls[Name]["result"];
}

export interface Listener {
  /** Runs when the socket opens, to tell a new daemon what it has missed. */
  opened(): void;
  /** `stored` comes with a socket's first view. */
  view(view: wire.View, stored?: wire.Unsent): void;
}

let socket: WebSocket | undefined;
let watching = false;
let retryNow = () => {};

/** What is said while the socket is closed is dropped; it is all said again when it opens. */
export function report(message: wire.Hello | wire.Report) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

/** An `outdated` panel hands its draft to the daemon, and then gives way to that daemon's own panel. */
export function connect(listener: Listener, outdated = false) {
  let view = emptyView;
  socket = new WebSocket(`ws://${location.host}/api/events`);
  socket.onopen = () => {
    report({ secret, origin: state.origin, tab: state.tab });
    report({ watching });
    listener.opened();
  };
  socket.onmessage = ({ data }) => {
    if (outdated) return location.reload();
    const changes: wire.Update = JSON.parse(data);
    view = applyUpdate(view, changes);
    update({ offline: false });
    listener.view(view, changes.draft);
  };
  socket.onclose = () => {
    update({ offline: true });
    void reconnect(listener);
  };
}

/** Each run of the daemon has its own secret, which comes with the panel's page. */
async function reconnect(listener: Listener) {
  // Every failed try is a line in the app's console, so a panel that is not in use backs off.
  for (let pause = 250; ; pause = Math.min(pause * 1.5, watching ? 1000 : 10_000)) {
    await new Promise<void>((resolve) => setTimeout((retryNow = resolve), pause));
    const html = await fetch("/panel", { cache: "no-store" }).then(
      (response) => response.text(),
      () => "",
    );
    const page = new DOMParser().parseFromString(html, "text/html");
    const renewed = meta(page, "secret");
    if (!renewed) continue;
    secret = renewed;
    return connect(listener, meta(page, "version") !== meta(document, "version"));
  }
}

/** The daemon looks for conversations only while a panel shows them. */
export function watch(open: boolean) {
  if (open === watching) return;
  watching = open;
  report({ watching });
  retryNow();
}
