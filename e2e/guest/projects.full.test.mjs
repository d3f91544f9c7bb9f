// Two repositories in one page, each with its own dev server and daemon. Both have a file src/Widget.jsx.
import assert from "node:assert/strict";
import test from "node:test";
import { createApp, startVite } from "../harness/app.mjs";
import { closePage, launchBrowser, openPage } from "../harness/browser.mjs";
import { daemonOf } from "../harness/daemon.mjs";
import { cardOf, panelOf, send } from "../harness/panel.mjs";
import { clickWith, leave, part, readyFrame } from "../harness/picker.mjs";
import { createSandbox, until, writeFiles } from "../harness/sandbox.mjs";
import { html, shoot } from "./app.mjs";

const config = (options) => `import react from "@vitejs/plugin-react";
import aponta from "aponta/vite";
export default { plugins: [react(), aponta(${JSON.stringify(options)})] };`;

/** The two projects' stamps are equal letter for letter. `Chip` stands for a library's component, which has none. */
const widget = (name) => `import { createElement } from "react";
import { createRoot } from "react-dom/client";

const Chip = ({ children }) => createElement("em", null, children);
const Widget = () => <><button>Of the ${name}</button> <Chip>Chip of the ${name}</Chip></>;

export const mount = (node) => createRoot(node).render(<Widget />);`;

const shellPage = (remote) =>
  html(`<p id="own"></p><p id="slot" style="margin:300px 0 0 600px"></p>
<script type="module">
  (await import("/src/Widget.jsx")).mount(document.getElementById("own"));
  (await import("${remote}src/Widget.jsx")).mount(document.getElementById("slot"));
</script>`);

test("two projects in one page", async (t) => {
  const box = createSandbox(t);
  const create = (name, options) =>
    createApp(box, { name, files: { "vite.config.ts": config(options), "src/Widget.jsx": widget(name) } });
  const shell = create("shell", { origins: ["http://shop.localhost:5350"] });
  const args = ["--host", "127.0.0.1", "--port", "5350"];
  const [, browser] = await Promise.all([startVite(box, shell, { args }), launchBrowser(box)]);
  const url = "http://localhost:5350/";
  const remote = create("remote", { origins: ["http://localhost:5350"] });
  const { url: remoteUrl } = await startVite(box, remote, { args: ["--port", "5352"] });
  writeFiles(shell, { "shell.html": shellPage(remoteUrl) });
  const texts = async (root) => (await box.list(root, "requests")).map(({ text }) => text);

  async function open(context, address) {
    const page = await openPage(browser, `${address}shell.html`);
    context.after(() => closePage(page));
    await page.getByText("Chip of the remote").waitFor();
    return page;
  }
  const altClick = (page, words) => clickWith(page, ["Alt"], page.getByText(words, { exact: true }));
  const panelFrom = (page, root) =>
    until(`the panel of ${root}`, async () => {
      const panel = await readyFrame(page);
      return panel.url().includes(`:${daemonOf(box, root).port}/`) && panel;
    });

  await t.test("each element goes to its own project, and a reload keeps the last one's card", async (context) => {
    const page = await open(context, url);
    for (const [words, root] of [
      ["Of the shell", shell],
      ["Chip of the remote", remote],
      ["Chip of the shell", shell],
      ["Of the remote", remote],
    ]) {
      await altClick(page, words);
      const panel = await panelFrom(page, root);
      await panel.locator(".composer").getByText("Widget.jsx").first().waitFor();
      await send(page, words);
    }
    assert.deepEqual(await texts(shell), ["Of the shell", "Chip of the shell"]);
    assert.deepEqual(await texts(remote), ["Chip of the remote", "Of the remote"]);
    await page.reload();
    await cardOf(await panelFrom(page, remote), "waiting").waitFor();
  });

  await t.test("a selection across both is refused, and stays as it was", async (context) => {
    const page = await open(context, url);
    await altClick(page, "Of the shell");
    await (await panelFrom(page, shell)).locator("header b.tag").waitFor();
    await clickWith(page, ["Shift"], page.getByText("Of the remote", { exact: true }));
    await part(page, ".toast").getByText("different projects, shell and remote").waitFor();
    await shoot(page, "mixed");
    assert.equal(await part(page, ".picked").count(), 1);
  });

  await t.test("a selection names no place of the other project's", async (context) => {
    const page = await open(context, url);
    await altClick(page, "Of the remote");
    await (await panelFrom(page, remote)).locator("header b.tag").waitFor();
    await page.keyboard.press("ArrowUp");
    const panel = await panelFrom(page, shell);
    await page.keyboard.press("ArrowUp");
    const selection = await until("the selection", () =>
      panel.evaluate(() => window.heard.findLast((one) => one.selection?.elements[0].tag === "body")?.selection),
    );
    const [{ texts: shown, holders }] = selection.elements;
    assert.deepEqual(
      holders.filter(({ place }) => place).map(({ text }) => shown[text]),
      ["Of the shell"],
    );
  });

  await t.test("the remote's panel stays out of a page whose origin it was not given", async (context) => {
    const page = await open(context, "http://shop.localhost:5350/");
    await altClick(page, "Of the remote");
    await part(page, ".notice p").getByText("does not know http://shop.localhost:5350").waitFor();
    await shoot(page, "unknown-origin");
    assert.ok(page.logged.some((line) => line.includes("frame-ancestors")));
    await leave(page);
    await altClick(page, "Of the shell");
    await (await panelFrom(page, shell)).locator("header b.tag").waitFor();
  });

  await t.test("an element of a project whose picker never started is refused", async (context) => {
    const page = await openPage(browser, "about:blank");
    context.after(() => closePage(page));
    await page.route(/:5352\/.*aponta\/client/, (route) => route.fulfill({ contentType: "text/javascript", body: "" }));
    await page.goto(`${url}shell.html`);
    await panelOf(page);
    await altClick(page, "Of the remote");
    await part(page, ".toast").getByText("another project").waitFor();
    assert.ok(await part(page, ".shield").isHidden());
  });
});
