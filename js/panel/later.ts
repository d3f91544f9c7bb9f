// All of the panel that is not needed before the first pick, and so loads with it.
import "./typing.ts";

export { attach } from "./attach.ts";
export { BoxAttachments } from "./Attachments.tsx";
export { Requests } from "./cards/Requests.tsx";
export { EditBox } from "./edit/EditBox.tsx";
export { Footer } from "./Footer.tsx";
export { hear } from "./hear.ts";
export { keepBox } from "./notes/keep.ts";
export { KeepButton } from "./notes/KeepButton.tsx";
export { Offers } from "./Offers.tsx";
export { Heading, Places } from "./Picked.tsx";
export { send } from "./send.ts";
