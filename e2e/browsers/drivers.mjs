// Starts Firefox and WebKitGTK in real windows. A driver only loads pages and reads them; input comes from the screen.
// Each resolves to `{ version, goto(url), run(code, inPanel) }`, where `code` is a function that gives a string.
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { until, writeFiles } from "../harness/sandbox.mjs";

const FIREFOX_PREFERENCES = {
  // The settings that are recommended for automation change how the focus works.
  "remote.prefs.recommended": false,
  "browser.aboutwelcome.enabled": false,
  "browser.preonboarding.enabled": false,
  "browser.shell.checkDefaultBrowser": false,
  "browser.startup.homepage_override.mstone": "ignore",
  "browser.startup.page": 0,
  "browser.newtabpage.enabled": false,
  "browser.translations.enable": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "termsofuse.bypassNotification": true,
  "network.manage-offline-status": false,
  "security.sandbox.warn_unprivileged_namespaces": false,
  // A caret that blinks would differ between a picture and the screen.
  "ui.caretBlinkTime": 0,
};

/** Speaks WebDriver BiDi, which Firefox has built in. */
async function startFirefox(box, env) {
  const profile = fs.mkdtempSync(path.join(box.dir, "firefox-"));
  const lines = Object.entries(FIREFOX_PREFERENCES).map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});`);
  writeFiles(profile, { "user.js": lines.join("\n") });
  const child = box.start("firefox-esr", ["--profile", profile, "--remote-debugging-port", "0"], { env });
  const [address] = await until(
    () => `Firefox to listen: ${child.err}`,
    () => /ws:\/\/\S+/.exec(child.err),
  );
  const call = await connect(`${address}/session`);
  const { capabilities } = await call("session.new", { capabilities: { alwaysMatch: { acceptInsecureCerts: true } } });
  const tab = async () => (await call("browsingContext.getTree", {})).contexts[0];

  async function run(code, inPanel) {
    const top = await tab();
    const { context } = inPanel ? top.children.find(({ url }) => url.includes("/panel?")) : top;
    const options = { functionDeclaration: code, target: { context }, awaitPromise: true };
    const { result, exceptionDetails } = await call("script.callFunction", options);
    if (exceptionDetails) throw new Error(exceptionDetails.text);
    return result.value;
  }
  const goto = async (url) =>
    call("browsingContext.navigate", { context: (await tab()).context, url, wait: "complete" });
  return { version: capabilities.browserVersion, goto, run };
}

async function connect(address) {
  const socket = new WebSocket(address);
  await once(socket, "open");
  const waiting = new Map();
  socket.onmessage = ({ data }) => {
    const { id, error, message, result } = JSON.parse(data);
    if (error) waiting.get(id)?.reject(new Error(`${error}: ${message}`));
    else waiting.get(id)?.resolve(result);
  };
  socket.onclose = () => waiting.forEach(({ reject }) => reject(new Error("Firefox has gone")));
  return (method, params) => {
    const id = waiting.size;
    waiting.set(id, Promise.withResolvers());
    socket.send(JSON.stringify({ id, method, params }));
    return waiting.get(id).promise;
  };
}

/**
 * Speaks classic WebDriver to WebKitGTK's driver, which opens its MiniBrowser. Reading the panel gives its frame the
 * focus, so a test of the focus must type first.
 */
async function startWebKit(box, env) {
  const port = await freePort();
  const child = box.start("WebKitWebDriver", [`--port=${port}`], { env });
  async function call(route, body) {
    const request = { method: body ? "POST" : "GET", body: JSON.stringify(body), signal: AbortSignal.timeout(60_000) };
    const { value } = await (await fetch(`http://127.0.0.1:${port}/${route}`, request)).json();
    if (value?.error) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }
  await until(
    () => `WebKitWebDriver to listen: ${child.err}`,
    () => call("status"),
  );
  const [binary] = fs.globSync("/usr/lib/*/webkit2gtk-4.1/MiniBrowser");
  const alwaysMatch = { acceptInsecureCerts: true, "webkitgtk:browserOptions": { binary, args: ["--automation"] } };
  const { sessionId, capabilities } = await call("session", { capabilities: { alwaysMatch } });
  const command = (name, body) => call(`session/${sessionId}/${name}`, body);
  const execute = (code) => command("execute/sync", { script: `return (${code})()`, args: [] });

  async function run(code, inPanel) {
    if (!inPanel) return execute(code);
    const id = await execute(`() => document.querySelector("aponta-picker").shadowRoot.querySelector("iframe")`);
    await command("frame", { id });
    return execute(code).finally(() => command("frame", { id: null }));
  }
  return { version: capabilities.browserVersion, goto: (url) => command("url", { url }), run };
}

async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export const drivers = { Firefox: startFirefox, WebKitGTK: startWebKit };
