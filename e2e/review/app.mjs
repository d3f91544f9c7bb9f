// An app of three routes to review, and the ways in which a user keeps notes on it.
import { createApp, startVite } from "../harness/app.mjs";
import { closePage, launchBrowser, openPage } from "../harness/browser.mjs";
import { readFile } from "../harness/edits.mjs";
import { buttonOf, click, pickIn } from "../harness/panel-stage.mjs";
import { boxOf, panelOf } from "../harness/panel.mjs";
import { part, readyFrame } from "../harness/picker.mjs";
import { until, writeFiles } from "../harness/sandbox.mjs";

export const files = {
  "src/main.tsx": `import { createRoot } from "react-dom/client";
import { App } from "./Shop";
import "./shop.css";

createRoot(document.getElementById("root")).render(<App />);
`,
  "src/Shop.jsx": `import { useState } from "react";
import { Home } from "./Home";
import { Orders } from "./Orders";
import { Settings } from "./Settings";

const pages = { "/": Home, "/orders": Orders, "/settings": Settings };

export function App() {
  const [path, setPath] = useState(location.pathname);
  const Page = pages[path];
  function follow(event) {
    event.preventDefault();
    history.pushState(null, "", event.target.href);
    setPath(location.pathname);
  }
  return (
    <>
      <nav onClick={follow}>
        <a href="/">Home</a>
        <a href="/orders?sort=new">Orders</a>
        <a href="/settings">Settings</a>
      </nav>
      <Page />
    </>
  );
}
`,
  "src/Home.jsx": `function Offer({ name }) {
  return (
    <section>
      <h2>{name}</h2>
      <button>Buy</button>
    </section>
  );
}

export function Home() {
  return (
    <main>
      <h1>Tea shop</h1>
      <p className="motto">Fresh leaves every week</p>
      <Offer name="Green" />
      <Offer name="Black" />
      <Offer name="White" />
      <footer>Since long ago</footer>
    </main>
  );
}
`,
  "src/Orders.jsx": `import { useState } from "react";

export function Orders() {
  const [from, setFrom] = useState(1);
  const orders = Array.from({ length: 60 }, (_, at) => from + at);
  return (
    <main>
      <h1>Your orders</h1>
      <em>Newest first</em>
      <ul>
        {orders.map((id, at) => <li key={at}>{"Order " + id}</li>)}
      </ul>
      <button onClick={() => setFrom(62 - from)}>Turn the page</button>
      <small>Prices include tax</small>
    </main>
  );
}
`,
  "src/Settings.jsx": `import { useRef, useState } from "react";

export function Settings() {
  const [isBilling, setBilling] = useState(false);
  const dialog = useRef();
  return (
    <main>
      <h1>Your settings</h1>
      <button onClick={() => setBilling(!isBilling)}>Switch</button>
      {isBilling ? (
        <div><h3>Billing</h3><label>Name</label><i>On the card</i></div>
      ) : (
        <div><h3>Profile</h3><b>Public</b><label>Name</label></div>
      )}
      <button onClick={() => dialog.current.showModal()}>Delete</button>
      <dialog ref={dialog}><strong>Are you sure?</strong></dialog>
    </main>
  );
}
`,
  "src/shop.css": `:root { color-scheme: light dark; }
body { margin: 0; font: 16px/1.4 sans-serif; }
nav { position: sticky; top: 0; display: flex; gap: 24px; padding: 16px 40px; background: Canvas; }
main { max-width: 420px; padding: 8px 40px; }
button:hover { background: gold; }
ul { height: 160px; overflow: auto; }
footer { margin-top: 1200px; }
.motto {
  color: CanvasText;
}
`,
};

