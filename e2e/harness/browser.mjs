import { existsSync } from "node:fs";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { chromium } from "playwright-core";

export function findChromium() {
  const found = process.env.PATH.split(path.delimiter)
    .flatMap((dir) => ["chromium", "chromium-browser", "google-chrome"].map((name) => path.join(dir, name)))
    .find(existsSync);
  if (!found) throw new Error("Chromium is not on the PATH. Run `make setup`.");
  return found;
}

/**
 * The browser passes for a person's, since the picker keeps out of sight under `navigator.webdriver`. With `automated`
 * it is the one that an app's own tests get. `args` are further flags.
 */
export async function launchBrowser(box, { automated = false, args = [] } = {}) {
  const disguise = automated ? [] : ["--disable-blink-features=AutomationControlled"];
  const browser = await chromium.launch({ executablePath: findChromium(), env: box.env, args: [...disguise, ...args] });
  box.defer(() => browser.close());
  return browser;
}

/** Opens `url` in a new context. `page.logged` collects its warnings, errors and uncaught exceptions. */
export async function openPage(browser, url, options) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  context.setDefaultTimeout(60_000);
  const page = await context.newPage();
  page.logged = [];
  page.on("console", (entry) => ["warning", "error"].includes(entry.type()) && page.logged.push(entry.text()));
  page.on("pageerror", (error) => page.logged.push(String(error)));
  await page.goto(url);
  return page;
}

/** Closing a page in the middle of a reload can hang; then it goes with the browser. */
export const closePage = (page) => Promise.race([page.context().close(), pause(10_000, undefined, { ref: false })]);
