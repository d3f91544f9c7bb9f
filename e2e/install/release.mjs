// What `node scripts/dist.mjs --host` wrote, made up to a release for every system.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { allSystems, partOf, readManifest, writeManifest } from "../../scripts/packages.mjs";
import { repo } from "../harness/sandbox.mjs";

export const release = path.join(repo, "release");
export const host = `${process.platform}-${process.arch}`;
const hostPart = partOf(release, `aponta-${host}`);
assert.ok(fs.existsSync(hostPart), "Run `make dist` or `node scripts/dist.mjs --host` first.");
export const { version } = readManifest(hostPart);

/** A copy of the release. The other systems' binaries could not run here, so each is a script that prints its system. */
export function releaseForAll(box) {
  const copy = path.join(box.dir, "release");
  for (const name of ["aponta", `aponta-${host}`]) {
    fs.cpSync(partOf(release, name), partOf(copy, name), { recursive: true });
  }
  for (const system of allSystems.filter((other) => other !== host)) {
    const [os, cpu] = system.split("-");
    const part = partOf(copy, `aponta-${system}`);
    fs.mkdirSync(path.join(part, "bin"), { recursive: true });
    const binary = path.join(part, "bin", os === "win32" ? "aponta.exe" : "aponta");
    fs.writeFileSync(binary, `#!/bin/sh\necho ${system}\n`, { mode: 0o755 });
    fs.writeFileSync(path.join(part, "NOTICES"), "");
    writeManifest(part, { ...readManifest(hostPart), name: `aponta-${system}`, os: [os], cpu: [cpu] });
  }
  return copy;
}
