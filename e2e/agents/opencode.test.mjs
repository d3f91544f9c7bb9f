import { conformance } from "./conformance.mjs";
import { opencodeDriver } from "../harness/opencode.mjs";

conformance({ ...opencodeDriver, mainFlow: true });
