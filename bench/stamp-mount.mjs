// What stamps and call sites add to mounting 3,000 rows with React's development build, in Chromium.
import { buildSync } from "esbuild";
import { launchBrowser, openPage } from "../e2e/harness/browser.mjs";
import { createSandbox } from "../e2e/harness/sandbox.mjs";
import { repo, stamped } from "../e2e/stamp/tools.mjs";
import { median } from "./median.mjs";

const ROUNDS = 15;

const app = `import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";

const Cell = ({ children }) => <td className="cell">{children}</td>;
const Button = ({ label }) => <button type="button">{label}</button>;
const Row = ({ n }) => <tr><Cell>Row {n}</Cell><Cell><Button label="Edit" /></Cell></tr>;

window.mount = () => flushSync(() => createRoot(document.body.appendChild(document.createElement("div"))).render(
  <table><tbody>{Array.from({ length: 3000 }, (_, n) => <Row key={n} n={n} />)}</tbody></table>,
));`;

function bundle(contents) {
  const stdin = { contents, loader: "jsx", resolveDir: `${repo}/e2e` };
  const options = { stdin, bundle: true, write: false, jsx: "automatic", jsxDev: true, tsconfigRaw: {} };
  return buildSync(options).outputFiles[0].text;
}

/** CPU milliseconds of the page's main thread, for the first mount in a new page. */
async function mount(browser, { content, rows }) {
  const page = await openPage(browser, "about:blank");
  await page.addScriptTag({ content });
  // Layout costs the same on both sides, and would hide the difference.
  await page.addStyleTag({ content: "div { display: none }" });
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  const before = await busy();
  await page.evaluate("mount()");
  const elapsed = (await busy()) - before;
  if ((await page.evaluate((rows) => document.querySelectorAll(rows).length, rows)) !== 3000)
    throw new Error("No rows");
  await page.context().close();
  return 1000 * elapsed;
}

let cleanUp;
const browser = await launchBrowser(createSandbox({ after: (run) => (cleanUp = run) }));
const bundles = [
  { content: bundle(app), rows: "tr" },
  { content: bundle(stamped(app, "src/components/Table.jsx")), rows: "tr[data-aponta-loc]" },
];
const times = [[], []];
for (let round = 0; round < ROUNDS; round++) {
  for (const side of [0, 1]) times[side].push(await mount(browser, bundles[side]));
}
await cleanUp();

const [plain, marked] = times.map(median);
console.table({
  "3,000 rows": {
    "plain CPU ms": Math.round(plain),
    "stamped CPU ms": Math.round(marked),
    added: `${Math.round(100 * (marked / plain - 1))}%`,
    target: "at most 20%",
  },
});
