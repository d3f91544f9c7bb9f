// Real components, from npm packages that ship their sources.
import fs from "node:fs";
import path from "node:path";

const FOLDERS = {
  ".tsx": ["ra-ui-materialui/src", "@blueprintjs/core/src"],
  ".vue": ["primevue", "reka-ui/src"],
  ".astro": ["@astrojs/starlight", "accessible-astro-components"],
  ".html": ["startbootstrap-sb-admin/dist"],
};

/** Returns `{ file, code }` for each file with this extension; `file` is from node_modules. */
export function corpus(extension) {
  const modules = path.join(import.meta.dirname, "node_modules");
  return FOLDERS[extension].flatMap((folder) =>
    fs
      .readdirSync(path.join(modules, folder), { recursive: true })
      .filter((name) => name.endsWith(extension))
      .sort()
      .map((name) => `${folder}/${name.replaceAll(path.sep, "/")}`)
      .map((file) => ({ file, code: fs.readFileSync(path.join(modules, file), "utf8") })),
  );
}
