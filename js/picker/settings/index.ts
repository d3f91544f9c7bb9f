// Moving the round button, and its menu. Loaded when the button is first pressed.
export { drop, follow } from "./drag.ts";
export { openMenu } from "./menu.ts";
