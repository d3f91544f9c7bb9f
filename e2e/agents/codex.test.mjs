import { conformance } from "./conformance.mjs";
import { codexDriver } from "../harness/codex.mjs";

conformance({ ...codexDriver, mainFlow: true });
