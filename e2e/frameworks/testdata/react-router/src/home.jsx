import { Ready } from "./Ready.jsx";
import { Shop } from "./Shop.jsx";

export default function Home() {
  return (
    <div>
      <Ready />
      <Shop />
    </div>
  );
}
