// The versions that we refuse. The plugins, `init` and `doctor` all ask here.
import { t } from "./terminal.ts";

/** Node's is also `engines` in package.json. webpack gives plugins its classes from 5.1. */
const oldest = { Node: "20.19", Vite: "5", "Next.js": "15.5", webpack: "5.1" };

export type Tool = keyof typeof oldest;

export interface Refusal {
  tool: Tool;
  found: string;
  wanted: string;
}

/** Compares major and minor numbers. */
export function atLeast(found: string, wanted: string): boolean {
  const [major = 0, minor = 0] = found.split(".").map(Number);
  const [wantedMajor = 0, wantedMinor = 0] = wanted.split(".").map(Number);
  return major > wantedMajor || (major === wantedMajor && minor >= wantedMinor);
}

/** Which of Node and the tool is too old, if either is. A version that could not be found is not refused. */
export function refusalOf(tool: Tool | undefined, found: string | undefined): Refusal | undefined {
  return ifTooOld("Node", process.versions.node) ?? (tool && found ? ifTooOld(tool, found) : undefined);
}

function ifTooOld(tool: Tool, found: string): Refusal | undefined {
  return atLeast(found, oldest[tool]) ? undefined : { tool, found, wanted: oldest[tool] };
}

export function requireVersion(tool: Tool, found: string | undefined): void {
  const refusal = refusalOf(tool, found);
  if (refusal) throw new Error(t("plugin.oldFramework", refusal.tool, refusal.found, refusal.wanted));
}
