// The parts of `aponta init` and `doctor` that need Node. The argument names a job; its input and output are JSON.
import { json } from "node:stream/consumers";
import { addPlugin } from "./edit.ts";
import { formatFiles } from "./format.ts";
import { findVersions } from "./versions.ts";

const jobs: Record<string, (input: never) => unknown> = {
  edit: addPlugin,
  format: formatFiles,
  versions: findVersions,
};

async function main(name: string): Promise<void> {
  const input = (await json(process.stdin)) as never;
  process.stdout.write(JSON.stringify(await jobs[name]!(input)));
}

void main(process.argv[2]!);
