import { conformance } from "./conformance.mjs";
import { realisticTurns } from "./realistic.mjs";
import { kiloDriver } from "../harness/opencode.mjs";

conformance(kiloDriver, "Kilo");
realisticTurns({ ...kiloDriver, mainFlow: true }, "Kilo");
