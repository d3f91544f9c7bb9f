// The `aponta` command: runs the binary as if it had been called directly.
import { spawn } from "node:child_process";
import { binaryEnv, findBinary } from "./binary.ts";
import { reasonOf, t, warn } from "./terminal.ts";

const signals = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;

export function run(args: string[]): void {
  try {
    relay(findBinary(), args);
  } catch (error) {
    fail(reasonOf(error));
  }
}

function relay(binary: string, args: string[]): void {
  // Listening comes first: a signal that found no listener would end this process and leave the binary running.
  for (const signal of signals) {
    // On Windows the console tells the child itself, and kill() would end it with no clean-up.
    process.on(signal, () => process.platform === "win32" || child.kill(signal));
  }
  const child = spawn(binary, args, { stdio: "inherit", env: binaryEnv() });
  child.on("error", (error) => fail(t("plugin.cannotRun", binary, error.message)));
  child.on("exit", (code, signal) => {
    process.exitCode = code ?? 1;
    if (!signal) return;
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  });
}

function fail(message: string): void {
  warn(message);
  process.exitCode = 1;
}
