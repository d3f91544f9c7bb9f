import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { launchBrowser, openPage } from "../harness/browser.mjs";
import { startGemini } from "../harness/gemini.mjs";
import { panelOf } from "../harness/panel.mjs";
import { pick } from "../harness/picker.mjs";
import { binary, createSandbox, until } from "../harness/sandbox.mjs";

test("Gemini CLI reads what was picked in the browser, and no request is made", async (t) => {
  const box = createSandbox(t);
  const root = box.project({ "index.html": "<h1>Shop</h1>\n<button>Buy</button>\n" });
  const html = () => `<!doctype html>${serve.out}<button data-aponta-loc="index.html:2:1">Buy</button>`;
  const app = createServer((_, response) => response.setHeader("content-type", "text/html").end(html()));
  await once(app.listen(0, "127.0.0.1"), "listening");
  box.defer(() => app.close().closeAllConnections());
  const url = `http://localhost:${app.address().port}`;
  const serve = box.start(binary, ["serve", "--origin", url], { cwd: root });
  await until("the script tag", () => serve.out.includes("<script"));

  const page = await openPage(await launchBrowser(box), url);
  await pick(page, page.getByRole("button", { name: "Buy" }));
  await (await panelOf(page)).getByText("index.html:2").first().waitFor();

  const { ask } = await startGemini(box, root);
  const result = await ask("what did I pick", [{ tool: "mcp_aponta_get_selection" }]);
  assert.match(await result(0), /index\.html:2:1[^]*Buy/);
  assert.deepEqual(await box.list(root, "requests"), []);
});
