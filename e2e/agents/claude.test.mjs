import { conformance } from "./conformance.mjs";
import { realisticTurns } from "./realistic.mjs";
import { claudeDriver } from "../harness/claude.mjs";

conformance(claudeDriver("acceptEdits"));
realisticTurns({ ...claudeDriver("auto"), mainFlow: true }, "claude in auto mode");
