// Finds the line of the project's source that an error comes from.
import type { Place } from "../../wire.gen.ts";
import { config, projects } from "../config.ts";
import { fromAbsolute, fromWorkingFolder, projectPath } from "../readers/paths.ts";
import type { StackFrame } from "./error-words.ts";
import { originalLine } from "./source-map.ts";

const MAX_FRAMES = 12;
/** The error is not shown until its place is known, or this time has passed. */
const TIMEOUT_MS = 4000;
const LIBRARY = /node_modules|\/@(vite|id|react-refresh)|\/\.vite\//;
/** A file and a line, as in "src/a.tsx:3:9" and "./app/a.jsx (3:9)". */
const NAMED_LINE = /((?:\b\w:)?[\w./\\@][^\s:'"`]{0,400}\.\w{2,6})(?::| \()(\d+):\d+/;

/** Where a page holds several projects, each of them hears of an error, and the file would be wrong for all but one. */
function placeAt(file: string | undefined, line = 0): Place | undefined {
  const ids = [...projects.keys()].filter(Boolean);
  return file && ids.length < 2 ? { file, line, column: 0 } : undefined;
}

export function placeOfBuildError(message: string, file?: string, line?: number): Place | undefined {
  const [, namedFile, namedLine] = NAMED_LINE.exec(message) ?? [];
  const name = (file || namedFile)?.split("?")[0];
  if (!name) return;
  const isSameFile = namedFile && name.endsWith(namedFile.replace(/^[./]+/, ""));
  return placeAt(fromWorkingFolder(name), line ?? (isSameFile ? Number(namedLine) : 0));
}

/** The place of the topmost frame that is the app's own. */
export function placeOfThrown(stack: StackFrame[]): Promise<Place | undefined> {
  const frames = stack.filter(({ url }) => !LIBRARY.test(url)).slice(0, MAX_FRAMES);
  if (!frames.length) return Promise.resolve(undefined);
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  return (config.next ? askNext(frames, signal) : readInlineMap(frames[0]!, signal)).catch(() => undefined);
}

/** Vite serves each file as a module of its own, with its source map inside. */
async function readInlineMap({ url, line, column }: StackFrame, signal: AbortSignal) {
  const { origin, pathname } = new URL(url);
  if (origin !== location.origin || !config.vite) return;
  const code = await (await fetch(url, { signal })).text();
  const path = decodeURIComponent(pathname).slice(config.vite.base.length);
  const file = path.startsWith("@fs/") ? path.replace(/^@fs(\/(?=\w:))?/, "") : `${config.vite.root}/${path}`;
  return placeAt(fromAbsolute(file), originalLine(code, line, column));
}

interface Answer {
  value?: { originalStackFrame?: { file?: string; line1?: number; ignored?: boolean } | null };
}

async function askNext(stack: StackFrame[], signal: AbortSignal) {
  const { basePath, appDir, distDir } = config.next!;
  const frames = stack.map(({ url, line, column }) => ({
    // Turbopack knows its chunks by their files.
    file: url.replace(/^https?:.*?\/_next(?=\/static\/)/, () => `file://${distDir?.replaceAll("\\", "/")}`),
    methodName: "",
    arguments: [],
    line1: line,
    column1: column,
  }));
  const isServer = /^(about|rsc):/.test(stack[0]!.url);
  const body = JSON.stringify({ frames, isServer, isEdgeServer: false, isAppDirectory: true });
  const response = await fetch(`${basePath}/__nextjs_original-stack-frames`, { method: "POST", body, signal });
  for (const answer of (await response.json()) as Answer[]) {
    const { file, line1, ignored } = answer.value?.originalStackFrame ?? {};
    const path = file && !ignored && projectPath(appDir, file);
    // A frame that Next cannot map comes back as it went, or as a place in Next's own output.
    if (path && !/(^|\/)\.next\//.test(path)) return placeAt(path, line1);
  }
}
