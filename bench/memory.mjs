// Peak memory around a turn that rewrites ten files of 10 MB.
import fs from "node:fs";
import { contents, measurePeaks } from "../e2e/harness/memory.mjs";
import { createSandbox } from "../e2e/harness/sandbox.mjs";

const table = {};
for (const [kind, content] of Object.entries(contents)) {
  let cleanUp;
  const box = createSandbox({ after: (step) => (cleanUp = step) });
  table[kind] = await measurePeaks(box, content);
  await cleanUp();
  fs.rmSync(box.dir, { recursive: true });
}
console.log("Peak resident memory, MB (target 150).");
console.table(table);
