// Small pages that each stand for one kind of host app, under one dev server and one browser for a test file.
import assert from "node:assert/strict";
import path from "node:path";
import { after, before } from "node:test";
import { createApp, startVite } from "../harness/app.mjs";
import { closePage, launchBrowser, openPage } from "../harness/browser.mjs";
import { artifacts, createSandbox, until } from "../harness/sandbox.mjs";

export const html = (body, css = "") => `<!doctype html>
<meta name="viewport" content="width=device-width,initial-scale=1"><link rel="icon" href="data:,">
<style>body{margin:0;font:16px sans-serif}${css}</style>
<body>
${body}
</body>`;

/** `options` are the plugin's, `server` is Vite's, and `browser` goes to `launchBrowser`. */
export function hostApp(files, { options = {}, server = {}, browser } = {}) {
  const box = createSandbox({ after });
  const config = `import aponta from "aponta/vite";
    export default { server: ${JSON.stringify(server)}, plugins: [aponta(${JSON.stringify(options)})] };`;
  const app = {
    box,
    async open(t, route, context) {
      const page = await openPage(app.browser, new URL(route, app.url).href, context);
      t.after(() => closePage(page));
      return page;
    },
    texts: async () => (await box.list(app.root, "requests")).map(({ text }) => text),
  };
  before(async () => {
    app.root = createApp(box, { example: false, files: { "vite.config.js": config, ...files } });
    [{ url: app.url }, app.browser] = await Promise.all([startVite(box, app.root), launchBrowser(box, browser)]);
  });
  return app;
}

/** Presses the mouse at one point and lets it go at another, with `keys` held. */
export async function drag(page, keys, from, to) {
  await page.mouse.move(from.x, from.y);
  for (const key of keys) await page.keyboard.down(key);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 6 });
  await page.mouse.up();
  for (const key of keys) await page.keyboard.up(key);
}

export async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Waits until the round button's middle is within two pixels of a point. */
export function buttonAt(page, x, y) {
  let seen;
  return until(
    () => `the button at ${x},${y}; it is at ${JSON.stringify(seen)}`,
    async () => {
      seen = await middleOf(page.getByRole("button", { name: /^Pick an element/ }));
      return Math.hypot(seen.x - x, seen.y - y) <= 2;
    },
  );
}

export async function assertWithin(locator, width, height) {
  const box = await locator.boundingBox();
  const fits = box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height;
  assert.ok(fits, `${locator} is at ${JSON.stringify(box)}`);
}

export const shoot = (page, name) => page.screenshot({ path: path.join(artifacts, `guest-${name}.png`) });
