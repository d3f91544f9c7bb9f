// Next 15.5 and 16 on both bundlers, their restarts, and production builds.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:net";
import path from "node:path";
import { test } from "node:test";
import { keepsUserLoaders, nextCases, nextConfigs, userLoaderFiles } from "./next.mjs";
import { nextRow } from "./rows.mjs";
import {
  createRow,
  get,
  openRunning,
  pickOne,
  placeOf,
  reportsBuildErrors,
  sharedBrowser,
  show,
  stampsIn,
  startRow,
  testRows,
} from "./suite.mjs";
import { commandOf, editFile, outputOf, readFiles, startServer } from "../harness/app.mjs";
import { readyFrame } from "../harness/picker.mjs";
import { createSandbox, until, writeFiles } from "../harness/sandbox.mjs";

const browser = sharedBrowser();

const redirectsTheRest = `import { NextResponse } from "next/server";
  export default function proxy({ nextUrl, url }) {
    const open = /^\\/(server|client|routed|_next)/.test(nextUrl.pathname);
    return open ? NextResponse.next() : NextResponse.redirect(new URL("/shop/server", url));
  }`;

async function isCompiled({ t, browser, origin, row }) {
  const page = await openRunning(t, browser, origin + row.paths.at(-1));
  const memoized = await page.getByText("Choose pro").evaluate((button) => {
    const fiber = button[Object.keys(button).find((key) => key.startsWith("__reactFiber"))];
    return Boolean(fiber.return.updateQueue?.memoCache);
  });
  assert.ok(memoized, "React Compiler compiled Button");
}

testRows(
  [
    nextRow("Next 16, webpack, around other wrappers, an async config", {
      args: ["--webpack"],
      files: { ...nextCases.files, ...nextConfigs.wrapping },
      warns: /Card\.jsx/,
      async more(app) {
        await nextCases.check(app);
        await reportsBuildErrors(app);
      },
    }),
    nextRow("Next 16, Turbopack, React Compiler, a base path, a redirecting middleware, a TypeScript config", {
      base: "/shop",
      files: {
        ...nextConfigs.typeScript('{ basePath: "/shop", reactCompiler: true }'),
        "src/proxy.js": redirectsTheRest,
      },
      more: isCompiled,
    }),
    nextRow("Next 15.5, Turbopack, React 18 in the Pages Router, the user's loaders", {
      modules: "oldest",
      args: ["--turbopack"],
      files: { ...userLoaderFiles, ...nextConfigs.commonJs() },
      warns: /Card\.jsx/,
      async more(app) {
        await keepsUserLoaders(app);
        await reportsBuildErrors(app);
      },
    }),
    nextRow("Next 15.5, Turbopack, React Compiler", {
      modules: "oldest",
      args: ["--turbopack"],
      paths: ["/client"],
      files: nextConfigs.commonJs("{ experimental: { reactCompiler: true } }"),
      more: isCompiled,
    }),
    nextRow("Next 15.5, webpack, React 18 in the Pages Router", {
      modules: "oldest",
      files: nextConfigs.commonJs("{}"),
    }),
  ],
  browser,
);

const savesCacheAtOnce = {
  TURBO_ENGINE_SNAPSHOT_IDLE_TIMEOUT_MILLIS: "200",
  TURBO_ENGINE_SNAPSHOT_MIN_ACTIVE_TIME_MILLIS: "0",
};

test("Next restarts on a warm cache, on another port, with another daemon port, and after an upgrade", async (t) => {
  const box = createSandbox(t);
  const row = nextRow("", { files: nextConfigs.commonJs("{}, { port: Number(process.env.DAEMON_PORT) }") });
  const root = createRow(box, row);
  async function run(port, check) {
    const app = await startRow(box, { ...row, env: { DAEMON_PORT: port, ...savesCacheAtOnce } }, root);
    const page = await openRunning(t, browser(), `${app.origin}/client`);
    assert.equal(new URL((await readyFrame(page)).url()).port, port);
    await check(page, app);
    await page.close();
    await until("Turbopack's disk cache", () =>
      Object.keys(readFiles(path.join(root, ".next/dev/cache"))).some((file) => file.endsWith(".sst")),
    );
    await app.child.stop("SIGINT");
    await box.aponta(root, ["stop"]);
  }
  async function picks(page) {
    const { place } = await pickOne(page, page.getByText("Choose pro"));
    assert.equal(show(place), placeOf(root, "src/Button.jsx", "<button"));
  }

  await run("4711", picks);

  const taken = createServer().listen(3000);
  t.after(() => taken.close());
  await once(taken, "listening");
  await run("4712", async (page, { origin }) => {
    assert.equal(origin, "http://localhost:3001");
    await picks(page);
  });

  editFile(
    root,
    "node_modules/aponta/dist/loader.cjs",
    "stamped.code,",
    'stamped.code.replace("Compare", "Upgraded"),',
  );
  await run("4712", (page) => page.getByText("Upgraded").first().waitFor());
});

