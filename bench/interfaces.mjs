// One request through each interface (panel, MCP and CLI), on a small project and on a very large one.
import fs from "node:fs";
import path from "node:path";
import { createApp, startVite } from "../e2e/harness/app.mjs";
import { launchBrowser, openPage } from "../e2e/harness/browser.mjs";
import { daemonOf } from "../e2e/harness/daemon.mjs";
import { startMcp } from "../e2e/harness/mcp.mjs";
import { boxOf, inView, panelOf } from "../e2e/harness/panel.mjs";
import { pick } from "../e2e/harness/picker.mjs";
import { createSandbox, until, writeFiles } from "../e2e/harness/sandbox.mjs";
import { median } from "./median.mjs";

const ROUNDS = 5;
const line = (n) => `export const label${n} = <span className="label-${n % 97}">Entry ${n.toString(36)}</span>;\n`;
const lines = (from, count) => Array.from({ length: count }, (_, n) => line(from + n)).join("");

async function measure(box, fileCount, editedLines) {
  const root = createApp(box, { files: { "lib/edited.tsx": lines(0, editedLines) } });
  for (let n = 0; n < fileCount; n++) writeFiles(root, { [`lib/${n >> 5}/part${n}.tsx`]: lines(n * 25, 25) });
  await box.run("git", ["add", "-A"], { cwd: root });
  const edited = path.join(root, "lib/edited.tsx");
  const page = await openPage(await launchBrowser(box), (await startVite(box, root)).url);
  const tool = await startMcp(box, root);
  const times = {};
  async function time(name, run) {
    const began = performance.now();
    const result = await run();
    (times[name] ??= []).push(performance.now() - began);
    return result;
  }
  async function cli(...args) {
    const { code, err } = await box.aponta(root, args);
    if (code !== 0) throw new Error(`${args}: ${err}`);
  }

  for (let round = 0; round < ROUNDS; round++) {
    await pick(page, page.getByRole("button", { name: "Choose Pro" }));
    const panel = await panelOf(page);
    await panel.getByText("Card.tsx:20").first().waitFor();
    await time("MCP: get_selection just after a pick", () => tool("get_selection"));
    await inView(panel);
    await boxOf(panel).fill(`round ${round}`);
    const taken = tool("wait_for_request", { seconds: 15 });
    const daemon = daemonOf(box, root);
    await until("the wait", async () => (await daemon.call("agents")).conversations[0]?.status === "idle");
    await time("panel: Enter until the MCP client has the request", async () => {
      await page.keyboard.press("Enter");
      let message = await taken;
      if (message.includes("take_request")) message = await tool("take_request");
      if (!message.includes(`round ${round}`))
        throw new Error(`${message}\n${await panel.locator("main").innerText()}`);
    });

    fs.writeFileSync(edited, `// round ${round}\n${fs.readFileSync(edited, "utf8")}// end\n`);
    await time("MCP: finish_request until done", async () => {
      let latest = (await daemon.call("requests")).at(-1);
      await tool("finish_request", { summary: "Done." });
      while (latest.state !== "done") latest = await daemon.call("await", { id: latest.id, seen: latest.revision });
    });
    await time("CLI: diff", () => cli("diff"));
    fs.writeFileSync(edited, fs.readFileSync(edited, "utf8").replace("label50 ", "label50  "));
    await time("CLI: undo, merging a later edit", () => cli("undo", "--all"));
    await time("CLI: redo", () => cli("redo"));
  }
  return Object.fromEntries(Object.entries(times).map(([name, values]) => [name, Math.round(median(values))]));
}

const table = {};
for (const [title, fileCount, editedLines] of [
  ["200 files, a 7 KB edit target", 200, 100],
  ["20,000 files, a 5 MB edit target", 20_000, 70_000],
]) {
  let cleanUp;
  const box = createSandbox({ after: (step) => (cleanUp = step) });
  for (const [name, ms] of Object.entries(await measure(box, fileCount, editedLines))) (table[name] ??= {})[title] = ms;
  await cleanUp();
}
console.log(`Milliseconds; medians of ${ROUNDS}.`);
console.table(table);
