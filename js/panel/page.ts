import type { ToPicker } from "../protocol.ts";
import type { Request } from "../wire.gen.ts";
import { state } from "./state.ts";

export function tellPage(message: ToPicker) {
  if (state.origin) parent.postMessage(message, state.origin);
}

/** The number under which the picker keeps a request's selection. It outlasts a reload, and a reply shares it. */
export const serialOf = ({ pickId = "0" }: Request) => parseInt(pickId.slice(0, 10), 36);