export async function serveShop(box) {
  const root = createApp(box, { files, name: "tea shop é" });
  const [vite, browser] = await Promise.all([startVite(box, root), launchBrowser(box)]);
  async function visit(t, route = "", options) {
    const page = await openPage(browser, vite.url + route, options);
    t.after(() => closePage(page));
    await page.locator("h1").waitFor();
    await readyFrame(page);
    return page;
  }
  /** Opens a tab on the app as it first was, with no notes. */
  async function begin(t, route, options) {
    const changed = Object.entries(files).filter(([name, words]) => readFile(root, name) !== words);
    writeFiles(root, Object.fromEntries(changed));
    const page = await visit(t, route, options);
    await clearNotes(page);
    return page;
  }
  return { root, visit, begin };
}

/** The panel of whichever page the tab has after its reloads. */
export const panelIn = (page) => page.frameLocator("aponta-picker iframe");

export const pinOf = (page, number) => part(page, ".pin:not([hidden])").getByText(String(number), { exact: true });

export const rowOf = (page, number) => panelIn(page).locator(`.review [data-note="${number}"]`);

export const sentRowOf = (page, number) => panelIn(page).locator(`article [data-note="${number}"]`).last();

export const isPicking = (page) => part(page, ".launcher [aria-pressed=true]").waitFor();

export async function stopPicking(page) {
  await isPicking(page);
  await page.keyboard.press("Escape");
  await part(page, ".launcher [aria-pressed=false]").waitFor({ state: "attached" });
}

/** Keeps the words in the open box as a note, and goes back to the page. */
export async function keepBox(page, words) {
  await boxOf(await panelOf(page)).fill(words);
  await page.keyboard.press("Control+Enter");
  await stopPicking(page);
}

export async function note(page, locator, words) {
  await pickIn(page, locator);
  await keepBox(page, words);
}

export async function openList(page) {
  const toggle = panelIn(page).locator(".review .summary");
  if ((await toggle.getAttribute("aria-expanded")) === "false") await click(toggle);
}

export const press = (page, name) => click(buttonOf(panelIn(page), name));

/** Each run of the daemon has its own. */
async function secretOf(page) {
  const html = await (await panelOf(page)).evaluate(async () => (await fetch("/panel", { cache: "no-store" })).text());
  return /aponta-secret" content="([^"]+)/.exec(html)[1];
}

/** Calls the daemon as the tab's panel does. */
export async function callAsPanel(page, name, body) {
  const call = async ([url, json, secret]) => {
    const headers = { Authorization: `Bearer ${secret}`, "Content-Type": "application/json" };
    return (await fetch(url, { method: "POST", headers, body: json })).json();
  };
  const origin = new URL(page.url()).origin;
  return (await panelOf(page)).evaluate(call, [
    `/api/${name}`,
    JSON.stringify({ origin, ...body }),
    await secretOf(page),
  ]);
}

/** Waits until a pin's point is on the top left corner of an element. */
export async function pinnedOn(page, number, locator) {
  let seen;
  await until(
    () => `pin ${number} on its element: ${JSON.stringify(seen)}`,
    async () => {
      const boxes = await pinOf(page, number).evaluateAll((pins) => pins.map((pin) => pin.getBoundingClientRect()));
      const element = await locator.boundingBox();
      seen = { boxes, element };
      return boxes.some(({ right, bottom }) => Math.hypot(right - 3 - element.x, bottom - 3 - element.y) < 2);
    },
  );
}

/** Resolves to the app's notes, as a new panel is told them. */
export async function notesOf(page) {
  const ask = ([origin, secret]) =>
    new Promise((resolve, reject) => {
      const socket = new WebSocket(`ws://${location.host}/api/events`);
      socket.onopen = () => socket.send(JSON.stringify({ secret, origin, tab: "onlooker" }));
      socket.onclose = reject;
      socket.onmessage = ({ data }) => (resolve(JSON.parse(data).view.notes ?? []), socket.close());
    });
  return (await panelOf(page)).evaluate(ask, [new URL(page.url()).origin, await secretOf(page)]);
}

async function clearNotes(page) {
  for (const { id } of await notesOf(page)) await callAsPanel(page, "removeNote", { id });
}
