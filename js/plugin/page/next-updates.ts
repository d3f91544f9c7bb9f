// Notes Next's updates and build errors in the page's journal.
import { note } from "../../picker/journal.ts";

interface Message {
  /** Next 15 calls it `action`. */
  type?: string;
  action?: string;
  errors?: { message: string; moduleName?: string }[];
}

/** Next's own socket may hear of a change this much earlier than ours. */
const SOCKET_LAG_MS = 250;

let building = false;
/** When the server components changed, until the page has fetched them again. */
let refetching: number | undefined;
/** When the first of the updates began that the journal has not been told are applied. */
let began: number | undefined;
let failedAt = 0;

function noteProgress() {
  if (building || refetching) return note({ type: "updating" });
  note({ type: "updated", began });
  began = undefined;
}

function hear({ type, action = type, errors }: Message) {
  if (action === "building") building = true;
  else if (action === "serverComponentChanges" && "__next_f" in window) began = refetching = Date.now();
  else if (action === "built" || action === "sync") {
    const error = errors?.[0];
    note({ type: "build", message: error && `${error.moduleName ?? ""}\n${error.message}`.trim() });
    if (error) failedAt = Date.now();
    building = false;
  } else return;
  noteProgress();
}

/** A slow server component leaves the old page up for as long as it takes. Its answer is timed once it is whole. */
function watchRefetches() {
  new PerformanceObserver((list) => {
    const isAnswer = ({ name, startTime, responseStatus }: PerformanceResourceTiming) => {
      const started = Date.now() - (performance.now() - startTime);
      return /[?&]_rsc\b/.test(name) && responseStatus !== 0 && started > refetching! - SOCKET_LAG_MS;
    };
    if (!refetching || !(list.getEntries() as PerformanceResourceTiming[]).some(isAnswer)) return;
    refetching = undefined;
    noteProgress();
  }).observe({ type: "resource" });
}

/** Most builds change nothing in this page. Next calls this hook after those that do. */
function watchHotUpdates() {
  const page = window as { __NEXT_HMR_LATENCY_CB?: (milliseconds: number) => void };
  const earlier = page.__NEXT_HMR_LATENCY_CB;
  page.__NEXT_HMR_LATENCY_CB = (milliseconds) => {
    earlier?.(milliseconds);
    const started = Date.now() - milliseconds;
    // Under webpack the browser's half of a build can be applied after the server's half has failed.
    if (started > failedAt) began ??= started;
    noteProgress();
  };
}

/** Next offers no hook for builds, but tells of them on every socket. */
export function followNext(socketPath: string) {
  const socket = new WebSocket(new URL(socketPath, location.href).href.replace(/^http/, "ws"));
  socket.onmessage = ({ data }) => typeof data === "string" && hear(JSON.parse(data));
  watchRefetches();
  watchHotUpdates();
}
