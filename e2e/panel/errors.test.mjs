// The errors on a card, and Undo on a broken page, under Vite.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, beforeEach, test } from "node:test";
import { createApp, editFile, startVite } from "../harness/app.mjs";
import { gate } from "../harness/model.mjs";
import { inspect, shows } from "../harness/panel-stage.mjs";
import { createSandbox, until } from "../harness/sandbox.mjs";
import { ask, cardIn, FIX, pageIs, press, showsErrors, stageResults } from "./result.mjs";

const box = createSandbox({ after });
const [MAIN, SHOP, PRICE] = ["src/main.tsx", "src/Shop.tsx", "src/Price.tsx"];
const files = {
  "src/Boundary.tsx": `import { Component } from "react";

export class Boundary extends Component<any> {
  state = { failed: false };
  static getDerivedStateFromError = () => ({ failed: true });
  render = () => (this.state.failed ? <p>No price today</p> : this.props.children);
}
`,
  [MAIN]: `import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { Boundary } from "./Boundary";
import { Price } from "./Price";
import { Shop } from "./Shop";

// start
createRoot(document.getElementById("root")!).render(<StrictMode><Shop /><Boundary><Price /></Boundary></StrictMode>);
`,
  [SHOP]: `// imports
interface Cart {
  lines?: any;
}

export function Shop() {
  const cart: Cart = {};
  // render
  return <main><h1>Orchard</h1><button onClick={() => cart.lines.clear()}>Empty</button></main>;
}
`,
  [PRICE]: `export function Price() {
  // render
  return <p>Ten coins</p>;
}
`,
};
let root, app;

before(async () => {
  root = createApp(box, { files });
  const { url } = await startVite(box, root, { env: { FORCE_COLOR: "1" } });
  app = await stageResults(box, root, url, files);
});

beforeEach(() => app.restore());

const heading = (page) => page.getByRole("heading", { name: "Orchard" });

async function undoMends(page, words) {
  await press(page, words, "Undo");
  await until("the undo", () => Object.entries(files).every(([name, text]) => app.read(name) === text));
}

test("a crash is told from an old error that starts alike, has its line, and stays through a fix that fails", async (t) => {
  const page = await app.open(t);
  await page.getByText("Empty").click();
  app.model.on("Count them", app.edit(SHOP, "// render", "const count = cart.lines.length;"));
  await ask(page, heading(page), "Count them");
  const crash = /^src\/Shop.tsx:8\s+TypeError: Cannot read properties of undefined \(reading 'length'\)$/;
  await showsErrors(page, "Count them", [crash]);
  await shows(cardIn(page, "Count them"), "Done, with an error");
  await inspect(page, "crash");

  app.model.on(FIX, app.edit(SHOP, "// imports", "// imports\n"));
  await press(page, "Count them", "Ask for a fix");
  await app.ended(FIX);
  await showsErrors(page, FIX, [/^src\/Shop.tsx:9\s+TypeError.*'length'/]);
  const [{ prompt }] = app.model.turns(FIX);
  assert.match(prompt, /^The error comes from src\/Shop.tsx:8$/m);
  assert.deepEqual(app.read(/\.aponta\/\w+\/report\.md/.exec(prompt)[0]).match(/Error to fix.*/g), [
    "Error to fix: TypeError: Cannot read properties of undefined (reading 'length')",
  ]);

  await press(page, FIX, "Undo");
  await showsErrors(page, "Count them", [crash]);
  await undoMends(page, "Count them");
  await heading(page).waitFor();
});

test("an error that React logs in several ways counts once, and goes when it is fixed", async (t) => {
  const page = await app.open(t);
  app.model.on("Check the price", app.edit(PRICE, "// render", 'throw new RangeError("too dear");'));
  await ask(page, heading(page), "Check the price");
  await showsErrors(page, "Check the price", [/^src\/Price.tsx:2\s+RangeError: too dear$/]);

  app.model.on(FIX, [{ say: "I see nothing wrong." }]);
  await press(page, "Check the price", "Ask for a fix");
  await showsErrors(page, FIX, [/too dear/]);
  await cardIn(page, "Check the price").getByRole("button", { name: "Undo" }).waitFor();

  app.model.on(FIX, [...app.edit(PRICE, 'throw new RangeError("too dear");', ""), { say: "Mended." }]);
  await press(page, FIX, "Ask for a fix");
  await shows(cardIn(page, FIX), "Mended.");
  await page.getByText("Ten coins").waitFor();
  await showsErrors(page, FIX, []);
  await shows(cardIn(page, FIX), /^Done$/);
});

