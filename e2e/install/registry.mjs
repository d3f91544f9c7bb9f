// A package registry on loopback, so that real package managers can install and publish inside the seal.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { json } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { readManifest } from "../../scripts/packages.mjs";

/**
 * Resolves to a registry that starts empty, and to which the box's npm may publish.
 *   asked, downloads, published  the names that were looked up, fetched and published, in order
 *   taken                        names that are someone else's, which cannot be published
 *   env                          points npm, pnpm, Yarn and Bun at it
 */
export async function startRegistry(box) {
  const packages = new Map();
  const registry = { asked: [], downloads: [], published: [], taken: new Set(), add, addInstalled };

  /** `pack` returns the tarball. It is called only if the package is asked for. */
  function add(manifest, pack) {
    let tarball;
    packages.set(manifest.name, { manifest, tarball: () => (tarball ??= pack()) });
  }

  /** Offers the packages that are installed in `dir`, less their optional dependencies for other systems. */
  function addInstalled(dir) {
    const modules = path.join(dir, "node_modules");
    for (const file of fs.globSync(["*/package.json", "@*/*/package.json"], { cwd: modules })) {
      const folder = path.join(modules, path.dirname(file));
      const manifest = readManifest(folder);
      if (manifest.name === "aponta") continue;
      const optional = Object.entries(manifest.optionalDependencies ?? {});
      const present = optional.filter(([name]) => fs.existsSync(path.join(modules, name)));
      add({ ...manifest, optionalDependencies: Object.fromEntries(present) }, () => tarballOf(folder));
    }
  }

  function describe({ manifest, tarball }) {
    const { name, version } = manifest;
    const integrity = `sha512-${createHash("sha512").update(tarball()).digest("base64")}`;
    const dist = { integrity, tarball: `${url}/${name}/-/${path.basename(name)}-${version}.tgz` };
    const time = { [version]: "2020-01-01T00:00:00.000Z" };
    return { name, "dist-tags": { latest: version }, time, versions: { [version]: { ...manifest, dist } } };
  }

  async function publish(name, request) {
    const { versions, _attachments: attachments } = await json(request);
    if (registry.taken.has(name)) return [403, JSON.stringify({ error: `You may not publish ${name}.` })];
    add(Object.values(versions)[0], () => Buffer.from(Object.values(attachments)[0].data, "base64"));
    registry.published.push(name);
    return [200, "{}"];
  }

  async function answer(request) {
    const [name, file] = decodeURIComponent(request.url.slice(1)).split("/-/");
    if (request.method === "PUT") return publish(name, request);
    (file ? registry.downloads : registry.asked).push(name);
    const found = packages.get(name);
    if (!found) return [404, "{}"];
    return [200, file ? found.tarball() : JSON.stringify(describe(found))];
  }

  const server = createServer(async (request, response) => {
    const [status, body] = await answer(request);
    response.writeHead(status, { "content-type": typeof body === "string" ? "application/json" : "application/gzip" });
    response.end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  box.defer(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  fs.appendFileSync(path.join(box.home, ".npmrc"), `${url.replace("http:", "")}/:_authToken=dummy-token\n`);
  return Object.assign(registry, { env: settingsFor(url) });
}

function tarballOf(folder) {
  const archive = execFileSync("tar", ["-c", "-C", path.dirname(folder), path.basename(folder)], {
    maxBuffer: 2 ** 28,
  });
  return gzipSync(archive, { level: 0 });
}

function settingsFor(url) {
  return {
    npm_config_registry: url,
    npm_config_audit: "false",
    npm_config_update_notifier: "false",
    YARN_NPM_REGISTRY_SERVER: url,
    YARN_UNSAFE_HTTP_WHITELIST: "127.0.0.1",
    YARN_ENABLE_TELEMETRY: "false",
  };
}
