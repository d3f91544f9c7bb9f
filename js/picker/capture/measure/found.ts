import type { Fault } from "../../../wire.gen.ts";

/** A fault with its node. With no `id`, where the node stands tells it from others. */
export type Found = Omit<Fault, "element" | "id" | "at"> & { node: Element; id?: number };
