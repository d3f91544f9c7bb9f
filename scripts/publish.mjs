// Usage: node scripts/publish.mjs [RELEASE_FOLDER]
//
// Publishes what `make dist` wrote, in the registry's form: a package for each binary, and then `aponta`, which
// depends on them by name. That dependency is written only here, once the registry has taken all six, so no package
// of ours ever fetches a name that is someone else's. It is safe to run again after a failure.
import fs from "node:fs";
import path from "node:path";
import { allSystems, npm, pack, partOf, readManifest, withMainPackage, writeManifest } from "./packages.mjs";

function publishedIntegrity(dir, { name, version }) {
  try {
    return npm(`view ${name}@${version} dist.integrity --prefer-online`, dir).trim();
  } catch {
    // If the cause is not that the name is new, publishing will show it.
    return "";
  }
}

function publish(dir) {
  const manifest = readManifest(dir);
  const label = `${manifest.name}@${manifest.version}`;
  const published = publishedIntegrity(dir, manifest);
  if (published === "") {
    npm(`publish --tag ${manifest.version.includes("-") ? "next" : "latest"}`, dir);
    console.log(`Published ${label}.`);
  } else if (published === pack(dir, "--dry-run").integrity) {
    console.log(`${label} is published already.`);
  } else {
    throw new Error(`The registry has another ${label} than this one. Check who owns it, or raise the version.`);
  }
}

function publishAll(release) {
  const names = allSystems.map((system) => `aponta-${system}`);
  const missing = names.filter((name) => !fs.existsSync(partOf(release, name)));
  if (missing.length > 0) throw new Error(`Not built: ${missing.join(", ")}. Run \`make dist\` for every system.`);
  for (const name of names) publish(partOf(release, name));
  withMainPackage(release, (dir) => {
    const manifest = readManifest(dir);
    const optionalDependencies = Object.fromEntries(names.map((name) => [name, manifest.version]));
    writeManifest(dir, { ...manifest, optionalDependencies });
    publish(dir);
  });
}

try {
  publishAll(path.resolve(process.argv[2] ?? path.join(import.meta.dirname, "../release")));
} catch (error) {
  console.error(`${error.message}\nThe main package was not published.`);
  process.exitCode = 1;
}
