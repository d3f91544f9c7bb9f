// The picker's masker on the texts that the tests of internal/redact give the daemon's.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { build } from "esbuild";
import { launchBrowser, openPage } from "../harness/browser.mjs";
import { createSandbox, repo } from "../harness/sandbox.mjs";

const fixture = JSON.parse(fs.readFileSync(path.join(repo, "internal/redact/testdata/secrets.json")));
const { secrets } = fixture;

test("the picker hides the shared secrets, and leaves the ordinary words", async (t) => {
  const entryPoints = [path.join(repo, "js/picker/capture/mask.ts")];
  const { outputFiles } = await build({ entryPoints, bundle: true, globalName: "mask", write: false });
  const page = await openPage(await launchBrowser(createSandbox(t)), "about:blank");
  await page.addScriptTag({ content: outputFiles[0].text });
  const masked = (texts) => page.evaluate((all) => all.map((text) => window.mask.masker().text(text)), texts);

  const results = await masked(secrets.map(({ text }) => text));
  const leaks = results.filter((result, at) => result.includes(secrets[at].hides ?? "SECRET"));
  assert.deepEqual(leaks, []);
  assert.deepEqual(await masked(fixture.ordinary), fixture.ordinary);
});
