import { attempt } from "../capture/attempt.ts";
import { config } from "../config.ts";

export type Name = "button" | "modifier";

/** Storage may be full or blocked; then the choice lasts until the next reload. */
export function choose(name: Name, value: string) {
  Object.assign(config, { [name]: value });
  attempt(() => localStorage.setItem(`aponta:${name}`, value));
}
