// Sends the panel pictures of the selection.
import { MaxPictureMB } from "../../wire.gen.ts";
import { type Mask, masker } from "../capture/mask.ts";
import { t } from "../capture/strings.ts";
import { post } from "../frame.ts";
import { tell } from "../overlay.ts";

let before: AbortController | undefined;

/** Calls off the picture of the selection that a new one replaces. */
export const dropBefore = () => before?.abort();

/** The panel hears of a picture that failed too, so that a request does not wait for it. */
export async function sendBefore(elements: Element[], serial: number, mask: Mask) {
  const { signal } = (before = new AbortController());
  const shot = await shoot(elements, mask, signal);
  if (signal.aborted) return;
  post({ type: "picture", kind: "before", serial, ...shot.picture });
  if (shot.problem) tell(t("picked.noPicture", shot.problem));
}

/** An element that was not found again is `undefined`, which keeps the others' numbers. */
export async function pictureNow(elements: (Element | undefined)[], signal: AbortSignal) {
  return (await shoot(elements, masker(), signal)).picture;
}

async function shoot(elements: (Element | undefined)[], mask: Mask, signal: AbortSignal) {
  const module = await import("../capture/picture/index.ts").catch(() => undefined);
  try {
    const picture = await module!.pictureOf(elements, mask, signal);
    const fits = picture.data.length * 0.75 <= MaxPictureMB * 2 ** 20;
    return fits ? { picture } : { problem: t("picked.overLimit", MaxPictureMB) };
  } catch (error) {
    return { problem: t(module && error instanceof module.Unfaithful ? error.reason : "picked.undrawable") };
  }
}
