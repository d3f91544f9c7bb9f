// The README's steps for a team, in a real workspace under each package manager: one person adds the mixed tarball
// and commits, and another clones, installs and picks.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { packSelfContained, readManifest } from "../../scripts/packages.mjs";
import { spa } from "../frameworks/rows.mjs";
import { openRunning, sharedBrowser } from "../frameworks/suite.mjs";
import { outputOf } from "../harness/app.mjs";
import { startClaude } from "../harness/claude.mjs";
import { send } from "../harness/panel.mjs";
import { pick } from "../harness/picker.mjs";
import { createSandbox, repo, until } from "../harness/sandbox.mjs";
import { startRegistry } from "./registry.mjs";
import { host, releaseForAll, version } from "./release.mjs";

const browser = sharedBrowser();
const shared = createSandbox({ after });
const example = path.join(repo, "examples/vite-react");
const tarballName = `aponta-${version}-mixed.tgz`;
let registry, tarball;

before(async () => {
  registry = await startRegistry(shared);
  registry.addInstalled(example);
  const release = releaseForAll(shared);
  packSelfContained(release, [host, "darwin-x64"]);
  tarball = path.join(release, tarballName);
});

const managers = {
  npm: {
    add: "npm i -D",
    aponta: "npx --no aponta",
    install: "npm ci",
    dev: "npm run dev",
    kit: "*",
    more: runsAnotherSystemsBinary,
  },
  pnpm: {
    add: "pnpm add -D",
    aponta: "pnpm exec aponta",
    install: "pnpm install --frozen-lockfile",
    dev: "pnpm dev",
    files: { "pnpm-workspace.yaml": "packages: [apps/*, packages/*]\n" },
    more: runsAnotherSystemsBinary,
  },
  "Yarn Plug'n'Play": {
    add: "yarn add -D",
    aponta: "yarn aponta",
    install: "yarn install --immutable",
    dev: "yarn dev",
    files: { "yarn.lock": "" },
    more: runsWithoutNodeModules,
  },
  "Bun, as the runtime too": {
    add: "bun add -D",
    aponta: "bun --bun run aponta",
    install: "bun install --frozen-lockfile",
    dev: "bun --bun run dev",
    more: runsOnBun,
  },
};

function workspace({ kit = "workspace:*", files }) {
  const pinned = (...names) =>
    Object.fromEntries(names.map((name) => [name, readManifest(path.join(example, "node_modules", name)).version]));
  return {
    ...Object.fromEntries(Object.entries(spa).map(([name, content]) => [`apps/shop/${name}`, content])),
    ".gitignore": "node_modules\n.yarn\n.pnp.*\n*.tgz\n",
    "package.json": JSON.stringify({ name: "acme", private: true, workspaces: ["apps/*", "packages/*"] }),
    "apps/shop/package.json": JSON.stringify({
      name: "shop",
      type: "module",
      scripts: { dev: "vite" },
      dependencies: { ...pinned("react", "react-dom"), "@acme/kit": kit },
      devDependencies: pinned("vite", "@vitejs/plugin-react"),
    }),
    "apps/shop/vite.config.js": `import react from "@vitejs/plugin-react";
      console.log("Runtime:", process.versions.bun ? "Bun" : "Node");
      export default { plugins: [react()] };`,
    "apps/shop/src/Button.jsx": 'export { Button } from "@acme/kit";\n',
    "packages/kit/package.json": JSON.stringify({
      name: "@acme/kit",
      version: "1.0.0",
      type: "module",
      exports: "./Button.jsx",
      dependencies: pinned("react"),
    }),
    "packages/kit/Button.jsx": spa["src/Button.jsx"],
    ...files,
  };
}

