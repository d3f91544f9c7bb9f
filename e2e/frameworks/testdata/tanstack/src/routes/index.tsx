import { createFileRoute } from "@tanstack/react-router";
import { Ready } from "../Ready.jsx";
import { Shop } from "../Shop.jsx";

export const Route = createFileRoute("/")({ component: Home });

function Home() {
  return (
    <div>
      <h1>Split route</h1>
      <Ready />
      <Shop />
    </div>
  );
}
