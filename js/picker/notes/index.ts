// The page's part in a review. Loaded when the app has notes, or when the first one is kept.
import type { NotesToPicker } from "../../notes-protocol.ts";
import { sendBookmark } from "./bookmark.ts";
import { goTo } from "./go-to.ts";
import { pickNext } from "./pick-next.ts";
import { setPins } from "./pins.ts";
import { setRevisits } from "./revisits.ts";

export function hear(message: NotesToPicker) {
  switch (message.what) {
    case "list":
      setPins(message.pins);
      return setRevisits(message.revisits);
    case "bookmark":
      return sendBookmark(message);
    case "kept":
      return pickNext(message.number);
    case "go-to":
      return goTo(message);
  }
}