test("an import written before its file leaves no error, but one that still logs does", async (t) => {
  t.after(() => fs.rmSync(path.join(root, "src/badge.ts")));
  const page = await app.open(t);
  const writing = gate();
  app.model.on("Add a badge", [
    ...app.edit(SHOP, "// imports", 'import { badge } from "./badge";\nconst suffix = badge;'),
    ...app.write("src/badge.ts", 'export const badge = " fresh";', writing),
    ...app.edit(SHOP, "Orchard", 'Orchard{suffix}{void console.error("\\x1b[31mno stock\\x1b[0m")}'),
  ]);
  await ask(page, heading(page), "Add a badge");
  await page.locator("vite-error-overlay").waitFor({ state: "attached" });
  writing.open();
  await page.getByText("Orchard fresh").waitFor();
  await app.ended("Add a badge");
  await showsErrors(page, "Add a badge", [/^no stock$/]);
});

test("a crash and then a build error are both over once the turn has written the missing file", async (t) => {
  t.after(() => fs.rmSync(path.join(root, "src/coin.ts")));
  const page = await app.open(t);
  const [second, writing] = [gate(), gate()];
  app.model.on("Name the coin", [
    ...app.edit(PRICE, "Ten coins", "Ten {coin}"),
    ...app.edit(PRICE, "export function", 'import { coin } from "./coin";\nexport function', second),
    ...app.write("src/coin.ts", 'export const coin = "reais";', writing),
  ]);
  await ask(page, heading(page), "Name the coin");
  await page.getByText("No price today").waitFor();
  second.open();
  await page.locator("vite-error-overlay").waitFor({ state: "attached" });
  writing.open();
  await page.getByText("Ten reais").waitFor();
  await app.pictured(page, "Name the coin");
  await showsErrors(page, "Name the coin", []);
});

test("a build error stands through other updates and a reload, with Undo over Vite's overlay", async (t) => {
  const page = await app.open(t);
  const next = gate();
  app.model.on("Retag it", [...app.edit(SHOP, "</h1>", "</h2>"), ...app.edit(PRICE, "Ten", "Nine", next)]);
  await ask(page, heading(page), "Retag it");
  await page.locator("vite-error-overlay").waitFor({ state: "attached" });
  next.open();
  await page.getByText("Nine coins").waitFor();
  await app.ended("Retag it");
  await showsErrors(page, "Retag it", [/^src\/Shop.tsx:9\s/]);
  assert.doesNotMatch(await cardIn(page, "Retag it").innerText(), /\[[\d;]+m/);

  await press(page, "Retag it", "Close");
  await cardIn(page, "Retag it").waitFor({ state: "detached" });
  await page.reload();
  await page.locator("vite-error-overlay").waitFor({ state: "attached" });
  await showsErrors(page, "Retag it", [/^src\/Shop.tsx:9\s/]);
  await inspect(page, "vite-overlay");
  assert.equal((await app.picturesOf(page, "Retag it")).after, undefined);
  await undoMends(page, "Retag it");
  await heading(page).waitFor();
});

test("an app that never starts has Undo, in another tab too, though the card was hidden", async (t) => {
  const page = await app.open(t);
  const editing = gate();
  app.model.on("Read the settings", app.edit(MAIN, "// start", "(window as any).settings.load();", editing));
  await ask(page, heading(page), "Read the settings");
  await press(page, "Read the settings", "Hide until something happens");
  editing.open();
  const failure = [/^src\/main.tsx:7\s+TypeError.*'load'/];
  await showsErrors(page, "Read the settings", failure);
  await press(page, "Read the settings", "Close");

  const other = await app.open(t);
  await showsErrors(other, "Read the settings", failure);
  await undoMends(other, "Read the settings");
  await heading(other).waitFor();
});

test("what the user's own save breaks is not put on a card", async (t) => {
  const page = await app.open(t);
  app.model.on("Lower the price", app.edit(PRICE, "Ten", "Two"));
  await ask(page, heading(page), "Lower the price");
  await app.ended("Lower the price");
  const heard = page.waitForResponse(
    (answer) => /\/api\/page/.test(answer.url()) && /mine/.test(answer.request().postData()),
  );
  editFile(root, SHOP, "// render", 'throw new Error("mine");');
  await pageIs(page, ({ broken }) => broken);
  await heard;
  await page.reload();
  await shows(cardIn(page, "Lower the price"), /^Done$/);
  await showsErrors(page, "Lower the price", []);
});
