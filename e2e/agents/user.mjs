// What a user does and sees in the agents' tests: the CLI, and the keys of a terminal.
import assert from "node:assert/strict";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { createSandbox, until } from "../harness/sandbox.mjs";

/** The CLI, as run in the project at `root`. */
export function cliFor(box, root) {
  const cli = {
    /** Sends `words` and resolves to the request's id. */
    async send(words, ...flags) {
      const sending = box.aponta(root, ["send", ...flags, "-"], { input: words });
      const tooLong = pause(120_000, { err: `Timed out sending "${words}"` }, { ref: false });
      const { code, out, err } = await Promise.race([sending, tooLong]);
      assert.equal(code, 0, err);
      return out.split("\n")[0].trim();
    },
    reaches: (state, id) => box.reaches(root, state, id),
    agents: () => box.list(root, "agents"),
    request: async (id) => (await box.list(root, "requests")).find((request) => request.id === id),
    /** Waits until the request, as JSON, matches `pattern`. */
    async mentions(id, pattern) {
      let seen;
      const matches = async () => pattern.test(JSON.stringify((seen = await cli.request(id)))) && seen;
      return until(() => `${pattern} in ${JSON.stringify(seen)}`, matches);
    },
    /** Waits until exactly `count` conversations are listed, all reachable and in `status`. */
    async lists(count, status = "idle") {
      let seen;
      return until(
        () => `${count} ${status} conversations; there are ${JSON.stringify(seen)}`,
        async () => {
          seen = await box.list(root, "agents");
          return seen.length === count && seen.every((one) => one.status === status && !one.problem) && seen;
        },
      );
    },
    /** Waits for a conversation that cannot be reached, with a remedy that matches `pattern`. */
    listsProblem: (pattern) =>
      until(
        async () => `a problem like ${pattern} in ${JSON.stringify(await cli.agents())}`,
        async () => (await cli.agents()).find((one) => pattern.test(one.problem?.en)),
      ),
  };
  return cli;
}

/** A sandbox with one project of these files. */
export function openProject(t, files) {
  const box = createSandbox(t);
  const root = box.project(files, { name: "loja ação" });
  return { box, root, cli: cliFor(box, root), file: (name) => path.join(root, name) };
}

/** For each file that a request changed, whether the change is surely the agent's. */
export const explained = ({ changes }) => Object.fromEntries(changes.files.map((file) => [file.path, file.explained]));

/** Types a prompt as the user would. */
export async function typePrompt(terminal, words) {
  terminal.type(words);
  await terminal.shows(words);
  terminal.press("Enter");
}
