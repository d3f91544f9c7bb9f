// aponta/vite in monorepos, behind other names, over HTTPS, in a container and under other tools.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { mounted, reactConfig, spa, viteConfig } from "./rows.mjs";
import {
  caseFile,
  cases,
  createRow,
  expectedStamps,
  get,
  openRunning,
  pickOne,
  placeOf,
  sharedBrowser,
  show,
  stampsIn,
  under,
  visit,
} from "./suite.mjs";
import { commandOf, createApp, editFile, outputOf, startServer, startVite } from "../harness/app.mjs";
import { startClaude } from "../harness/claude.mjs";
import { send } from "../harness/panel.mjs";
import { pick, readyFrame } from "../harness/picker.mjs";
import { binary, createSandbox, until, writeFiles } from "../harness/sandbox.mjs";

const browser = sharedBrowser();
const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
const createSpa = (box, settings, more) =>
  createApp(box, { example: false, files: { ...spa, ...reactConfig(settings) }, ...more });
const panelOrigin = async (t, url) => new URL((await readyFrame(await openRunning(t, browser(), url))).url()).origin;

function link(root, name, target) {
  fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
  fs.symlinkSync(target, path.join(root, name));
}

test("a monorepo has the same paths from any working folder, with git or without", async (t) => {
  const box = createSandbox(t);
  for (const git of [true, false]) {
    const files = { ...under("monorepo-root", cases), ...within("apps/web", reactConfig()) };
    const root = createApp(box, { example: false, name: `git-${git}`, git, files });
    link(root, "node_modules/@harbour/kit", "../../packages/kit");
    const { url } = await startVite(box, root, git ? { dir: "apps/web" } : { args: ["apps/web"] });
    for (const file of ["apps/web/src/Badge.tsx", "packages/kit/src/Badge.tsx"]) {
      assert.deepEqual(stampsIn(await get(`${url}@fs${root}/${file}`)), expectedStamps(`monorepo-root/${file}`, file));
    }
  }
});

for (const preserveSymlinks of [false, true]) {
  test(`a linked package is stamped under its real path (preserveSymlinks: ${preserveSymlinks})`, async (t) => {
    const box = createSandbox(t);
    const extra = `resolve: { preserveSymlinks: ${preserveSymlinks} }, optimizeDeps: { exclude: ["flags"] }`;
    const files = { ...under("symlinked-workspace", cases), ...within("app", reactConfig({ extra })) };
    const root = createApp(box, { example: false, files });
    // As pnpm links it: in the app's own node_modules.
    link(root, "app/node_modules/flags", "../../packages/flags");
    const { url } = await startVite(box, root, { dir: "app" });
    const [, flags] = /Pennant } from "\/([^"]+)"/.exec(await get(`${url}main.jsx`));
    assert.deepEqual(stampsIn(await get(url + flags)), ["packages/flags/index.jsx:1:30"]);
  });
}

test("two apps of one repository share a daemon, and another repository sees none of their requests", async (t) => {
  const box = createSandbox(t);
  const app = { ...spa, ...reactConfig() };
  const root = createApp(box, { example: false, files: { ...within("apps/web", app), ...within("apps/admin", app) } });
  const other = createSpa(box, {}, { name: "other" });
  const { model } = await startClaude(box, path.join(root, "apps/admin"));
  const web = await startVite(box, root, { dir: "apps/web" });
  const admin = await startVite(box, root, { dir: "apps/admin" });

  const shared = await panelOrigin(t, web.url);
  assert.equal(await panelOrigin(t, admin.url), shared);
  assert.notEqual(await panelOrigin(t, (await startVite(box, other)).url), shared);

  // The conversation is in apps/admin, so only a request about that app may go to it unasked.
  await box.aponta(root, ["send", "--at", "apps/web/src/Card.jsx:5:5", "about the web app"]);
  const page = await openRunning(t, browser(), admin.url);
  await pick(page, page.getByText("Choose pro"));
  await send(page, "about the admin app");
  await box.reaches(root, "done");
  assert.match(model.turns("about the admin app")[0].prompt, /written at src\/Card\.jsx:7:/);
  assert.deepEqual(model.turns("about the web app"), []);
  assert.deepEqual(await box.list(other, "requests"), []);
});

