// Asks Next's dev server where the JSX of server components is written.
import { config } from "../config.ts";
import type { Place } from "../../wire.gen.ts";
import { projectPath } from "./paths.ts";

interface Answer {
  value?: { originalStackFrame?: { file?: string; line1?: number; column1?: number; ignored?: boolean } | null };
}

const TIMEOUT = 10_000;

/** Each render makes new stacks, so an answer kept for one is never out of date. */
const known = new WeakMap<Error, Promise<Place | undefined>>();

export function placesOf(stacks: Error[]): Promise<(Place | undefined)[]> {
  const unknown = stacks.filter((stack) => !known.has(stack) && callerOf(stack));
  if (unknown.length) {
    const answers = ask(unknown).catch((): Answer[] => {
      for (const stack of unknown) known.delete(stack);
      return [];
    });
    unknown.forEach((stack, index) =>
      known.set(
        stack,
        answers.then((list) => placeOf(list[index])),
      ),
    );
  }
  return Promise.all(stacks.map((stack) => known.get(stack)));
}

/** The first frame is React's own; the second is the JSX. Chromium and the other browsers write frames differently. */
function callerOf({ stack = "" }: Error) {
  const frames = stack.split("\n").filter((line) => /:\d+:\d+\)?$/.test(line));
  const match = /^(?:\s*at (?:(.*?) \()?|(.*?)@)(.+):(\d+):(\d+)\)?$/.exec(frames[1] ?? "");
  if (!match) return;
  const [, name, otherName, file, line, column] = match;
  return { file, methodName: name ?? otherName ?? "", arguments: [], line1: Number(line), column1: Number(column) };
}

async function ask(stacks: Error[]): Promise<Answer[]> {
  const response = await fetch(`${config.next!.basePath}/__nextjs_original-stack-frames`, {
    method: "POST",
    body: JSON.stringify({ frames: stacks.map(callerOf), isServer: true, isEdgeServer: false, isAppDirectory: true }),
    signal: AbortSignal.timeout(TIMEOUT),
  });
  return response.json();
}

function placeOf(answer: Answer | undefined): Place | undefined {
  const { file, line1, column1, ignored } = answer?.value?.originalStackFrame ?? {};
  const path = file && !ignored && projectPath(config.next!.appDir, file);
  // A frame that Next cannot map comes back as it went, or as a place in Next's own output.
  const isSource = path && /\.\w+$/.test(path) && !/(^|\/)\.next\//.test(path);
  return isSource && line1 && column1 ? { file: path, line: line1, column: column1 } : undefined;
}
