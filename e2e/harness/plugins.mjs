// What the agents that load a plugin of ours have in common.
import fs from "node:fs";
import path from "node:path";
import { repo } from "./sandbox.mjs";

/** The built plugin of this name. */
export const bundleOf = (name) => fs.readFileSync(path.join(repo, `dist/${name}.js`));

/** The program of an agent that only `make test-all` and `make bench` install. It is not on the PATH. */
export const laterAgent = (name) => path.join(repo, "e2e/agents/node_modules/.bin", name);
