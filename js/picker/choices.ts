// What one person has chosen in the button's menu, which goes before the app's options.
import { config } from "./config.ts";

/** A page may be forbidden its storage. */
export function stored(storage: "localStorage" | "sessionStorage", name: string): string | undefined {
  try {
    return window[storage][`aponta:${name}`];
  } catch {
    return undefined;
  }
}

function choice(name: "button" | "modifier", usual: string): string {
  return stored("localStorage", name) ?? String(config[name] ?? usual);
}

/** "Alt", "Ctrl", "Meta" or "false". */
export const modifier = () => choice("modifier", "Alt");

/** A corner, "auto" or "false". */
export const buttonPlace = () => choice("button", "auto");
