// Next 16 on Turbopack, with the Next and MDX cases, and one request through the real Claude Code.
import assert from "node:assert/strict";
import path from "node:path";
import { nextCases, nextConfigs } from "./next.mjs";
import { nextRow } from "./rows.mjs";
import { openRunning, placeOf, reportsBuildErrors, testRows } from "./suite.mjs";
import { startClaude } from "../harness/claude.mjs";
import { send } from "../harness/panel.mjs";
import { pick } from "../harness/picker.mjs";

async function reachesAgent({ t, box, browser, origin, root }) {
  const { model } = await startClaude(box, root);
  const card = path.join(root, "src/Card.jsx");
  model.on("say buy", [{ read: card }, { edit: card, from: "Choose", to: "Buy" }, { say: "It says Buy now." }]);
  const page = await openRunning(t, browser, `${origin}/server`);
  const written = placeOf(root, "src/Card.jsx", "<Button");

  await pick(page, page.getByText("Choose pro"));
  await send(page, "say buy");
  await box.reaches(root, "done");
  await page.getByText("Buy pro").waitFor();
  const [{ prompt }] = model.turns("say buy");
  assert.ok(prompt.includes(`<Button> written at ${written}`), prompt);
  assert.ok(prompt.includes(`<Card key="pro"> at ${placeOf(root, "src/Shop.jsx", "<Card")}`), prompt);
}

testRows([
  nextRow("Next 16, Turbopack, inside other wrappers", {
    files: { ...nextCases.files, ...nextConfigs.wrapped },
    warns: /Card\.jsx/,
    async more(app) {
      await nextCases.check(app);
      await app.t.test("reports build errors", (t) => reportsBuildErrors({ ...app, t }));
      await app.t.test("a request reaches Claude Code", (t) => reachesAgent({ ...app, t }));
    },
  }),
]);