test("HTTPS and custom host names show the panel, and a name that nobody gave does not", async (t) => {
  const box = createSandbox(t);
  const root = createSpa(box, {
    options: '{ origins: ["https://proxy.localhost:5443/"] }',
    extra: 'server: { https: { key: "key.pem", cert: "cert.pem" }, allowedHosts: ["shop.localhost"] }',
  });
  const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem".split(" ");
  assert.equal((await box.run("openssl", request, { cwd: root })).code, 0);
  // The tests that run beside this one take Vite's usual ports.
  await startVite(box, root, { args: ["--port", "5443", "--strictPort"] });
  const open = (host) => visit(t, browser(), `https://${host}:5443`, { ignoreHTTPSErrors: true });

  for (const host of ["localhost", "shop.localhost", "proxy.localhost"]) {
    const page = await open(host);
    assert.equal(show((await pickOne(page, page.getByText("Choose pro"))).place), "src/Button.jsx:2:10");
    await page.close();
  }
  const stranger = await open("stranger.localhost");
  await until("the browser to refuse the frame", () => stranger.logged.some((line) => /frame-ancestors/.test(line)));
});

test("a server that mounts Vite as middleware registers its own port", async (t) => {
  const box = createSandbox(t);
  const root = createSpa(box);
  writeFiles(root, {
    "server.js": `import http from "node:http";
      import { createServer } from "vite";
      const vite = await createServer({ server: { middlewareMode: true } });
      http.createServer(vite.middlewares).listen(8123, () => console.log("http://localhost:8123/"));`,
  });
  const page = await openRunning(t, browser(), (await startServer(box, root, ["server.js"])).url);
  assert.equal(show((await pickOne(page, page.getByText("Choose pro"))).place), "src/Button.jsx:2:10");
});

test("a dev server in a container, with no binary, uses the daemon outside", async (t) => {
  const box = createSandbox(t);
  const root = createSpa(box, { options: '{ daemon: "external", port: 4700, root: "." }' });
  fs.rmSync(path.join(root, "node_modules/aponta/dist/bin"), { recursive: true });
  writeFiles(root, {
    // Publishes the container's port 5273 as 8080, through a socket file that both sides see.
    "relay.cjs": `const net = require("node:net");
      const [from, to] = process.argv.slice(2).map((end) => Number(end) || end);
      net.createServer((a) => require("node:stream").pipeline(a, net.connect(to), a, () => {})).listen(from);`,
  });
  const isolation = [
    "--unshare-net",
    "--unshare-pid",
    "--die-with-parent",
    "--dev-bind",
    "/",
    "/",
    "--tmpfs",
    box.home,
  ];
  const inside = `node relay.cjs ../port 5273 & cd /run/app && node ${commandOf(root, "vite").replace(`${root}/`, "")} --port 5273`;
  const container = box.start(
    "bwrap",
    [...isolation, "--tmpfs", "/run", "--bind", root, "/run/app", "sh", "-c", inside],
    { cwd: root },
  );
  box.start(process.execPath, ["relay.cjs", "8080", "../port"], { cwd: root });
  await until(
    () => `Vite in ${outputOf(container)}`,
    () => get("http://localhost:8080"),
  );
  assert.match(outputOf(container), /\[aponta\].*aponta serve --port 4700/);
  await assert.rejects(fetch("http://localhost:5273"));

  const { model } = await startClaude(box, root);
  const card = path.join(root, "src/Card.jsx");
  model.on("say buy", [{ read: card }, { edit: card, from: "Choose", to: "Buy" }, { say: "Changed." }]);
  const daemon = box.start(binary, ["serve", "--origin", "http://localhost:8080", "--port", "4700"], { cwd: root });
  await until("aponta serve", () => daemon.out.includes("4700"));

  const page = await openRunning(t, browser(), "http://localhost:8080");
  await pick(page, page.getByText("Choose pro"));
  await send(page, "say buy");
  await page.getByText("Buy pro").waitFor();
  assert.ok(model.turns("say buy")[0].prompt.includes(placeOf(root, "src/Card.jsx", "<Button")));
});

