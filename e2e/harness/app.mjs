// Real apps in the sandbox, and their dev servers.
import fs from "node:fs";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import { repo, until, writeFiles } from "./sandbox.mjs";

const manifest = JSON.parse(fs.readFileSync(path.join(repo, "package.json"), "utf8"));
const generated = ["node_modules", "dist", ".aponta", "package-lock.json"];

/** Reads a folder as `{ "relative/path": bytes }`, with `prefix` before each path. */
export function readFiles(dir, prefix = "") {
  const entries = fs.readdirSync(dir, { withFileTypes: true }).filter(({ name }) => !generated.includes(name));
  return Object.assign(
    {},
    ...entries.map((entry) => {
      const file = path.join(dir, entry.name);
      const name = prefix + entry.name;
      return entry.isDirectory() ? readFiles(file, `${name}/`) : { [name]: fs.readFileSync(file) };
    }),
  );
}

/**
 * Makes a project and returns its root.
 *
 * example: a folder of examples/ to start from, or false for none.
 * files:   written over it.
 * modules: the folder of the checkout whose installed packages it gets; by default the example's.
 * copy:    copies those packages rather than linking them, since Turbopack follows no link out of the project.
 */
export function createApp(box, { example = "vite-react", files = {}, name, git, modules, copy = false } = {}) {
  const start = example
    ? readFiles(path.join(repo, "examples", example))
    : { "package.json": '{ "type": "module" }\n' };
  const root = box.project({ ".gitignore": "node_modules\n.next\ndist\n", ...start }, { name, git });
  writeFiles(root, files);
  installModules(path.join(repo, modules ?? `examples/${example || "vite-react"}`), root, copy);
  installAponta(root);
  return root;
}

function installModules(from, root, copy) {
  const source = path.join(from, "node_modules");
  if (!fs.existsSync(source)) throw new Error(`Nothing is installed in ${from}. Run \`npm ci\` there.`);
  const names = fs
    .readdirSync(source)
    .filter((name) => !name.startsWith(".") && name !== "aponta")
    .flatMap((name) => (name[0] === "@" ? fs.readdirSync(path.join(source, name)).map((n) => `${name}/${n}`) : name));
  for (const name of names) {
    const [original, target] = [path.join(source, name), path.join(root, "node_modules", name)];
    fs.mkdirSync(path.dirname(target), { recursive: true });
    // Only Node loads these large ones, and it follows links.
    if (!copy || /^(@next\/swc|@img\/|typescript$)/.test(name)) fs.symlinkSync(original, target);
    else fs.cpSync(original, target, { recursive: true, filter: (file) => !/\.(map|md)$/.test(file) });
  }
}

/** A copy, so that a rebuild of the checkout does not disturb a running test. */
export function installAponta(root) {
  for (const name of ["package.json", ...manifest.files]) {
    fs.cpSync(path.join(repo, name), path.join(root, "node_modules/aponta", name), { recursive: true });
  }
}

/** The path of a package's command, for Node to run. */
export function commandOf(root, name) {
  const dir = path.join(root, "node_modules", name);
  const { bin } = JSON.parse(fs.readFileSync(path.join(dir, "package.json"), "utf8"));
  return path.join(dir, typeof bin === "string" ? bin : (bin[name] ?? Object.values(bin)[0]));
}

/** All that a child has printed, without colours. */
export const outputOf = (child) => stripVTControlCharacters(child.out + child.err);

/** Runs a Node script that serves, and resolves to `{ url, child }` once it prints its address. */
export async function startServer(box, cwd, args, env) {
  const child = box.start(process.execPath, args, { cwd, env });
  const address = () => /https?:\/\/(?:localhost|127\.0\.0\.1):\d+[\w/-]*/.exec(outputOf(child))?.[0];
  await until(
    () => `the dev server's address in:\n${outputOf(child)}`,
    () => address() || child.exitCode !== null,
    120_000,
  );
  if (child.exitCode !== null) throw new Error(`The dev server ended:\n${outputOf(child)}`);
  return { url: address(), child };
}

/** Options: `args` for Vite, `env`, and `dir`, the app's folder from the root. */
export function startVite(box, root, { args = [], env, dir = "." } = {}) {
  return startServer(box, path.join(root, dir), [commandOf(root, "vite"), ...args], env);
}

/** Replaces text that must be in the file. */
export function editFile(root, name, from, to) {
  const file = path.join(root, name);
  const text = fs.readFileSync(file, "utf8");
  if (!text.includes(from)) throw new Error(`${name} does not hold ${from}`);
  fs.writeFileSync(
    file,
    text.replace(from, () => to),
  );
}
