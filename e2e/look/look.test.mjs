// What an agent gets when it looks at the user's tab.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { editFile } from "../harness/app.mjs";
import { startMcp } from "../harness/mcp.mjs";
import { inspect, reload, shows } from "../harness/panel-stage.mjs";
import { cardOf, closeAllCards, panelOf } from "../harness/panel.mjs";
import { createSandbox, until } from "../harness/sandbox.mjs";
import { letAgentLook, serveDesk } from "./app.mjs";

const box = createSandbox({ after });
let root, visit, look, refusal, turn;

before(async () => ({ root, visit, look, refusal, turn } = await serveDesk(box)));

test("with no target, it is the request's element as each edit leaves it", async (t) => {
  const page = await visit(t);
  await turn(page, page.locator("h1"), "larger", async () => {
    assert.match(await look(), /^heading "Help desk" \d+x\d+@\d+,\d+ \{.*font-size:32px.*\} src\/Desk\.jsx:8$/m);
    editFile(root, "src/desk.css", "32px", "40px");
    assert.match(await look(), /font-size:40px/);
    editFile(
      root,
      "src/Desk.jsx",
      "      <h1>Help desk</h1>",
      '      {/* The name */}\n      <h1 style={{ color: "#ccc" }}>Desk</h1>',
    );
    const seen = await look();
    assert.match(seen, /^heading "Desk" .*color:#cccccc.* src\/Desk\.jsx:9$/m);
    assert.match(seen, /contrast of 1\.6:1 \(#cccccc on #ffffff\); WCAG AA asks for 3:1\. src\/Desk\.jsx:9/);
    await shows(await panelOf(page), "The agent looked at the page");
    await inspect(page, "looked");

    editFile(root, "src/Desk.jsx", "Desk</h1>", "Desk</h2>");
    assert.match(await look(), /An error has broken the page[^]*^error ".*" src\/Desk\.jsx:9/m);
    editFile(root, "src/Desk.jsx", '<h1 style={{ color: "#ccc" }}>Desk</h2>', "<h1>The desk</h1>");
    assert.match(await look(), /^heading "The desk" [^]*No errors or findings/m);

    await page.evaluate(() => history.pushState(null, "", "/elsewhere"));
    assert.match(await look(), /^Nothing could be checked(?![^]*No errors)/);
  });
  await shows(cardOf(await panelOf(page), "done"), "Looked at the page 6 times");
  await closeAllCards(await panelOf(page));
});

test("a selector, a line or nothing names what to describe", async (t) => {
  const page = await visit(t);
  await letAgentLook(box, root, page);

  await t.test("rows are folded, and their controls counted", async () => {
    const list = await look("ul");
    assert.match(
      list,
      /Desk\.jsx:25\n[^]*"Ticket 1" .* :28\n +link "Open" .* :29\n \+299 more like it "Ticket 2" .*\(299 controls\)/,
    );
    assert.ok(list.length < 1500, list);
  });

  await t.test("each use of a component has its own line", async () => {
    const plans = await look(".plans");
    for (const name of ["Solo", "Team", "Firm"]) assert.match(plans, RegExp(`heading "${name}"`));
    assert.match(await look("src/Desk.jsx:14"), /^(?![^]*(Solo|Firm))[^]*heading "Team"/);
    assert.match(await look("src/Plan.jsx:5"), /^button "Buy" .*\n\+2 more like it/m);
  });

  await t.test("files are named from the agent's folder", async () => {
    const { out } = await box.aponta(path.join(root, "src"), ["look", "Desk.jsx:8"]);
    assert.match(out, /"Help desk" .* Desk\.jsx:8$/m);
  });

  await t.test("the whole page has its present faults", async () => {
    const all = await look();
    assert.match(all, /heading "Solo" [^]*\+2 more like it "Team" "Firm" up to Desk\.jsx:15 \(2 controls\)/);
    assert.match(all, /button "Close"[^]*textbox "Email"[^]*Text in <p> has a contrast of 1\.9:1.* src\/Desk\.jsx:11/);
  });

  await t.test("the picture is saved in the project, or sent to an MCP client", async () => {
    const file = (await look("h1", "--picture")).trim().split("\n").at(-1);
    assert.ok(file.startsWith(path.join(root, ".aponta")), file);
    assert.equal(fs.readFileSync(file).toString("latin1", 1, 4), "PNG");
    const tool = await startMcp(box, root, ["--look"]);
    assert.match(
      await tool("look", { target: "h1", picture: true }),
      /heading "Help desk"[^]*The screenshot is page data/,
    );
    await assert.rejects(tool("wait_for_request"));
  });

  await t.test("a bad target gets a short answer", async () => {
    const answers = {
      "h1 >>> b": /not a valid CSS selector/,
      "#nowhere": /Nothing on the page matches/,
      "li, li *": /900 elements match, and the limit is 100/,
      aside: /is in the page, but cannot be seen/,
      "src/Desk.jsx:900": /has no line 900/,
      "src/Desk.jsx:1": /No tag is written at src\/Desk\.jsx:1/,
      "src/Gone.jsx:3": /not a source file in the project/,
      ["a".repeat(501)]: /at most 500 characters/,
    };
    for (const [target, answer] of Object.entries(answers)) {
      const said = await refusal(target);
      assert.match(said, answer);
      assert.ok(said.length < 200, said);
    }
  });

  await t.test("the switch outlasts a reload, and shows while it is on", async () => {
    await shows(await reload(page), "Let the agent look");
    assert.match(await look("h1"), /Help desk/);
    await shows(await panelOf(page), "The agent looked at h1");
    await inspect(page, "look-switch");
  });

  await t.test("a tab that is hidden, or that does not answer, is named as the cause", async () => {
    const setHidden = (hidden) => {
      Object.defineProperties(document, {
        hidden: { value: hidden, configurable: true },
        visibilityState: { value: hidden ? "hidden" : "visible", configurable: true },
      });
      document.dispatchEvent(new Event("visibilitychange"));
    };
    await page.evaluate(setHidden, true);
    await until("the tab to be hidden", async () => /tab is hidden/.test(await refusal("h1")));
    await page.evaluate(setHidden, false);
    await until("the tab to show", () => look("h1"));

    const debug = await page.context().newCDPSession(page);
    await debug.send("Debugger.enable");
    const paused = new Promise((resolve) => debug.once("Debugger.paused", resolve));
    await page.evaluate(() => void setTimeout(Function("debugger")));
    await paused;
    assert.match(await refusal("h1"), /did not answer in 8 seconds/);
    await debug.send("Debugger.resume");
  });
});
