// All of the panel that is not needed before the first pick, and so loads with it.
export { Requests } from "./cards/Requests.tsx";
export { Heading, Places } from "./Picked.tsx";
export { Attachments, Preview } from "./Preview.tsx";
export { Targets } from "./Targets.tsx";
