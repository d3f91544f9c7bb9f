// All of the panel that is not needed before the first pick, and so loads with it.
import "./typing.ts";

export { Requests } from "./cards/Requests.tsx";
export { EditBox } from "./edit/EditBox.tsx";
export { Footer } from "./Footer.tsx";
export { hear } from "./hear.ts";
export { Offers } from "./Offers.tsx";
export { Heading, Places } from "./Picked.tsx";
export { Attachments } from "./Preview.tsx";
export { attach, send } from "./send.ts";
