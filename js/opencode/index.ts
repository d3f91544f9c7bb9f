// The plugin for opencode and Kilo. opencode 1 and Kilo call `tui`, and opencode 2 calls `setup`.
import { tui } from "./first/index.ts";
import { setup } from "./second/index.ts";

export default { id: "aponta", tui, setup };
