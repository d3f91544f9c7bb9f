// Writes the publishable set to release/, as folders and as tarballs: the main package, and one package with the
// binary for each system. With --host, only this system's binary. Run scripts/build.mjs first.
import { execFileSync, execSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const { devDependencies: _tools, scripts: _scripts, ...manifest } = JSON.parse(fs.readFileSync("package.json", "utf8"));
const { version, license, repository } = manifest;

const goNames = { linux: "linux", darwin: "darwin", win32: "windows", x64: "amd64", arm64: "arm64" };
const systems = ["linux", "darwin", "win32"].flatMap((os) =>
  ["x64", "arm64"].map((cpu) => ({ os, cpu, name: `aponta-${os}-${cpu}` })),
);
/** The libraries whose code is in our bundles. */
const bundled = ["@babel/parser", "preact"];

function go(args, { os, cpu }) {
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

function pack(contents, libraries) {
  const dir = path.join("release", contents.name);
  fs.copyFileSync("LICENSE", path.join(dir, "LICENSE"));
  fs.writeFileSync(path.join(dir, "NOTICES"), notices(libraries));
  const listed = { ...contents, files: [...contents.files, "NOTICES"] };
  fs.writeFileSync(path.join(dir, "package.json"), `${JSON.stringify(listed, null, 2)}\n`);
  // On Windows npm is a batch file, which only a shell can start.
  const output = execSync("npm pack --json --loglevel=error --pack-destination ..", { cwd: dir });
  const [{ filename, unpackedSize }] = Object.values(JSON.parse(output));
  console.log(`release/${filename}`.padEnd(44), `${(unpackedSize / 1e6).toFixed(1)} MB unpacked`);
}

function packMain() {
  const filter = (file) => path.normalize(file) !== path.join("dist", "bin");
  for (const name of [...manifest.files, "README.md"]) {
    fs.cpSync(name, path.join("release/aponta", name), { recursive: true, filter });
  }
  pack({ ...manifest, optionalDependencies: Object.fromEntries(systems.map(({ name }) => [name, version])) }, [
    ...bundled.map((name) => [name, path.join("node_modules", name)]),
    ["Go", execFileSync("go", ["env", "GOROOT"], { encoding: "utf8" }).trim()],
  ]);
}

function packBinary(system) {
  const { os, cpu, name } = system;
  const binary = path.join("release", name, "bin", os === "win32" ? "aponta.exe" : "aponta");
  const flags = `-ldflags=-s -w -X aponta/internal/daemon.Version=${version}`;
  go(["build", "-trimpath", flags, "-o", binary, "./cmd/aponta"], system);
  const description = `The aponta binary for ${os} on ${cpu}. Install aponta, which depends on it.`;
  // Yarn would otherwise keep the binary in a zip file, where it cannot run.
  const contents = { name, version, description, license, repository, os: [os], cpu: [cpu], preferUnplugged: true };
  pack({ ...contents, files: ["bin"] }, goLibraries(system));
}

const isHost = ({ os, cpu }) => os === process.platform && cpu === process.arch;
fs.rmSync("release", { recursive: true, force: true });
packMain();
for (const system of process.argv.includes("--host") ? systems.filter(isHost) : systems) packBinary(system);
