// The transform hooks that bench/stamp.mjs compares. Each loads its own code, so a cold run pays for that.
import path from "node:path";

/** Files are named as if they lay here: React resolves from this folder, and they are outside node_modules. */
export const root = import.meta.dirname;

export const hooks = {
  async aponta() {
    const { default: aponta } = await import("../js/plugin/entry/vite.cjs");
    const plugin = aponta({ daemon: "external", port: 1, root });
    plugin.configResolved({ root, plugins: [plugin], environments: {}, fsDenyGlob: () => false });
    return plugin.transform.handler;
  },

  async tanstack() {
    const { devtools } = await import("@tanstack/devtools-vite");
    return devtools().find(({ name }) => name === "@tanstack/devtools:inject-source").transform.handler;
  },

  /** Its first hook, which stamps templates. A second one runs after Vue's compiler and is not counted. */
  async vueInspector() {
    const { default: inspector } = await import("vite-plugin-vue-inspector");
    return inspector()[0].transform;
  },

  /** No published plugin works this way. It makes the same marks as ours, with no skip rules. */
  async oxcLazy() {
    const { parseSync, experimentalGetLazyVisitor } = await import("oxc-parser");
    const { default: MagicString } = await import("magic-string");
    let visitElement;
    const visitor = new (experimentalGetLazyVisitor())({ JSXElement: (node) => visitElement(node) });
    return (code, id) => {
      const output = new MagicString(code);
      const placeOf = placesIn(code, path.relative(root, id));
      visitElement = (element) => mark(element, code, output, placeOf);
      const parsed = parseSync(id, code, { experimentalLazy: true });
      parsed.visit(visitor);
      parsed.dispose();
      if (!output.hasChanged()) return undefined;
      return { code: output.toString(), map: output.generateMap({ hires: "boundary", includeContent: true }) };
    };
  },
};

function mark(element, code, output, placeOf) {
  const { start, end } = element;
  const { name } = element.openingElement;
  const tag = code.slice(name.start, name.end);
  if (/^[a-z][^.]*$/.test(tag)) output.appendLeft(name.end, ` data-loc="${placeOf(start)}"`);
  else output.appendRight(start, " site(").prependLeft(end, `,"${placeOf(start)} ${tag}")`);
}

/** Offsets must come in rising order. */
function placesIn(code, file) {
  let line = 1;
  let lineStart = 0;
  return (offset) => {
    for (let feed; (feed = code.indexOf("\n", lineStart)) >= 0 && feed < offset; lineStart = feed + 1) line++;
    return `${file}:${line}:${offset - lineStart + 1}`;
  };
}