test("`next dev <folder>` in a monorepo stamps a workspace package from the one root", async (t) => {
  const box = createSandbox(t);
  const row = nextRow("", { args: ["apps/web"], files: nextConfigs.commonJs('{ transpilePackages: ["kit"] }') });
  const { "src/Button.jsx": button, ...web } = row.files;
  const files = Object.fromEntries(Object.entries(web).map(([name, text]) => [`apps/web/${name}`, text]));
  const root = createRow(box, { ...row, files });
  writeFiles(root, {
    "package-lock.json": "{}",
    "packages/kit/package.json": '{ "name": "kit", "main": "Button.jsx" }',
    "packages/kit/Button.jsx": button,
  });
  editFile(root, "apps/web/src/Card.jsx", "./Button.jsx", "kit");
  fs.symlinkSync("../packages/kit", path.join(root, "node_modules/kit"));

  const page = await openRunning(t, browser(), `${(await startRow(box, row, root)).origin}/server`);
  const { place, chain } = await pickOne(page, page.getByText("Choose pro"));
  assert.equal(show(place), "packages/kit/Button.jsx:2:10");
  assert.equal(show(chain[0].site), placeOf(root, "apps/web/src/Card.jsx", "<Button"));
});

test("a custom server registers its own port", async (t) => {
  const box = createSandbox(t);
  const server = `const app = require("next")({ dev: true });
    app.prepare().then(() => require("node:http").createServer(app.getRequestHandler())
      .listen(8124, () => console.log("http://localhost:8124/client")));`;
  const root = createRow(box, nextRow("", { files: { ...nextConfigs.commonJs("{}"), "server.js": server } }));
  const { url } = await startServer(box, root, ["server.js"], { NEXT_TELEMETRY_DISABLED: "1" });
  const page = await openRunning(t, browser(), url);
  assert.equal(show((await pickOne(page, page.getByText("Choose pro"))).place), "src/Button.jsx:2:10");
});

test("an old Next gives one message, and its dev server starts", async (t) => {
  const box = createSandbox(t);
  const row = nextRow("", { modules: "oldest", args: ["--turbopack"], files: nextConfigs.commonJs("{}") });
  const root = createRow(box, row);
  editFile(root, "node_modules/next/package.json", '"version": "15.5.', '"version": "15.4.');
  const { origin, child } = await startRow(box, row, root);
  const html = await get(`${origin}/routed`);
  assert.match(html, /Choose pro/);
  assert.deepEqual(stampsIn(html), []);
  assert.match(
    outputOf(child)
      .match(/\[aponta\].*/g)
      .join("\n"),
    /^.*Next\.js 15\.4\.\d+ is not supported\. Upgrade it to 15\.5 or later\.$/,
  );
});

test("a production build of the Next example is the same with and without the plugin", async (t) => {
  const box = createSandbox(t);
  const root = createRow(box, {
    modules: "next",
    copy: true,
    files: readFiles(path.join(import.meta.dirname, "../../examples/next")),
  });
  editFile(root, "next.config.mjs", "const config = {", 'const config = { generateBuildId: () => "fixed",');
  async function build() {
    fs.rmSync(path.join(root, ".next"), { recursive: true, force: true });
    const env = { NEXT_TELEMETRY_DISABLED: "1", NEXT_SERVER_ACTIONS_ENCRYPTION_KEY: btoa("0".repeat(32)) };
    const { code, out, err } = await box.run(process.execPath, [commandOf(root, "next"), "build"], { cwd: root, env });
    assert.equal(code, 0, out + err);
    assert.doesNotMatch(out + err, /\[aponta\]/);
    const files = { ...readFiles(path.join(root, ".next/static")), ...readFiles(path.join(root, ".next/server")) };
    delete files["preview-props.json"]; // Random keys, new in every build.
    return Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, String(bytes)]));
  }
  const withPlugin = await build();
  editFile(root, "next.config.mjs", "withAponta(config)", "config");
  const without = await build();
  assert.deepEqual(Object.keys(withPlugin), Object.keys(without));
  assert.deepEqual(
    Object.keys(withPlugin).filter((name) => withPlugin[name] !== without[name]),
    [],
  );
  assert.match(withPlugin["app/index.html"], /Choose/);
  assert.doesNotMatch(Object.values(withPlugin).join(), /data-aponta|aponta[.:/]|APONTA|__site/);
});