/** Runs shell lines as a person with a home of their own, and so with caches of their own. */
function person(t) {
  const box = createSandbox(t);
  const env = { ...registry.env, PATH: `${path.join(import.meta.dirname, "node_modules/.bin")}:${box.env.PATH}` };
  async function shell(cwd, line) {
    const result = await box.run("bash", ["-ec", line], { cwd, env });
    assert.equal(result.code, 0, `${line}\n${result.out}${result.err}`);
    return result.out;
  }
  return { box, env, shell };
}

async function addsAndCommits(t, manager) {
  const { box, shell } = person(t);
  const root = box.project(workspace(manager));
  await shell(
    path.join(root, "apps/shop"),
    `mkdir -p vendor && cp ${tarball} vendor/
     ${manager.add} ./vendor/${tarballName}
     ${manager.aponta} init --yes --mcp gemini
     git add -f vendor`,
  );
  await shell(root, "git add -A && git -c user.name=Test -c user.email=test@example.com commit -qm 'Add aponta'");
  assert.equal(await shell(root, `git grep -lF -e ${box.dir} -e ${shared.dir} || true`), "");
  return root;
}

for (const [name, manager] of Object.entries(managers)) {
  test(`a team shares aponta with ${name}`, async (t) => {
    const first = await addsAndCommits(t, manager);
    const { box, env, shell } = person(t);
    const root = box.project({}, { name: "my clone", git: false });
    const app = path.join(root, "apps/shop");
    await shell(root, `git clone -q ${first} . && rm -rf ${first}/* && ${manager.install}`);
    const ours = [...registry.asked, ...registry.downloads].filter((asked) => asked.includes("aponta"));
    assert.deepEqual(ours, []);

    const { model } = await startClaude(box, root);
    const button = path.join(root, "packages/kit/Button.jsx");
    model.on("mark it", [{ read: button }, { edit: button, from: "</button>", to: " now</button>" }, { say: "Done." }]);
    const server = box.start("bash", ["-c", manager.dev], { cwd: app, env });
    const address = () => /http:\/\/localhost:\d+/.exec(outputOf(server))?.[0];
    const page = await openRunning(t, browser(), await until(() => `an address in:\n${outputOf(server)}`, address));
    await pick(page, page.getByRole("button", { name: "Choose pro" }));
    await send(page, "mark it");
    await page.getByText("Choose pro now").waitFor();
    const places = /written at apps\/shop\/src\/Card\.jsx:\d+:\d+\n *defined at packages\/kit\/Button\.jsx:2:10/;
    assert.match(model.turns("mark it")[0].prompt, places);

    assert.match(
      outputOf(server)
        .match(/\[aponta\].*/g)
        .join("\n"),
      /^.*Alt\+click.*$/,
    );
    assert.match(await shell(app, `${manager.aponta} doctor`), /✓ Vite: the plugin is in.*\n✓ Vite [\d.]+ is recent/);
    await startsMCP(shell, root);
    await manager.more({ root, app, server, shell });
  });
}

/** The command that the first person's `init` registered works in the clone. */
async function startsMCP(shell, root) {
  const { command, args } = JSON.parse(fs.readFileSync(path.join(root, ".gemini/settings.json"))).mcpServers.aponta;
  assert.match(await shell(root, `${command} ${args.join(" ")} --help`), /aponta mcp/);
}

/** The command is told that it is on the tarball's other system. */
async function runsAnotherSystemsBinary({ shell, app }) {
  const pretend = "Object.defineProperties(process, { platform: { value: 'darwin' }, arch: { value: 'x64' } })";
  const line = `node -e "${pretend}; import(require('path').join(require.resolve('aponta/package.json'), '../bin/aponta.js'))"`;
  assert.equal(await shell(app, line), "darwin-x64\n");
}

function runsWithoutNodeModules({ root }) {
  assert.deepEqual(fs.globSync([".pnp.cjs", "{.,*/*}/node_modules/aponta"], { cwd: root }), [".pnp.cjs"]);
}

function runsOnBun({ server }) {
  assert.match(outputOf(server), /Runtime: Bun/);
}
