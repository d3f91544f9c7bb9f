import { startClaude } from "../harness/claude.mjs";
import { testUndo } from "./cases.mjs";

testUndo("Claude Code", (box, root) =>
  startClaude(box, root, { settings: { permissions: { allow: ["Bash(mv:*)"] } } }),
);
