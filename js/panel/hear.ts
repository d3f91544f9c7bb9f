// The picker's messages that cannot come before the first pick. Any script in the page can send these too.
import type { ToPanel } from "../protocol.ts";
import { call } from "./daemon.ts";
import { openByDoubleClick } from "./edit/tabs.tsx";
import { hearText } from "./edit/text-source.ts";
import { hearNotes } from "./notes/page.ts";
import { inOrder } from "./result.ts";
import { state } from "./state.ts";
import { hearAnswer } from "./style/page.ts";

export function hear(message: ToPanel) {
  const { origin, tab } = state;
  if (message.type === "captured") {
    const { serial, data, caveats } = message;
    inOrder(() => call("captured", { serial, data, caveats }));
  }
  if (message.type === "checked") {
    const { id, sight, updated } = message;
    inOrder(() => call("checked", { origin, tab, id, sight, updated }));
  }
  if (message.type === "look-answer") inOrder(() => call("lookAnswer", message.answer));
  if (message.type === "measured") inOrder(() => call("measured", message.answer));
  if (message.type === "notes") hearNotes(message);
  if (message.type === "text") hearText(message);
  if (message.type === "retype") openByDoubleClick();
  if (message.type === "style-answer") hearAnswer(message);
}
