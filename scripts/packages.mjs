// Makes packages out of the parts that scripts/dist.mjs writes to release/parts: `aponta`, which has no binary and
// no dependency, and `aponta-<system>` with each binary.
import { execSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

export const allSystems = ["linux", "darwin", "win32"].flatMap((os) => [`${os}-x64`, `${os}-arm64`]);

export const partOf = (release, name) => path.join(release, "parts", name);
export const readManifest = (dir) => JSON.parse(fs.readFileSync(path.join(dir, "package.json"), "utf8"));

export function writeManifest(dir, manifest) {
  fs.writeFileSync(path.join(dir, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
}

/** On Windows npm is a batch file, which only a shell can start. */
export const npm = (line, cwd) => execSync(`npm ${line} --loglevel=error`, { cwd, encoding: "utf8", stdio: "pipe" });

/** Packs the package in `dir`, and returns what npm says of the tarball. */
export const pack = (dir, flags = "") => Object.values(JSON.parse(npm(`pack --json ${flags}`, dir)))[0];

/** Calls `use` with a copy of the main package, which is gone afterwards. */
export function withMainPackage(release, use) {
  const dir = fs.mkdtempSync(path.join(tmpdir(), "aponta-package-"));
  try {
    fs.cpSync(partOf(release, "aponta"), dir, { recursive: true });
    use(dir);
  } finally {
    fs.rmSync(dir, { recursive: true, force: true });
  }
}

/**
 * Writes a tarball that holds the binaries of these systems, and so fetches nothing. It names no `os` or `cpu`:
 * on another system the app must still install, and the plugin then says what is wrong.
 */
export function packSelfContained(release, systems) {
  withMainPackage(release, (dir) => {
    for (const system of systems) {
      const part = partOf(release, `aponta-${system}`);
      const home = path.join(dir, "dist/bin", system);
      fs.cpSync(path.join(part, "bin"), home, { recursive: true });
      fs.copyFileSync(path.join(part, "NOTICES"), path.join(home, "NOTICES"));
    }
    const { filename, version, size, unpackedSize } = pack(dir);
    const name = `aponta-${version}-${systems.length > 1 ? "mixed" : systems[0]}.tgz`;
    fs.copyFileSync(path.join(dir, filename), path.join(release, name));
    console.log(name.padEnd(36), `${megabytes(size)} MB, ${megabytes(unpackedSize)} MB unpacked`);
  });
}

const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