test("Vitest sees no stamps, even in development mode", async (t) => {
  const box = createSandbox(t);
  const files = {
    ...spa,
    ...reactConfig(),
    "button.test.jsx": `import { renderToStaticMarkup } from "react-dom/server";
      import { expect, test } from "vitest";
      import { Button } from "./src/Button.jsx";
      test("markup", () => expect(renderToStaticMarkup(<Button label="Go" />)).toBe('<button type="button">Go</button>'));`,
  };
  const root = createRow(box, { modules: "vite", files });
  const { code, out, err } = await box.run(
    process.execPath,
    [commandOf(root, "vitest"), "run", "--mode", "development"],
    { cwd: root },
  );
  assert.equal(code, 0, out + err);
  assert.doesNotMatch(out + err, /\[aponta\]/);
});

test("the Vue cases", async (t) => {
  const box = createSandbox(t);
  const files = {
    ...cases,
    ...viteConfig('framework from "@vitejs/plugin-vue"', { extra: 'optimizeDeps: { entries: ["index.html"] }' }),
    ...mounted(`import { createApp, h } from "vue";
      import App from "../vue-multi-root/App.vue";
      import Crew from "../scoped-css-hash.vue";
      createApp(() => [h(App), h(Crew), "Running"]).mount("#root");`),
  };
  const root = createRow(box, { modules: "vite", files });
  const { url } = await startVite(box, root);
  const page = await openRunning(t, browser(), url);
  const stamps = async () => stampsIn(await page.locator("#root").innerHTML());

  const names = ["scoped-css-hash.vue", "vue-multi-root/App.vue", "vue-multi-root/Pair.vue"];
  assert.deepEqual(
    await stamps(),
    names.flatMap((name) => expectedStamps(name)),
  );
  assert.equal(await page.getByText("Cook").evaluate((item) => getComputedStyle(item).color), "rgb(200, 0, 0)");
  const sample = "raw-query-import/Sample.vue";
  assert.ok((await get(`${url}${sample}?raw`)).includes(JSON.stringify(caseFile(sample))));

  // Vue itself sends no update when a template only moves.
  editFile(root, "vue-multi-root/Pair.vue", "<template>", "\n\n<template>");
  await until("the moved stamps", async () => (await stamps()).includes("vue-multi-root/Pair.vue:4:3"));
  assert.deepEqual(page.logged, []);
});

test("a plain HTML page gives exact places, also after an edit", async (t) => {
  const box = createSandbox(t);
  const files = {
    "vite.config.cjs": 'module.exports = { plugins: [require("aponta/vite")()] };',
    "about/index.html": '<!doctype html>\n<link rel="icon" href="data:," />\n<p>Running</p>\n<ul><li>Ada<li>Bea</ul>\n',
  };
  const root = createApp(box, { example: false, files });
  const page = await openRunning(t, browser(), `${(await startVite(box, root)).url}about/`);
  assert.equal(show((await pickOne(page, page.getByText("Bea"))).place), "about/index.html:4:12");
  editFile(root, "about/index.html", "<ul>", "<h1>Crew</h1>\n<ul>");
  await page.getByText("Crew").waitFor();
  assert.equal(show((await pickOne(page, page.getByText("Bea"))).place), "about/index.html:5:12");
  assert.deepEqual(page.logged, []);
});
