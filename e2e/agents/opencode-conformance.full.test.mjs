import { conformance } from "./conformance.mjs";
import { opencodeDriver, startOpencode } from "../harness/opencode.mjs";

conformance(opencodeDriver, "opencode with the plugin");
conformance({ ...opencodeDriver, start: (box, cwd) => startOpencode(box, cwd, { port: true }) }, "opencode --port");
