// The panel's calls to the daemon, and the socket that brings its views.
import type * as wire from "../wire.gen.ts";
import { state, update } from "./state.ts";
import { lang, t } from "./strings.ts";

type Calls = wire.PanelCalls;

const meta = (page: Document, name: string) => page.querySelector<HTMLMetaElement>(`[name=aponta-${name}]`)?.content;

let secret = meta(document, "secret") ?? "";

export async function call<Name extends keyof Calls>(name: Name, body: Calls[Name]["body"], keepalive = false) {
  const response = await fetch(`/api/${name}`, {
    method: "POST",
    headers: { Authorization: `Bearer ${secret}`, "Content-Type": "application/json" },
    body: JSON.stringify(body),
    keepalive,
  }).catch(() => undefined);
  const result = await response?.json().catch(() => undefined);
  if (!response?.ok) throw new Error((result as wire.Refusal | undefined)?.error[lang] ?? t("panel.unreachable"));
  return result as Calls[Name]["result"];
}

export interface Listener {
  view(view: wire.View, first: boolean): void;
  /** Runs before the frame reloads for another version of the daemon. */
  leaving(): Promise<unknown>;
}

let socket: WebSocket | undefined;
let watching = false;
let retryNow = () => {};

export function connect(listener: Listener) {
  const say = (message: wire.Hello | wire.Watch) => socket?.send(JSON.stringify(message));
  let first = true;
  socket = new WebSocket(`ws://${location.host}/api/events`);
  socket.onopen = () => {
    say({ secret, origin: state.origin });
    say({ open: watching });
  };
  socket.onmessage = ({ data }) => {
    update({ offline: false });
    listener.view(JSON.parse(data), first);
    first = false;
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
    if (meta(page, "version") === meta(document, "version")) return connect(listener);
    await listener.leaving();
    return location.reload();
  }
}

/** The daemon looks for conversations only while a panel shows them. */
export function watch(open: boolean) {
  if (open === watching) return;
  watching = open;
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ open } satisfies wire.Watch));
  else retryNow();
}
