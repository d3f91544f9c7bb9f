// Usage: node scripts/dist.mjs [--host | SYSTEM...], after scripts/build.mjs.
//
// Writes a self-contained tarball for each system to release/, and a mixed one that serves them all. The folders in
// release/parts are what those are made of, and what scripts/publish.mjs publishes.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { binaryFlags } from "./go-flags.mjs";
import { allSystems, packSelfContained, partOf, writeManifest } from "./packages.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const { devDependencies: _tools, scripts: _scripts, ...manifest } = JSON.parse(fs.readFileSync("package.json", "utf8"));
const { version, license, repository } = manifest;

const goNames = { linux: "linux", darwin: "darwin", win32: "windows", x64: "amd64", arm64: "arm64" };
/** The libraries whose code is in our bundles. */
const bundled = ["@babel/parser", "preact"];

function go(args, system) {
  const [os, cpu] = system.split("-");
  const env = { ...process.env, CGO_ENABLED: "0", GOOS: goNames[os], GOARCH: goNames[cpu] };
  return execFileSync("go", args, { env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim();
}

/** Their licences ask to be passed on with their code. `libraries` is a list of `[name, folder]`. */
function notices(libraries) {
  const sections = libraries.map(([name, dir]) => {
    const files = fs.readdirSync(dir).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
    if (files.length === 0) throw new Error(`${name} has no licence file in ${dir}`);
    return [`# ${name}`, ...files.map((file) => fs.readFileSync(path.join(dir, file), "utf8").trim())].join("\n\n");
  });
  return `${sections.join("\n\n")}\n`;
}

function goLibraries(system) {
  const format = "{{with .Module}}{{if not .Main}}{{.Path}}\t{{.Dir}}{{end}}{{end}}";
  const modules = new Set(go(["list", "-deps", "-f", format, "./cmd/aponta"], system).split("\n").filter(Boolean));
  return [["Go", go(["env", "GOROOT"], system)], ...[...modules].sort().map((line) => line.split("\t"))];
}

function describePart(contents, libraries) {
  const dir = partOf("release", contents.name);
  fs.copyFileSync("LICENSE", path.join(dir, "LICENSE"));
  fs.writeFileSync(path.join(dir, "NOTICES"), notices(libraries));
  writeManifest(dir, { ...contents, files: [...contents.files, "NOTICES"] });
}

function writeMainPart() {
  const filter = (file) => path.normalize(file) !== path.join("dist", "bin");
  for (const name of [...manifest.files, "README.md"]) {
    fs.cpSync(name, path.join(partOf("release", "aponta"), name), { recursive: true, filter });
  }
  describePart(manifest, [
    ...bundled.map((name) => [name, path.join("node_modules", name)]),
    ["Go", execFileSync("go", ["env", "GOROOT"], { encoding: "utf8" }).trim()],
  ]);
}

function writeBinaryPart(system) {
  const [os, cpu] = system.split("-");
  const name = `aponta-${system}`;
  const binary = path.join(partOf("release", name), "bin", os === "win32" ? "aponta.exe" : "aponta");
  go(["build", "-trimpath", ...binaryFlags(version), "-o", binary, "./cmd/aponta"], system);
  const description = `The aponta binary for ${os} on ${cpu}. Install aponta, which depends on it.`;
  // Yarn would otherwise keep the binary in a zip file, where it cannot run.
  const contents = { name, version, description, license, repository, os: [os], cpu: [cpu], preferUnplugged: true };
  describePart({ ...contents, files: ["bin"] }, goLibraries(system));
}

function chosenSystems(args) {
  const named = args.map((word) => (word === "--host" ? `${process.platform}-${process.arch}` : word));
  const wrong = named.find((system) => !allSystems.includes(system));
  if (wrong) {
    console.error(`There is no system "${wrong}". The systems are ${allSystems.join(", ")}.`);
    process.exit(2);
  }
  return named.length > 0 ? [...new Set(named)] : allSystems;
}

const systems = chosenSystems(process.argv.slice(2));
fs.rmSync("release", { recursive: true, force: true });
writeMainPart();
for (const system of systems) {
  writeBinaryPart(system);
  packSelfContained("release", [system]);
}
if (systems.length > 1) packSelfContained("release", systems);
