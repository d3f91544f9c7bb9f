// aponta/vite on a real dev server: what is stamped, what is served, and what a build holds.
import assert from "node:assert/strict";
import fs from "node:fs";
import { SourceMap } from "node:module";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import esbuild from "esbuild";
import { reactConfig, spa } from "./rows.mjs";
import {
  caseFile,
  cases,
  expectedStamps,
  get,
  openRunning,
  pickOne,
  placeOf,
  reportsBuildErrors,
  sharedBrowser,
  show,
  stampsIn,
  testRows,
  visit,
} from "./suite.mjs";
import { commandOf, createApp, editFile, outputOf, readFiles, startVite } from "../harness/app.mjs";
import { artifacts, createSandbox, repo, until } from "../harness/sandbox.mjs";

const browser = sharedBrowser();

testRows(
  [{ name: "Vite 8, React 19", files: { ...spa, ...reactConfig() }, more: reportsBuildErrors, warns: /Card\.jsx/ }],
  browser,
);

describe("one dev server", () => {
  const box = createSandbox({ after });
  const jsx = Object.keys(JSON.parse(caseFile("expected.json"))).filter((name) => /\.[jt]sx$/.test(name));
  const served = jsx.filter((name) => !/monorepo|symlinked|overlay|non-dom/.test(name));
  const oddName = "src/50% (off) [x] & 'more'.jsx";
  let root, url, child;

  before(async () => {
    root = createApp(box, {
      name: "my project ç",
      files: {
        ...cases,
        ".env": "KEY=hunter2",
        ".aponta/7f3a/report.md": "hunter2",
        ".aponta/7f3a/before.png": "hunter2",
        "notes.md": "Public notes",
        [oddName]: "export const Sale = () => <b>Sale</b>;\n",
        "src/Saved.jsx": "\uFEFFexport const A = () => <b>a</b>;\r\nexport const B = () => <i>b</i>;\r\n",
        "src/Broken.jsx": "export const Broken = () => <b>a</i>;\n",
        "src/Counter.jsx": `import { useState } from "react";
          export function Counter() {
            const [icon] = useState(<i>Clicks</i>);
            const [count, setCount] = useState(0);
            return <button onClick={() => setCount(count + 1)}>{icon} {count} before</button>;
          }`,
        "counter.html": `<div id="root"></div>\n<script type="module" src="/src/counter-main.jsx"></script>`,
        "src/counter-main.jsx": `import { createRoot } from "react-dom/client";
          import { Counter } from "./Counter.jsx";
          createRoot(root).render(<Counter />);`,
        "vite.config.ts": `import react from "@vitejs/plugin-react";
          import aponta from "aponta/vite";
          import dropTypes from "./earlier-plugin-shifts-lines/drop-types.mjs";
          import serverShift from "./hydration-mismatch/server-only-shift.mjs";
          const first = (plugin) => ({ ...plugin, transform: { order: "pre", handler: plugin.transform } });
          const serverCopy = {
            name: "server-copy",
            configureServer: (server) => void server.middlewares.use("/ssr", async (request, response) =>
              response.end((await server.environments.ssr.transformRequest(request.url)).code)),
          };
          export default {
            plugins: [first(dropTypes()), serverShift(), serverCopy, react(), aponta(), aponta()],
            optimizeDeps: { entries: ["index.html"] },
          };`,
      },
    });
    ({ url, child } = await startVite(box, root));
  });

  test("the example gives place, call site and instance", async (t) => {
    const page = await visit(t, browser(), url);
    await page.getByText("Choose Pro").waitFor();
    await page.screenshot({ path: path.join(artifacts, "example.png") });
    const { chain, instance } = await pickOne(page, page.getByText("Choose Pro"));
    const sites = chain.map(({ site }) => show(site));
    assert.ok(sites.includes(placeOf(root, "src/components/Card.tsx", "<Button")), String(sites));
    assert.ok(sites.includes(placeOf(root, "src/App.tsx", "<Card")), String(sites));
    assert.deepEqual(instance, { index: 2, count: 3 });
    assert.deepEqual(page.logged, []);
  });

  for (const name of served) {
    test(`stamps ${name}`, async () => assert.deepEqual(stampsIn(await get(url + name)), expectedStamps(name)));
  }

  test("the server's copy gets the client's stamps, though a plugin shifts its lines", async () => {
    const name = "hydration-mismatch/Clock.tsx";
    assert.deepEqual(stampsIn(await get(`${url}ssr/${name}`)), expectedStamps(name));
  });

  test("an odd file name, a BOM and CRLF change nothing", async () => {
    assert.deepEqual(stampsIn(await get(url + encodeURI(oddName))), [`${oddName}:1:27`]);
    assert.deepEqual(stampsIn(await get(`${url}src/Saved.jsx`)), ["src/Saved.jsx:1:24", "src/Saved.jsx:2:24"]);
  });

  test("a ?raw import gives the file's own bytes", async () => {
    const code = await get(`${url}production-leak.tsx?raw`);
    assert.ok(code.includes(JSON.stringify(caseFile("production-leak.tsx"))), code);
  });

  test("the served map leads back to the exact column", async () => {
    const code = await get(`${url}sourcemap-drift.tsx`);
    const map = new SourceMap(JSON.parse(Buffer.from(code.split("base64,").at(-1), "base64")));
    for (const word of ["debugger", "throw new"]) {
      const lines = code.slice(0, code.indexOf(word)).split("\n");
      const { originalLine, originalColumn } = map.findEntry(lines.length - 1, lines.at(-1).length);
      assert.equal(
        `sourcemap-drift.tsx:${originalLine + 1}:${originalColumn + 1}`,
        placeOf(root, "sourcemap-drift.tsx", word),
      );
    }
    assert.deepEqual(map.payload.sources, ["sourcemap-drift.tsx"]);
  });

  test("refuses .env and the reports, and serves the file beside them", async () => {
    for (const prefix of ["", `@fs${encodeURI(root)}/`]) {
      for (const query of ["", "?raw", "?import&raw", "?import&inline"]) {
        assert.equal((await fetch(`${url}${prefix}notes.md${query.replace("inline", "raw")}`)).status, 200);
        for (const file of [".env", ".aponta/7f3a/report.md", ".aponta/7f3a/before.png", "%2Eaponta/7f3a/report.md"]) {
          const response = await fetch(url + prefix + file + query);
          assert.doesNotMatch(await response.text(), /hunter2|aHVudGVyMg/, prefix + file + query);
          if (!file.includes("%")) assert.equal(response.status, 403, prefix + file + query);
        }
      }
    }
  });

  test("the picker's modules lead to no other file", async () => {
    assert.match(await get(`${url}@id/__x00__aponta/page/vite.js`), /aponta:hello/);
    assert.doesNotMatch(await get(`${url}@id/__x00__aponta/page/..%2F..%2Fbin%2Faponta.js`), /load\.cjs/);
  });

  test("Fast Refresh keeps state when lines are added above JSX in useState", async (t) => {
    const page = await visit(t, browser(), `${url}counter.html`);
    await page.getByText("Clicks").click();
    await page.getByText("1 before").waitFor();
    const file = path.join(root, "src/Counter.jsx");
    fs.writeFileSync(file, `\n\n\n${fs.readFileSync(file, "utf8").replace("before", "after")}`);
    assert.equal(await page.getByText("after").textContent(), "Clicks 1 after");
  });

  test("a file that cannot be scanned is named once", async () => {
    for (const query of ["", "?again"]) await get(`${url}src/Broken.jsx${query}`);
    await until("Vite's second error", () => outputOf(child).split("Internal server error").length > 2);
    assert.equal(outputOf(child).match(/\[aponta\] src\/Broken\.jsx/g).length, 1);
  });

  test("a change to the config links the new server", async (t) => {
    editFile(root, "vite.config.ts", "aponta()", 'aponta({ lang: "pt" })');
    await until("the new start-up line", () => outputOf(child).includes("Alt+clique"));
    const page = await visit(t, browser(), url);
    assert.equal((await pickOne(page, page.getByText("Choose Pro"))).tag, "button");
    const links = async () =>
      (await box.run("ps", ["-eww", "-o", "args"])).out.split(`attach --root ${root}`).length - 1;
    await until("the old link to end", async () => (await links()) === 1);
  });
});

