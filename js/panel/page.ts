import type { ToPicker } from "../protocol.ts";
import { state } from "./state.ts";

export function tellPage(message: ToPicker) {
  if (state.origin) parent.postMessage(message, state.origin);
}
