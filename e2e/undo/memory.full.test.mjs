import assert from "node:assert/strict";
import { test } from "node:test";
import { contents, measurePeaks } from "../harness/memory.mjs";
import { createSandbox } from "../harness/sandbox.mjs";

for (const [kind, content] of Object.entries(contents)) {
  test(`a turn that rewrites 100 MB ends, prints and is undone within 150 MB: ${kind}`, async (t) => {
    const peaks = await measurePeaks(createSandbox(t), content);
    for (const [step, peak] of Object.entries(peaks)) assert.ok(peak > 0 && peak < 150, `${step}: ${peak} MB`);
  });
}
