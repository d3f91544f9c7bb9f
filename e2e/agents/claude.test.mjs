import { conformance } from "./conformance.mjs";
import { startClaude } from "../harness/claude.mjs";

conformance({
  agent: "claude",
  start: startClaude,
  permissionPrompt: "Do you want to proceed?",
  approve: (terminal) => terminal.press("Enter"),
  interrupt: (terminal) => terminal.press("Escape"),
  canCancel: false,
});
