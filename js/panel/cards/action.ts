import { useRef, useState } from "preact/hooks";
import { reason } from "../strings.ts";
import { requireVisible } from "../require-visible.ts";

type Handler = (event?: MouseEvent) => void;

export interface Action {
  busy: boolean;
  problem: string;
  /** Returns a handler that does `work` if the panel is visible and nothing else is under way. */
  on(work: () => Promise<unknown>): Handler;
  /** The same for work that must begin within the click, and waits for `visible` itself. */
  early(work: (visible: Promise<void>) => Promise<unknown>): Handler;
}

export function useAction(): Action {
  const [status, setStatus] = useState({ busy: false, problem: "" });
  const running = useRef(false);
  const early: Action["early"] = (work) => async (event) => {
    // The second half of a double click would land on whichever button has taken the first one's place.
    if (running.current || (event && event.detail > 1)) return;
    running.current = true;
    setStatus({ busy: true, problem: "" });
    const problem = await work(requireVisible()).then(() => "", reason);
    running.current = false;
    setStatus({ busy: false, problem });
  };
  return { ...status, early, on: (work) => early((visible) => visible.then(work)) };
}
