// Installs aponta into apps outside the checkout, in each way that a user can, for install.full.test.mjs.
// It runs outside the seal because npm needs its registry. Installing starts no daemon and looks for no agent.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";

const repo = path.join(import.meta.dirname, "../..");
const installed = path.join(repo, "e2e/.artifacts/install");
const scratch = fs.mkdtempSync(path.join(tmpdir(), "aponta-install-"));
const run = (command, args, cwd, env) =>
  execFileSync(command, args, { cwd, env: { ...process.env, ...env }, stdio: "inherit" });

function install(name, args, env) {
  const app = path.join(scratch, name);
  fs.cpSync(path.join(repo, "examples/vite-react"), app, {
    recursive: true,
    filter: (file) => !file.endsWith("node_modules"),
  });
  run("npm", ["install", "--save-dev", ...args], app, env);
  fs.cpSync(app, path.join(installed, name), { recursive: true, verbatimSymlinks: true });
}

/** A PATH with every program but Go, which may share its folder with git. */
function pathWithoutGo() {
  const dir = path.join(scratch, "path");
  fs.mkdirSync(dir);
  const folders = process.env.PATH.split(path.delimiter).filter(fs.existsSync).reverse();
  const programs = new Map(
    folders.flatMap((from) => fs.readdirSync(from).map((name) => [name, path.resolve(from, name)])),
  );
  programs.delete("go");
  for (const [name, file] of programs) fs.symlinkSync(file, path.join(dir, name));
  return dir;
}

try {
  fs.rmSync(installed, { recursive: true, force: true });
  // Both kinds of install take what is committed.
  const clone = path.join(scratch, "clone");
  run("git", ["clone", "--quiet", repo, clone]);
  run("npm", ["ci", "--ignore-scripts"], clone);
  run("npm", ["pack", "--loglevel=warn"], clone);
  const tarball = fs.readdirSync(clone).find((name) => name.endsWith(".tgz"));
  const git = `git+${pathToFileURL(clone)}`;

  install("tarball", [path.join(clone, tarball)]);
  install("git", [git]);
  // npm keeps what it built from a commit, so these get a cache of their own.
  install("git-no-go", [git, "--cache", path.join(scratch, "cache")], { PATH: pathWithoutGo() });
  install("git-no-scripts", [git, "--ignore-scripts", "--cache", path.join(scratch, "cache")]);
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
