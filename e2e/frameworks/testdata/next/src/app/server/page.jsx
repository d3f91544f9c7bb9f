import { Ready } from "../../Ready.jsx";
import { Shop } from "../../Shop.jsx";

export default async function Page() {
  return (
    <>
      <Ready />
      <Shop />
    </>
  );
}
