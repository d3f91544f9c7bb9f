// What is done with a selection. Loaded at the first pick.
import type { ToPicker } from "../../protocol.ts";
import { hearStyle } from "../style/index.ts";
import "./scroll.ts";
import { outlineAlike } from "./alike.ts";
import { keepBaseline } from "./baseline.ts";
import { setChecks } from "./checks.ts";
import { keepPresent } from "./memory.ts";
import { endUnwrittenPreview, holdPreview } from "./previews.ts";
import { setTyping } from "./reload.ts";
import { setCaptures } from "./result.ts";
import { previewText, readText } from "./retype.ts";

export { elementsIn } from "../capture/area.ts";
export { restoreSelection } from "./restore.ts";
export { retypeAt } from "./retype.ts";
export { refuse, sendSelection } from "./send.ts";
export { flagTitle } from "./title.ts";
export { showTrail } from "./trail.ts";
export { walk } from "./walk.ts";

function keepSelection(pickId: string) {
  keepPresent(pickId);
  keepBaseline(pickId);
}

export function hear(message: ToPicker) {
  if (message.type === "typing") setTyping(message.on);
  if (message.type === "outline") void outlineAlike(message.all);
  if (message.type === "captures") setCaptures(message.captures);
  if (message.type === "keep") keepSelection(message.id);
  if (message.type === "read-text") void readText(message);
  if (message.type === "preview-text") previewText(message.words, message.sharing);
  if (message.type === "end-preview") endUnwrittenPreview();
  if (message.type === "written") void holdPreview(message.at);
  if (message.type === "checks") setChecks(message.checks);
  if (message.type === "style-job" || message.type === "style-preview") void hearStyle(message);
}
