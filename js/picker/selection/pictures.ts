// Sends the panel pictures of the selection.
import { masker } from "../capture/mask.ts";
import { t } from "../capture/strings.ts";
import { post } from "../frame.ts";
import { tell } from "../overlay.ts";

const MAX_PICTURE_MB = 5;

interface About {
  kind: "before" | "after";
  serial: number;
  id?: string;
}

/** `isCurrent` turns false once a later selection has replaced this one. */
export const sendBefore = (elements: Element[], serial: number, isCurrent: () => boolean) =>
  sendPicture(elements, { kind: "before", serial }, isCurrent);

export const sendAfter = (elements: Element[], id: string) => sendPicture(elements, { kind: "after", serial: 0, id });

async function sendPicture(elements: Element[], about: About, isCurrent = () => true) {
  try {
    const { pictureOf } = await import("../capture/picture.ts");
    if (!isCurrent()) return;
    if (!elements.every((element) => element.getClientRects().length)) return;
    const data = await pictureOf(elements, masker());
    if (data.length * 0.75 > MAX_PICTURE_MB * 2 ** 20) throw new Error(t("picked.overLimit", MAX_PICTURE_MB));
    post({ type: "picture", ...about, data });
  } catch (error) {
    tell(t("picked.noPicture", (error as Error).message));
  }
}
