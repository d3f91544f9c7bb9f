import { Ready } from "./Ready.jsx";
import { Shop } from "./Shop.jsx";

export default { title: "Shop" };

export const Plans = () => (
  <>
    <Ready />
    <Shop />
  </>
);
