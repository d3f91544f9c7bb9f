import { conformance } from "./conformance.mjs";
import { realisticTurns } from "./realistic.mjs";
import { opencode2Driver } from "../harness/opencode2.mjs";

conformance(opencode2Driver, "opencode 2");
realisticTurns({ ...opencode2Driver, mainFlow: true }, "opencode 2");