test("a production build of the example is the same with and without the plugin", async (t) => {
  const box = createSandbox(t);
  const root = createApp(box);
  async function build() {
    const { code, out, err } = await box.run(process.execPath, [commandOf(root, "vite"), "build", "--sourcemap"], {
      cwd: root,
    });
    assert.equal(code, 0, err);
    assert.doesNotMatch(out + err, /\[aponta\]/);
    return readFiles(path.join(root, "dist"));
  }
  const withPlugin = await build();
  editFile(root, "vite.config.ts", ", aponta()", "");
  assert.deepEqual(withPlugin, await build());
  assert.match(Object.values(withPlugin).join(), /Choose /);
  // The app's packages are links into this checkout, so the source map spells its folder, which may have any name.
  const built = Object.values(withPlugin)
    .join()
    .replace(/\.\.\/[^"\n]*?\/node_modules\//g, "node_modules/");
  assert.doesNotMatch(built, /aponta[-:/]|__site/);
});

test("a Windows path is stamped with forward slashes", async (t) => {
  const outfile = path.join(createSandbox(t).dir, "source.mjs");
  const entryPoints = [path.join(repo, "js/plugin/source.ts")];
  await esbuild.build({
    entryPoints,
    outfile,
    bundle: true,
    format: "esm",
    platform: "node",
    alias: { "node:path": "node:path/win32" },
  });
  fs.copyFileSync(path.join(repo, "dist/stamp.wasm"), path.join(outfile, "../stamp.wasm"));
  const { stampSource } = await import(outfile);

  const name = "windows-backslash-path/ui/new/tabs.tsx";
  for (const id of ["C:\\app\\ui\\new\\tabs.tsx", "c:/app/ui/new/tabs.tsx"]) {
    const { code } = stampSource(caseFile(name), id, { root: "C:\\app", callSites: true });
    assert.deepEqual(stampsIn(code), expectedStamps(name, "ui/new/tabs.tsx"));
  }
});

test("wrong options are each named once, and the rest still works", async (t) => {
  const box = createSandbox(t);
  const options = '{ port: "80", prot: 1, origins: ["app.test"], daemon: true }';
  const root = createApp(box, { example: false, files: { ...spa, ...reactConfig({ options }) } });
  const { url, child } = await startVite(box, root);
  await openRunning(t, browser(), url);
  const lines = child.err.match(/(?<=\[aponta\] ).*/g);
  assert.deepEqual(lines, [
    "The option port: '80' is ignored. It must be a whole number from 1 to 65535.",
    'There is no option "prot", so it is ignored. The options are root, port, daemon, origins, lang, shortcut, modifier, button.',
    `The option origins: [ 'app.test' ] is ignored. It must be a list of http or https origins with no wildcard, such as ["https://app.test"].`,
    'The option daemon: true is ignored. It must be "auto" or "external".',
  ]);
});

for (const [name, options, env, cause] of [
  ["a root that does not exist", '{ root: "nowhere" }', {}, /nowhere/],
  ["an external daemon with no port", '{ daemon: "external" }', {}, /needs the port option/],
  ["a missing binary", "", { APONTA_BINARY: "/no/such/file" }, /APONTA_BINARY names \/no\/such\/file/],
]) {
  test(`${name} gives one message, and the app is served untouched`, async (t) => {
    const box = createSandbox(t);
    const root = createApp(box, { example: false, files: { ...spa, ...reactConfig({ options }) } });
    const { url, child } = await startVite(box, root, { env });
    assert.match(await get(`${url}src/Card.jsx`), /^(?!.*data-aponta).*Edition 0/s);
    assert.doesNotMatch(await get(`${url}@vite/client`), /__x00__aponta/);
    const lines = outputOf(child).match(/\[aponta\].*/g);
    assert.equal(lines.length, 1);
    assert.match(lines[0], cause);
  });
}
