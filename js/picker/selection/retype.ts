// Opens the Text tab for the words under the pointer.
import { post } from "../frame.ts";

/** Where the user last double-clicked, in the viewport. */
export let doubleClicked: DOMPoint | undefined;

export function retypeAt(x: number, y: number) {
  doubleClicked = new DOMPoint(x, y);
  post({ type: "retype" });
}
