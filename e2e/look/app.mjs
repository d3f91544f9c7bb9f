// An app to look at and to break, and the ways in which an agent looks.
import assert from "node:assert/strict";
import { createApp, startVite } from "../harness/app.mjs";
import { closePage, launchBrowser, openPage } from "../harness/browser.mjs";
import { readFile } from "../harness/edits.mjs";
import { playTurn } from "../harness/mcp.mjs";
import { click, openHistory, pickIn } from "../harness/panel-stage.mjs";
import { send } from "../harness/panel.mjs";
import { part, readyFrame } from "../harness/picker.mjs";
import { until, writeFiles } from "../harness/sandbox.mjs";
import { panelIn } from "../review/app.mjs";

export const TOKEN = "sk-live-4f9d8a7b6c5e4d3f2a1b0c9d8e7f6a5b";

export const files = {
  "src/main.tsx": `import { createRoot } from "react-dom/client";
import { Desk } from "./Desk";
import "./desk.css";

createRoot(document.getElementById("root")).render(<Desk />);
`,
  "src/Plan.jsx": `export function Plan({ name, tone }) {
  return (
    <section className="plan">
      <h2 className={tone}>{name}</h2>
      <button className="buy">Buy</button>
    </section>
  );
}
`,
  "src/Desk.jsx": `import { Plan } from "./Plan";

const tickets = Array.from({ length: 300 }, (_, at) => at + 1);

export function Desk() {
  return (
    <main>
      <h1>Help desk</h1>
      <p className="lead">Answers within the hour</p>
      <button className="close" aria-label="Close"><svg width="12" height="12" /></button><button className="send">Send</button>
      <p className="faint">Always was faint</p>
      <div className="plans">
        <Plan name="Solo" />
        <Plan name="Team" />
        <Plan name="Firm" />
      </div>
      <form>
        <input aria-label="Email" defaultValue="ana@example.org" />
        <input aria-label="Password" type="password" defaultValue="hunter2" />
        <textarea aria-label="Diary" defaultValue="my dear diary" />
        <select aria-label="Illness"><option>gout</option></select>
        <div contentEditable suppressContentEditableWarning>typed by hand</div><button role="combobox" aria-label="Party"><span>the Whigs</span></button>
        <code>{["sk", "live", "${TOKEN.slice(8)}"].join("-")}</code>
      </form>
      <ul>
        {tickets.map((id) => (
          <li key={id}>
            <b>Ticket {id}</b>
            <a href={"#" + id}>Open</a>
          </li>
        ))}
      </ul>
      <aside hidden>Not yet</aside>
    </main>
  );
}
`,
  "src/desk.css": `body { margin: 0; font: 16px/1.4 sans-serif; background: #fff; color: #111; }
main { position: relative; max-width: 480px; padding: 8px 40px; }
h1 { font-size: 32px; }
.lead { margin: 0; }
.faint { color: #bbb; }
.plans { display: flex; gap: 24px; }
.buy { padding: 4px; }
.buy:hover { color: #000; }
.loud { color: #a00; }
ul { height: 120px; overflow: auto; }
`,
};

export async function serveDesk(box) {
  const root = createApp(box, { files, name: "help desk é" });
  const [vite, browser] = await Promise.all([startVite(box, root), launchBrowser(box)]);

  /** Opens a tab on the app as it first was. */
  async function visit(t, options) {
    const changed = Object.entries(files).filter(([name, words]) => readFile(root, name) !== words);
    writeFiles(root, Object.fromEntries(changed));
    const page = await openPage(browser, vite.url, options);
    t.after(() => closePage(page));
    await page.getByText("Answers within the hour").waitFor();
    await readyFrame(page);
    return page;
  }

  /** Resolves to what `aponta look` prints. */
  async function look(...args) {
    const { code, out, err } = await box.aponta(root, ["look", ...args]);
    assert.equal(code, 0, err);
    return out;
  }

  /** Resolves to why `aponta look` gives no answer. */
  async function refusal(...args) {
    const { code, out, err } = await box.aponta(root, ["look", ...args]);
    assert.deepEqual({ code, out }, { code: 1, out: "" });
    return err;
  }

  /** Asks about an element, and runs `change` as the agent's turn. */
  const turn = (page, locator, words, change) =>
    playTurn(box, root, change, async () => {
      await pickIn(page, locator);
      await send(page, words);
    });

  return { root, visit, look, refusal, turn };
}

export const switchOf = (panel) => panel.getByRole("switch");

/** Switches "Let the agent look" on, and waits until the daemon has that. */
export async function letAgentLook(box, root, page) {
  // A dev server may reload its first page, which closes the history.
  await until("the switch to be on", async () => {
    const toggle = switchOf(panelIn(page));
    // The shield goes up with the history, which may be before the switch is drawn. It covers the round button.
    if (await part(page, ".shield").isHidden()) await openHistory(page);
    await toggle.waitFor({ timeout: 5000 });
    if ((await toggle.getAttribute("aria-checked")) === "true") return true;
    await click(toggle);
    await panelIn(page).getByRole("switch", { checked: true }).waitFor({ timeout: 5000 });
  });
  await until("the daemon to know", async () => (await box.aponta(root, ["look", "body"])).code === 0);
  await page.keyboard.press("Escape");
}
