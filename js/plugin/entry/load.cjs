// The files in this folder are not built, so a config that imports aponta loads even when dist/ is missing,
// as it is after a git install with no Go or with scripts off.
const { existsSync } = require("node:fs");
const path = require("node:path");

/** Returns a built module, or undefined if aponta is turned off or, with a warning, not built. */
module.exports = function load(name) {
  if (process.env.APONTA === "0") return undefined;
  const file = path.join(__dirname, "../../../dist", `${name}.cjs`);
  if (existsSync(file)) return require(file);
  // Next reads its config in several processes, which inherit this variable.
  if (!process.env.APONTA_WARNED) {
    const locale = process.env.LC_ALL || process.env.LC_MESSAGES || process.env.LANG || "";
    const phrase = require("../../../internal/text/catalogue/plugin.json")["plugin.notBuilt"];
    console.warn(`[aponta] ${locale.startsWith("pt") ? phrase.pt : phrase.en}`);
  }
  process.env.APONTA_WARNED = "1";
  return undefined;
};
