// Tells the page when a run of typing starts and ends, so that it does not reload in the middle of one.
import { tellPage } from "./page.ts";

const PAUSE_MS = 1000;

let timer: ReturnType<typeof setTimeout> | undefined;

function pause() {
  timer = undefined;
  tellPage({ type: "typing", on: false });
}

addEventListener("input", () => {
  if (!timer) tellPage({ type: "typing", on: true });
  clearTimeout(timer);
  timer = setTimeout(pause, PAUSE_MS);
});
