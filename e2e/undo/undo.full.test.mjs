import { startCodex } from "../harness/codex.mjs";
import { startOpencode } from "../harness/opencode.mjs";
import { testUndo } from "./cases.mjs";

testUndo("Codex", startCodex, (command) => ({ shell: command, ask: false }));

const allowShell = { OPENCODE_PERMISSION: JSON.stringify({ bash: "allow" }) };
testUndo("opencode", (box, root) => startOpencode(box, root, { env: allowShell }));
