import { aimAt, startAiming } from "../aim.ts";
import { tell } from "../overlay.ts";
import { state } from "../state.ts";
import { t } from "./words.ts";

/** Goes on picking after a note. The arrow keys start from the note's element. */
export function pickNext(number: number) {
  // A quick user has picked the next one already.
  if (state.phase === "composing") return;
  startAiming();
  const last = state.selected.at(-1);
  if (last?.isConnected) aimAt(last);
  tell(t("pins.kept", number));
}
