import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { Ready } from "./Ready.jsx";
import { Shop } from "./Shop.jsx";

createRoot(document.getElementById("root")).render(
  <StrictMode>
    <Ready />
    <Shop />
  </StrictMode>,
);
