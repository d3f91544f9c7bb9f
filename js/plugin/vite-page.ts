// The modules that bring the picker into a Vite page. They are virtual, so that they need no route of their
// own, obey `base` and CORS as the app's do, and are skipped by other plugins and by the dependency scan.
import { readFileSync } from "node:fs";
import path from "node:path";
import { built } from "./package.ts";

const prefix = "\0aponta/";
export const clientId = "virtual:aponta";
export const resolvedClientId = `${prefix}client`;
export const viteClient = /\/dist\/client\/client\.mjs$/;

// oxlint-disable-next-line no-control-regex -- a leading NUL marks a virtual module
export const pageModules = /^(?:virtual:|\0)aponta/;

const builtId = /^(?:virtual:|\0)aponta\/((?:page|picker)\/(?:[\w-]+\/)*[\w.-]+\.js)$/; // oxlint-disable-line no-control-regex
const relativeImport = /\b(from|import)\s*(\(\s*)?"(\.\.?\/[^"]+\.js)"/g;

export function resolvePageModule(id: string): string | undefined {
  if (id === clientId) return resolvedClientId;
  const name = builtId.exec(id)?.[1];
  return name && prefix + name;
}

/** `bundled` says that Vite's client has none of our code. */
export function loadPageModule(id: string, config: object, bundled: boolean) {
  const name = builtId.exec(id)?.[1];
  const code = id === resolvedClientId ? startCode(config, bundled) : name && builtCode(name);
  // With no map at all, Vite would make one and send the code a second time inside it.
  return code === undefined ? undefined : { code, map: { mappings: "" as const } };
}

/** Adds to Vite's client, after its last line. Workers load that client too. */
export function withPicker(client: string): string {
  const early = readFileSync(built("page/early.js"), "utf8");
  return `${client}\n${early}if (globalThis.document) import(${JSON.stringify(clientId)});\n`;
}

function startCode(config: object, bundled: boolean): string {
  const early = `import "${clientId}/page/early.js";\n`;
  const follow = `import { followVite } from "${clientId}/page/vite-updates.js";\nif (import.meta.hot) followVite(import.meta.hot);\n`;
  const start = `import { connect } from "${clientId}/page/vite.js";\nconnect(${JSON.stringify(config)}, import.meta.hot);\n`;
  return bundled ? early + follow + start : start;
}

/** Imports are made absolute, so that the hook's filter can leave the app's relative imports alone. */
function builtCode(name: string): string {
  return readFileSync(built(name), "utf8").replace(
    relativeImport,
    (_, keyword: string, call = "", target: string) =>
      `${keyword}${call}"${clientId}/${path.posix.join(path.posix.dirname(name), target)}"`,
  );
}
