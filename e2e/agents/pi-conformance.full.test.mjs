import { conformance } from "./conformance.mjs";
import { realisticTurns } from "./realistic.mjs";
import { piDriver } from "../harness/pi.mjs";

conformance(piDriver, "pi");
realisticTurns({ ...piDriver, mainFlow: true }, "pi");
