import { conformance } from "./conformance.mjs";
import { realisticTurns } from "./realistic.mjs";
import { copilotDriver } from "../harness/copilot.mjs";

conformance(copilotDriver, "Copilot CLI");
realisticTurns({ ...copilotDriver, mainFlow: true }, "Copilot CLI");
