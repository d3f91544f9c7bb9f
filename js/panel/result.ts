// Carries the page's state and its pictures to the daemon, which decides what they mean.
import type { PageState, View } from "../wire.gen.ts";
import { call } from "./daemon.ts";
import { tellPage } from "./page.ts";
import { state } from "./state.ts";

let page: PageState | undefined;
/** Calls go one at a time, so that the daemon hears of a change before a picture that followed it. */
let calls: Promise<unknown> = Promise.resolve();

export const inOrder = (send: () => Promise<unknown>) => void (calls = calls.then(send).catch(() => {}));

/** With no argument, it tells a daemon that has just connected. */
export function reportPage(latest = page) {
  page = latest;
  if (latest && state.view) inOrder(() => call("page", { origin: state.origin, tab: state.tab, state: latest }));
}

export function askForCaptures({ captures }: View) {
  if (captures !== state.view?.captures) tellPage({ type: "captures", captures: captures ?? [] });
}
