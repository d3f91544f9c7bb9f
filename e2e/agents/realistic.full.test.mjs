import { realisticTurns } from "./realistic.mjs";
import { claudeDriver } from "../harness/claude.mjs";
import { codexDriver } from "../harness/codex.mjs";
import { opencodeDriver } from "../harness/opencode.mjs";

realisticTurns(claudeDriver("auto"), "claude in auto mode");
realisticTurns(claudeDriver("acceptEdits"), "claude accepting edits");
realisticTurns(codexDriver);
realisticTurns(opencodeDriver);
