import { useRef, useState } from "preact/hooks";
import { reason } from "../strings.ts";
import { requireVisible } from "../visible.ts";

export interface Action {
  busy: boolean;
  problem: string;
  /** Returns a handler that does `work` if the panel is visible and nothing else is under way. */
  on(work: () => Promise<unknown>): () => void;
  /** The same for work that must begin within the click, and waits for `visible` itself. */
  early(work: (visible: Promise<void>) => Promise<unknown>): () => void;
}

export function useAction(): Action {
  const [status, setStatus] = useState({ busy: false, problem: "" });
  const running = useRef(false);
  const early: Action["early"] = (work) => async () => {
    if (running.current) return;
    running.current = true;
    setStatus({ busy: true, problem: "" });
    const problem = await work(requireVisible()).then(() => "", reason);
    running.current = false;
    setStatus({ busy: false, problem });
  };
  return { ...status, early, on: (work) => early((visible) => visible.then(work)) };
}
