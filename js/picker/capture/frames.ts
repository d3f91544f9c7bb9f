// An element's chain of components, as it goes on the wire.
import type { Frame } from "../../wire.gen.ts";
import type { Owner } from "../readers/index.ts";
import { attempt } from "./attempt.ts";
import { HIDDEN, type Mask } from "./mask.ts";

const MAX_CHAIN = 12;

export const maskKey = (key: string | undefined, mask: Mask) =>
  key && (mask.typed(key) && !/^\d+$/.test(key) ? HIDDEN : mask.text(key, 60));

type Values = (owner: Owner, depth: number) => Pick<Frame, "props" | "state">;

export function framesOf(chain: Owner[], mask: Mask, valuesOf?: Values): Frame[] {
  const withRows = (owner: Owner, depth: number): Frame[] => {
    const { name, site, key, root, server } = owner;
    return [...(attempt(() => owner.rows?.()) ?? []), { name, site, key, root, server, ...valuesOf?.(owner, depth) }];
  };
  return chain
    .slice(0, MAX_CHAIN)
    .flatMap(withRows)
    .slice(0, MAX_CHAIN)
    .map((frame) => ({ ...frame, key: maskKey(frame.key, mask) }));
}
