// Loads a project's own Tailwind, and answers questions about it until its input ends.
// The one argument is the entry: a stylesheet for Tailwind 4, a config file for Tailwind 3. Each message is a line of JSON.
const fs = require("node:fs");
const { createRequire } = require("node:module");
const path = require("node:path");
const readline = require("node:readline");

const entry = process.argv[1];
const fromProject = createRequire(entry);

// A config or a plugin may print, and the output is for answers alone.
const write = process.stdout.write.bind(process.stdout);
process.stdout.write = () => true;
const say = (message) => write(`${JSON.stringify(message)}\n`);

/** Tailwind 4's loader is a dependency of the project's plugin, so a strict package manager shows it only from there. */
function loaderOfTailwind4() {
  for (const plugin of ["@tailwindcss/vite", "@tailwindcss/postcss", "@tailwindcss/webpack", "@tailwindcss/cli"]) {
    const folders = fromProject.resolve.paths(plugin).map((folder) => path.join(folder, plugin, "package.json"));
    const manifest = folders.find((file) => fs.existsSync(file));
    if (manifest) return createRequire(fs.realpathSync(manifest))("@tailwindcss/node");
  }
  throw new Error("No plugin of Tailwind 4 is installed.");
}

async function loadTailwind4() {
  const loader = loaderOfTailwind4();
  const base = path.dirname(entry);
  const css = fs.readFileSync(entry, "utf8");
  const files = [];
  await loader.compile(css, { base, onDependency: (file) => files.push(file) });
  const design = await loader.__unstable__loadDesignSystem(css, { base });
  const stock = await loader.__unstable__loadDesignSystem('@import "tailwindcss";', { base });
  const prefix = design.theme.prefix ? `${design.theme.prefix}:` : "";
  const namesIn = (system) => system.getClassList().map(([name]) => (name.startsWith(prefix) ? name : prefix + name));
  // The page has only the theme's variables that it uses, so each one is given its value to fall back on.
  const theme = new Map([...design.theme.entries()].map(([name, { value }]) => [name, value]));
  const withFallbacks = (text) =>
    text?.replace(/var\((--[\w-]+)\)/g, (use, name) => (theme.has(name) ? `var(${name}, ${theme.get(name)})` : use));
  return {
    files,
    names: namesIn(design),
    stock: namesIn(stock),
    css: (names) => design.candidatesToCss(names).map(withFallbacks),
    order: (names) => design.getClassOrder(names),
  };
}

function loadTailwind3() {
  const resolveConfig = fromProject("tailwindcss/resolveConfig");
  const { createContext } = fromProject("tailwindcss/lib/lib/setupContextUtils");
  const { generateRules } = fromProject("tailwindcss/lib/lib/generateRules");
  const config = fromProject("tailwindcss/loadConfig")(entry);
  const context = createContext(resolveConfig(config));
  const cssOf = (name) => generateRules(new Set([name]), context).map(([, rule]) => rule.toString());
  return {
    files: [...fromProject("tailwindcss/lib/lib/getModuleDependencies").default(entry)],
    names: context.getClassList(),
    stock: createContext(resolveConfig({ content: [entry], prefix: config.prefix ?? "" })).getClassList(),
    css: (names) => names.map((name) => cssOf(name).join("\n")),
    order: (names) => context.getClassOrder(names),
  };
}

function sorted(order) {
  const known = order.filter(([, rank]) => rank !== null);
  return known.sort(([, a], [, b]) => Number(a > b) - Number(a < b)).map(([name]) => name);
}

async function main() {
  const tailwind = entry.endsWith("css") ? await loadTailwind4() : loadTailwind3();
  const stock = new Set(tailwind.stock);
  say({ files: tailwind.files, names: tailwind.names, own: tailwind.names.filter((name) => !stock.has(name)) });
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const { css, sort } = JSON.parse(line);
    say(css ? tailwind.css(css) : sorted(tailwind.order(sort)));
  }
}

main().then(
  () => write("", () => process.exit()),
  (error) => say({ problem: String(error?.message ?? error).split("\n")[0] }),
);
